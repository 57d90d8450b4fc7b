"""Whether a clause asserts what it says, denies it, or only entertains it."""

from bywhom.analyse.opinions.networks.blind import BlindText
from bywhom.analyse.opinions.networks.grammar import helpers, marks

_NEGATIVES = frozenset({"no", "never", "neither", "hardly", "nobody", "none", "nothing", "little"})
_NOBODY = frozenset({"no", "none", "nobody", "few"})
REFUSALS = frozenset({"refuse", "decline", "fail", "stop", "cease", "avoid", "deny", "refrain"})
DOUBTS = frozenset({"doubt", "deny", "hope", "wish", "wonder", "ask", "demand", "imagine"})
CONDITIONS = frozenset({"if", "whether", "unless", "until"})
POSSIBLE = frozenset({"could", "might", "may"})
_UNSURE_MODALS = POSSIBLE | {"should", "must"}
# After any other word an infinitive is only wished or expected: "urged Holm to condemn it".
_FULFILLING = frozenset(
    {"continue", "begin", "start", "go", "come", "use", "decide", "choose", "vote", "quick"}
    | {"appear", "seem", "vow", "pledge", "promise", "like", "want", "proud", "happy", "first"}
    | {"try", "seek", "attempt", "rush", "proceed"}
)
THINKING = ("think", "believe", "say", "mean")


def is_negated(text: BlindText, token: int) -> bool:
    chain = covering_words(text, token)
    count = sum(_negates(text, child) for word in chain for child in text.children[word])
    above = text.heads[chain[-1]]
    if text.deps[chain[-1]] == "ccomp" and text.words[above] in THINKING:
        count += bool(text.below(above, "neg"))  # "I don't think he is honest"
    return count % 2 == 1


def is_unreal(text: BlindText, token: int) -> bool:
    """Whether the clause is a question, a condition, a possibility or something left undone."""
    chain = covering_words(text, token)
    is_asked = any(text.words[child] == "?" for child in text.children[chain[-1]])
    return is_asked or is_question(text, token) or any(_is_supposed(text, word) for word in chain)


def is_question(text: BlindText, token: int) -> bool:
    return text.words[text.sentence(token)[-1]] == "?"


def is_nobody(text: BlindText, noun: int) -> bool:
    """As in "No senator backed it" and "Few trust him"."""
    return any(text.words[token] in _NOBODY for token in (noun, *text.below(noun, "det", "amod")))


def covering_words(text: BlindText, token: int) -> list[int]:
    """The word, and those above it whose negation or mood covers it."""
    chain = [token]
    while _is_covered(text, token):
        chain.append(token := text.heads[token])
    return chain


def _is_covered(text: BlindText, token: int) -> bool:
    head = text.heads[token]
    if text.deps[token] == "conj":
        if text.below(token, "nsubj", "nsubjpass"):
            return False  # a clause of its own: "We don't hate him, and we do love her"
        joints = {text.words[joint] for joint in text.below(head, "cc")}
        return "nor" in joints or ("but" not in joints and text.tags[token] in ("VB", "JJ", "NN"))
    if text.deps[token] in ("pobj", "prep"):  # "is not in favour of"
        return text.words[token] in ("favor", "favour") or text.words[head] == "be"
    return text.deps[token] in ("acomp", "attr", "xcomp", "dobj", "oprd", "amod", "advmod")


def _negates(text: BlindText, token: int) -> bool:
    if text.deps[token] == "neg":
        return text.words[token + 1 : token + 2] not in (["only"], ["just"])
    if text.words[token] in ("matter", "doubt"):  # "no matter how", "no doubt"
        return False
    if text.deps[token] in ("nsubj", "advmod") and text.children[token]:
        return text.words[text.children[token][0]] in ("no", "neither", "not")  # "no longer"
    return text.words[token] in _NEGATIVES and text.deps[token] != "intj"


def _is_supposed(text: BlindText, word: int) -> bool:
    before = helpers(text, word)
    dep, above = text.deps[word], text.words[text.heads[word]]
    is_wish = text.words[word] in ("like", "love") and not text.below(word, "xcomp")
    is_fulfilled = (
        above in _FULFILLING
        or (text.words[word], above) == ("blame", "be")  # "is to blame"
        or text.words[text.heads[text.heads[word]]] == "use"  # "used a speech to blame"
    )
    return (
        bool(before & CONDITIONS or before & _UNSURE_MODALS)
        or ("would" in before and (is_wish or has_condition(text, word)))
        or ("to" in before and dep != "advcl" and not is_fulfilled)
        or (dep in ("xcomp", "pcomp") and (above in REFUSALS or above == "without"))
        or (dep == "ccomp" and above in DOUBTS)
    )


def has_condition(text: BlindText, verb: int) -> bool:
    return any(marks(text, side) & CONDITIONS for side in text.below(verb, "advcl"))
