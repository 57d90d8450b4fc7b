"""Who does what in a clause."""

from typing import NamedTuple

from bywhom.analyse.opinions.blind import NAME, BlindText

_RELATIVES = frozenset({"who", "whom", "which", "that"})
_COPULAS = frozenset({"be", "become", "remain", "seem", "appear", "look", "sound", "prove", "feel"})
_WHERE = frozenset({"on", "in", "to", "at"})
_MODIFIERS = frozenset({"compound", "poss", "amod", "nmod", "appos", "conj"})


class Match(NamedTuple):
    """What one rule makes of one word, before negation is considered."""

    rule: str
    holders: list[int] | None  # None if it is whoever utters the words
    targets: list[int]
    sign: int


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
    start = token
    while True:
        head, dep = text.heads[token], text.deps[token]
        if stated := text.below(token, "nsubj", "nsubjpass"):
            return [head] if dep == "relcl" and text.words[stated[0]] in _RELATIVES else stated[-1:]
        if dep == "acl" and text.words[head] == NAME and text.deps[head] == "pobj":
            # "Holm posted a note on Twitter blaming Okafor": Twitter blames nobody.
            verbs = [above for above in text.lineage(head) if text.tags[above].startswith("V")]
            if verbs and text.tags[token] == "VBG" and text.words[text.heads[head]] in _WHERE:
                token = verbs[0]
                continue
        if dep in ("acl", "relcl", "appos", "amod"):
            return [head]
        if dep in ("xcomp", "oprd") and (controller := text.below(head, "dobj")):
            return controller
        if dep == "pcomp":
            token = text.heads[head]
            is_reason = text.words[head] in ("for", "of") and text.deps[start] != "advcl"
            if is_reason and (blamed := text.below(token, "dobj")):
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
    activities = [token for token in text.below(verb, "xcomp") if text.tags[token] == "VBG"]
    found = text.below(verb, "dobj") or activities
    if text.deps[verb] == "relcl" and all(text.words[noun] in _RELATIVES for noun in found):
        return [text.heads[verb]]  # "the plan that Holm opposes"
    return found


def is_predicate(text: BlindText, token: int) -> bool:
    """Whether an adjective or noun follows a verb like "is"."""
    while text.deps[token] == "conj":
        token = text.heads[token]
    return text.deps[token] in ("acomp", "attr") and text.words[text.heads[token]] in _COPULAS


def noun_phrase_top(text: BlindText, token: int) -> int:
    """The head of the largest noun phrase that the word modifies: "aide" in "Holm's aide"."""
    while text.deps[token] in _MODIFIERS and not text.tags[text.heads[token]].startswith("V"):
        token = text.heads[token]
    return token
