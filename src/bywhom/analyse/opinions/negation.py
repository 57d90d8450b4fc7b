"""Whether a clause asserts what it says, denies it, or only entertains it."""

from bywhom.analyse.opinions.blind import BlindText
from bywhom.analyse.opinions.lexicon import lexicon

_NEGATIVES = frozenset({"no", "never", "neither", "hardly", "nobody", "none", "nothing", "little"})
_NOBODY = frozenset({"no", "none", "nobody", "few"})
_REFUSALS = frozenset({"refuse", "decline", "fail", "stop", "cease", "avoid", "deny", "refrain"})
_DOUBTS = frozenset({"doubt", "deny", "hope", "wish", "wonder", "ask", "demand", "imagine"})
_CONDITIONS = frozenset({"if", "whether", "unless", "until"})
_UNSURE_MODALS = frozenset({"could", "might", "may", "should", "must"})
# After any other word an infinitive is only wished or expected: "urged Holm to condemn it".
_FULFILLING = frozenset(
    {"continue", "begin", "start", "go", "come", "use", "decide", "choose", "vote", "quick"}
    | {"appear", "seem", "vow", "pledge", "promise", "like", "want", "proud", "happy", "first"}
)


def as_asserted(text: BlindText, token: int, sign: int) -> int:
    """What is left of a word's sign. Not to support is against; not to blame is nothing."""
    if is_unreal(text, token):
        return 0
    if is_negated(text, token):
        return -1 if sign > 0 and text.words[token] not in lexicon().gestures else 0
    return sign


def is_negated(text: BlindText, token: int) -> bool:
    chain = _clause(text, token)
    count = sum(_negates(text, child) for word in chain for child in text.children[word])
    above = text.heads[chain[-1]]
    if text.deps[chain[-1]] == "ccomp" and text.words[above] in ("think", "believe", "say", "mean"):
        count += bool(text.below(above, "neg"))  # "I don't think he is honest"
    return count % 2 == 1


def is_unreal(text: BlindText, token: int) -> bool:
    """Whether the clause is a question, a condition, a possibility or something left undone."""
    chain = _clause(text, token)
    is_asked = any(text.words[child] == "?" for child in text.children[chain[-1]])
    return is_asked or is_question(text, token) or any(_is_supposed(text, word) for word in chain)


def is_question(text: BlindText, token: int) -> bool:
    return text.words[text.sentence(token)[-1]] == "?"


def is_nobody(text: BlindText, noun: int) -> bool:
    """As in "No senator backed it" and "Few trust him"."""
    return any(text.words[token] in _NOBODY for token in (noun, *text.below(noun, "det", "amod")))


def _clause(text: BlindText, token: int) -> list[int]:
    """The word, and those above it whose negation or mood covers it."""
    chain = [token]
    while _is_covered(text, token):
        chain.append(token := text.heads[token])
    return chain


def _is_covered(text: BlindText, token: int) -> bool:
    head = text.heads[token]
    if text.deps[token] == "conj":
        joints = {text.words[joint] for joint in text.below(head, "cc")}
        return "nor" in joints or ("but" not in joints and text.tags[token] in ("VB", "JJ", "NN"))
    if text.deps[token] in ("pobj", "prep"):  # "is not in favour of"
        return text.words[token] in ("favor", "favour") or text.words[head] == "be"
    return text.deps[token] in ("acomp", "attr", "xcomp", "dobj", "oprd", "amod", "advmod")


def _negates(text: BlindText, token: int) -> bool:
    if text.deps[token] == "neg":
        return text.words[token + 1 : token + 2] not in (["only"], ["just"])
    if text.deps[token] in ("nsubj", "advmod") and text.children[token]:
        return text.words[text.children[token][0]] in ("no", "neither", "not")  # "no longer"
    return text.words[token] in _NEGATIVES and text.deps[token] != "intj"


def _is_supposed(text: BlindText, word: int) -> bool:
    helpers = {text.words[child] for child in text.below(word, "mark", "aux")}
    dep, above = text.deps[word], text.words[text.heads[word]]
    is_wish = text.words[word] in ("like", "love") and not text.below(word, "xcomp")
    return (
        bool(helpers & _CONDITIONS or helpers & _UNSURE_MODALS)
        or ("would" in helpers and (is_wish or _has_condition(text, word)))
        or ("to" in helpers and dep != "advcl" and above not in _FULFILLING)
        or (dep in ("xcomp", "pcomp") and (above in _REFUSALS or above == "without"))
        or (dep == "ccomp" and above in _DOUBTS)
    )


def _has_condition(text: BlindText, verb: int) -> bool:
    marks = (mark for side in text.below(verb, "advcl") for mark in text.below(side, "mark"))
    return any(text.words[mark] in _CONDITIONS for mark in marks)
