"""Whether a sentence commits itself to an opinion that one of its words expresses."""

from bywhom.analyse.opinions.networks.blind import BlindText
from bywhom.analyse.opinions.networks.grammar import helpers, marks
from bywhom.analyse.opinions.networks.lexicon import lexicon
from bywhom.analyse.opinions.networks.negation import (
    CONDITIONS,
    DOUBTS,
    POSSIBLE,
    REFUSALS,
    THINKING,
    covering_words,
    has_condition,
    is_negated,
    is_question,
    is_unreal,
)

# What follows one of these is only somebody's idea: "the possibility that Holm lied".
_IDEAS = frozenset(
    {"possibility", "suggestion", "notion", "idea", "claim", "allegation", "charge", "accusation"}
    | {"rumor", "rumour", "theory", "myth", "perception", "impression", "narrative", "assertion"}
    | {"complaint", "argument", "contention", "belief", "chance", "doubt", "hope", "fear"}
)
_SUPPOSING = DOUBTS | {"dispute", "pretend", "suppose", "assume", "speculate", "question"}
_CERTAIN_IF_DENIED = frozenset({"doubt", "question", "secret", "surprise"})  # "no doubt that"
_TAKEN_FOR_GRANTED = frozenset({"because", "since", "after", "although", "though"})
_SELDOM = ("rarely", "seldom")


def as_asserted(text: BlindText, token: int, sign: int) -> int:
    """What is left of a word's sign. Not to support is against; not to blame is nothing."""
    is_seldom = any(text.words[adverb] in _SELDOM for adverb in text.below(token, "advmod"))
    if is_seldom or is_unreal(text, token) or is_entertained(text, token):
        return 0
    if is_negated(text, token):
        return -1 if sign > 0 and text.words[token] not in lexicon().gestures else 0
    return sign


def is_entertained(text: BlindText, token: int) -> bool:
    """Whether the clause is inside another that does not vouch for it: "no proof that he lied"."""
    sentence = text.sentence(token)
    if text.words[sentence.stop - 2 : sentence.stop] == ["?", '"']:
        return True
    top = covering_words(text, token)[-1]
    if helpers(text, top) >= {"would", "have"} or _continues_a_condition(text, top):
        return True
    for clause in text.lineage(top):
        if text.deps[clause] == "pcomp" and _is_left_undone(text, clause):
            return True
        if _is_complement(text, clause):
            if not _is_vouched_for(text, clause, is_innermost=clause == top):
                return True
        elif text.deps[clause] == "relcl" or marks(text, clause) & _TAKEN_FOR_GRANTED:
            break
    return False


def is_conditional(text: BlindText, verb: int) -> bool:
    """Whether it is asked, or has an "if" in it or beside it."""
    is_condition = bool(marks(text, verb) & CONDITIONS)
    return is_condition or is_question(text, verb) or has_condition(text, verb)


def is_foreseen(text: BlindText, token: int, holder: int) -> bool:
    """As is "Holm would oppose it". But "Holm said she would oppose it" is a promise."""
    top = covering_words(text, token)[-1]
    is_promise = text.tags[holder] == "PRP" and (
        text.deps[top] == "ccomp" or text.words[holder] in ("i", "we")
    )
    return not is_promise and bool(helpers(text, top) & {"will", "would"})


def _continues_a_condition(text: BlindText, verb: int) -> bool:
    """As "blames" does in "if Holm resigns and blames Okafor"."""
    while text.deps[verb] == "conj" and not text.below(verb, "nsubj", "nsubjpass"):
        verb = text.heads[verb]
    return bool(marks(text, verb) & CONDITIONS)


def _is_left_undone(text: BlindText, verb: int) -> bool:
    """As in "refrained from blaming", "is wary of blaming" and "is not accused of blaming"."""
    link = text.heads[verb]
    above = text.heads[link]
    if text.words[link] == "to":
        return text.tags[above] == "JJ"  # "is open to backing"
    if text.words[link] != "of":
        return text.words[link] == "from"
    is_attitude = text.tags[above] == "JJ" and text.words[above] not in ("guilty", "proud", "fond")
    is_instead = text.words[link - 1] in ("instead", "short")
    return is_attitude or is_instead or is_negated(text, above)


def _is_complement(text: BlindText, clause: int) -> bool:
    dep = text.deps[clause]
    return dep == "ccomp" or (dep in ("acl", "relcl") and "that" in marks(text, clause))


def _is_vouched_for(text: BlindText, clause: int, is_innermost: bool) -> bool:
    above = text.heads[clause]
    word = text.words[above]
    if above > clause:
        return True  # a quotation, and then who said it
    if word in _CERTAIN_IF_DENIED and is_negated(text, above):
        return True
    if word in (_IDEAS if text.tags[above].startswith("N") else _SUPPOSING):
        return False
    # `is_negated` reverses "I don't think he is honest".
    is_reversed = is_innermost and word in THINKING and bool(text.below(above, "neg"))
    return is_reversed or _is_affirmed(text, above)


def _is_affirmed(text: BlindText, word: int) -> bool:
    """Of a word that takes a clause. It is not in "no basis to conclude" or "could show"."""
    head, dep = text.heads[word], text.deps[word]
    return not (
        is_negated(text, word)
        or helpers(text, word) & (CONDITIONS | POSSIBLE)
        or (dep == "acl" and is_negated(text, head))
        or (dep == "xcomp" and text.words[head] in REFUSALS)
    )
