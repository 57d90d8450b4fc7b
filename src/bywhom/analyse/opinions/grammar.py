"""Who does what in a clause, and whether the clause asserts it."""

from bywhom.analyse.opinions.blind import BlindText

_RELATIVES = frozenset({"who", "whom", "which", "that"})
_COPULAS = frozenset({"be", "become", "remain", "seem", "appear", "look", "sound", "prove", "feel"})
_NEGATIVES = frozenset({"no", "never", "neither", "hardly", "nobody", "none", "nothing", "little"})
_REFUSALS = frozenset({"refuse", "decline", "fail", "stop", "cease", "avoid", "deny", "refrain"})
_CONDITIONS = frozenset({"if", "whether", "unless", "until"})
_UNSURE_MODALS = frozenset({"could", "might", "may", "should", "must"})
# After any other word an infinitive is only wished or expected: "urged Holm to condemn it".
_FULFILLING = frozenset(
    {"continue", "begin", "start", "go", "come", "use", "decide", "choose", "vote", "quick"}
    | {"appear", "seem", "vow", "pledge", "promise", "like", "want", "proud", "happy", "first"}
)
_MODIFIERS = frozenset({"compound", "poss", "amod", "nmod", "appos", "conj"})


def with_conjuncts(text: BlindText, tokens: list[int]) -> list[int]:
    found = list(tokens)
    for token in found:
        found += text.below(token, "conj")
    return found


def objects_of(text: BlindText, token: int, *prepositions: str) -> list[int]:
    """The objects of these prepositions, also past a particle: "came out against the plan"."""
    hosts = [token, *text.below(token, "prt", "advmod", "prep")]
    found = [p for host in hosts for p in text.children[host] if text.words[p] in prepositions]
    return [noun for p in found for noun in text.below(p, "pobj")]


def subjects(text: BlindText, token: int) -> list[int]:
    """The subjects of a verb, or what an adjective or noun is said of, stated or understood."""
    while True:
        head, dep = text.heads[token], text.deps[token]
        if stated := text.below(token, "nsubj", "nsubjpass"):
            return [head] if dep == "relcl" and text.words[stated[0]] in _RELATIVES else stated[-1:]
        if dep in ("acl", "relcl", "appos", "amod"):
            return [head]
        if dep in ("xcomp", "oprd") and (controller := text.below(head, "dobj")):
            return controller
        if dep == "pcomp":
            token = text.heads[head]
            if text.words[head] in ("for", "of") and (blamed := text.below(token, "dobj")):
                return blamed  # "thanked Holm for backing the plan"
        elif dep in ("conj", "xcomp", "advcl", "acomp", "attr", "oprd"):
            token = head
        else:
            return []


def is_passive(text: BlindText, verb: int) -> bool:
    if text.tags[verb] != "VBN" or text.below(verb, "dobj"):
        return False
    if text.deps[verb] == "conj" and not text.below(verb, "nsubj", "nsubjpass", "auxpass", "agent"):
        return is_passive(text, text.heads[verb])
    return bool(text.below(verb, "auxpass", "agent")) or not text.below(verb, "nsubj", "aux")


def actors(text: BlindText, verb: int) -> list[int]:
    return objects_of(text, verb, "by") if is_passive(text, verb) else subjects(text, verb)


def undergoers(text: BlindText, verb: int) -> list[int]:
    if is_passive(text, verb):
        return subjects(text, verb)
    found = text.below(verb, "dobj")
    if text.deps[verb] == "relcl" and all(text.words[noun] in _RELATIVES for noun in found):
        return [text.heads[verb]]  # "the plan that Holm opposes"
    return found


def is_predicate(text: BlindText, token: int) -> bool:
    """Whether an adjective or noun follows a verb like "is"."""
    while text.deps[token] == "conj":
        token = text.heads[token]
    return text.deps[token] in ("acomp", "attr") and text.words[text.heads[token]] in _COPULAS


def clause(text: BlindText, token: int) -> list[int]:
    """The word, and those above it whose negation or mood covers it."""
    chain = [token]
    while True:
        dep = text.deps[token]
        shares_auxiliary = dep == "conj" and text.tags[token] in ("VB", "JJ", "NN")
        if dep == "conj" and any(text.words[c] == "but" for c in text.children[text.heads[token]]):
            return chain
        if not (shares_auxiliary or dep in ("acomp", "attr", "xcomp", "dobj", "oprd", "amod")):
            return chain
        chain.append(token := text.heads[token])


def is_negated(text: BlindText, token: int) -> bool:
    chain = clause(text, token)
    count = sum(_negates(text, child) for word in chain for child in text.children[word])
    above = text.heads[chain[-1]]
    if text.deps[chain[-1]] == "ccomp" and text.words[above] in ("think", "believe", "say", "mean"):
        count += bool(text.below(above, "neg"))  # "I don't think he is honest"
    return count % 2 == 1


def _negates(text: BlindText, token: int) -> bool:
    if text.deps[token] == "neg":
        return text.words[token + 1 : token + 2] not in (["only"], ["just"])
    if text.deps[token] in ("nsubj", "advmod") and text.children[token]:
        return text.words[text.children[token][0]] in ("no", "neither", "not")  # "no longer"
    return text.words[token] in _NEGATIVES and text.deps[token] != "intj"


def is_unreal(text: BlindText, token: int) -> bool:
    """Whether the clause is a question, a condition, a possibility or something left undone."""
    chain = clause(text, token)
    for word in chain:
        helpers = {text.words[child] for child in text.below(word, "mark", "aux")}
        if helpers & _CONDITIONS or helpers & _UNSURE_MODALS:
            return True
        above = text.words[text.heads[word]]
        if text.deps[word] in ("xcomp", "pcomp") and (above in _REFUSALS or above == "without"):
            return True
        if "to" in helpers and text.deps[word] != "advcl" and above not in _FULFILLING:
            return True
    return any(text.words[child] == "?" for child in text.children[chain[-1]])


def noun_phrase_top(text: BlindText, token: int) -> int:
    """The head of the largest noun phrase that the word modifies: "aide" in "Holm's aide"."""
    while text.deps[token] in _MODIFIERS and not text.tags[text.heads[token]].startswith("V"):
        token = text.heads[token]
    return token
