"""Who does what in a clause."""

from typing import NamedTuple

from bywhom.analyse.opinions.networks.blind import NAME, BlindText
from bywhom.language.wordlists import word_groups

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


def marks(text: BlindText, verb: int) -> set[str]:
    """The words that open its clause: "if", "that"."""
    return {text.words[token] for token in text.below(verb, "mark")}


def helpers(text: BlindText, verb: int) -> set[str]:
    """Its marks and auxiliaries."""
    return {text.words[token] for token in text.below(verb, "mark", "aux")}


def with_conjuncts(text: BlindText, tokens: list[int]) -> list[int]:
    found = list(tokens)
    for token in found:
        # In "the killing of Holm and Lind", Lind goes with Holm whatever the parser says.
        is_of_name = any(text.words[noun] == NAME for noun in objects_of(text, token, "of"))
        is_ambiguous = is_of_name and text.words[token] != NAME
        found += [
            t for t in text.below(token, "conj") if not (is_ambiguous and text.words[t] == NAME)
        ]
    return found


def objects_of(text: BlindText, token: int, *prepositions: str) -> list[int]:
    """The objects of these prepositions, also past a particle: "came out against the plan"."""
    hosts = [token, *text.below(token, "prt", "advmod", "prep")]
    found = [p for host in hosts for p in text.children[host] if text.words[p] in prepositions]
    nouns = [noun for p in found if p > token for noun in text.below(p, "pobj")]
    return [noun for noun in nouns if not text.is_time(noun)]


def subjects(text: BlindText, token: int) -> list[int]:
    """The subjects of a verb, or what an adjective or noun is said of, stated or understood."""
    start = token
    while True:
        head, dep = text.heads[token], text.deps[token]
        if stated := _stated_subjects(text, token):
            return stated
        if (verb := _shares_subject_with(text, token)) is not None:
            token = verb
        elif dep in ("acl", "relcl", "appos", "amod"):
            return [head]
        elif dep in ("xcomp", "oprd") and (controller := text.below(head, "dobj")):
            return controller
        elif dep == "pcomp":
            token = text.heads[head]
            is_reason = text.words[head] in ("for", "of") and text.deps[start] != "advcl"
            if is_reason and (blamed := text.below(token, "dative") or text.below(token, "dobj")):
                return blamed  # "thanked Holm for backing the plan"
        elif dep in ("conj", "xcomp", "advcl", "acomp", "attr", "oprd"):
            token = head
        else:
            return []


def _stated_subjects(text: BlindText, verb: int) -> list[int]:
    if stated := text.below(verb, "nsubj", "nsubjpass"):
        is_relative = text.deps[verb] == "relcl" and text.words[stated[0]] in _RELATIVES
        return _antecedents(text, verb) if is_relative else stated[-1:]
    if text.deps[verb] != "ROOT":
        return []
    # The parser takes an unusual name for an adverb.
    before = [token for token in text.below(verb, "advmod", "npadvmod") if token == verb - 1]
    return [token for token in before if text.words[token] == NAME and not text.is_time(token)]


def _shares_subject_with(text: BlindText, verb: int) -> int | None:
    """A verb above it with the same subject, where the tree suggests a nearer noun."""
    head, dep = text.heads[verb], text.deps[verb]
    above, words = text.heads[head], word_groups("network_features")
    if dep in ("xcomp", "acl", "relcl") and text.tags[verb] == "VB":
        user = head if dep == "xcomp" else above
        if text.words[user] == "use":
            return user  # "Holm used the meeting to praise Okafor"
    if dep != "acl":
        return None
    if text.deps[head] == "dobj" and text.words[head] in words["message"]:
        # "Holm sent a letter blaming Okafor"
        return above if text.words[above] in words["issuing"] else None
    is_venue = (
        text.words[head] == NAME and text.deps[head] == "pobj" and text.words[above] in _WHERE
    )
    if is_venue and text.tags[verb] == "VBG":  # "Holm posted a note on Twitter blaming Okafor"
        return next((token for token in text.lineage(head) if text.tags[token][0] == "V"), None)
    return None


def _antecedents(text: BlindText, verb: int) -> list[int]:
    """What a relative clause is about. In "Holm is a mayor who lies" it is Holm."""
    noun = text.heads[verb]
    is_indefinite = any(text.words[t] in ("a", "an") for t in text.below(noun, "det"))
    if is_indefinite and text.deps[noun] == "attr":
        return text.below(text.heads[noun], "nsubj")[-1:] or [noun]
    if is_indefinite and text.deps[noun] == "oprd":
        return text.below(text.heads[noun], "dobj") or [noun]
    return [noun]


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
    if any(mark > verb for mark in text.below(verb, "mark")):
        return []  # a clause taken for an object: "recommended that Holm fire Okafor"
    if text.deps[verb] == "relcl" and all(text.words[noun] in _RELATIVES for noun in found):
        return _antecedents(text, verb)  # "the plan that Holm opposes"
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
