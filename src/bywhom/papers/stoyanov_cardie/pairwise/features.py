"""The 53 pair features of Ng & Cardie 2002, each computed for all of an article's pairs at once.

C is compatible, I incompatible and NA not applicable. NP 1 comes before NP 2.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bywhom.learn.rules.ruleset import Feature
from bywhom.papers.stoyanov_cardie.pairwise.hypernyms import FAR, Kinship, kinship
from bywhom.papers.stoyanov_cardie.pairwise.markables import Markable
from bywhom.papers.stoyanov_cardie.pairwise.pairs import Flags, Pairs, within

Codes = NDArray[np.uint8]

# A feature's values, in the order of their codes. False is 0 and True is 1.
_NUMBER: tuple[str, ...] = ()
_YES = ("N", "Y")
_FOR = ("I", "C")
_AGAINST = ("C", "I")
_THREE = ("I", "C", "NA")
_I, _C, _NA = range(3)

_CLOSEST_REACH = 40  # markables


def _three(compatible: Flags, incompatible: Flags) -> Codes:
    return np.uint8(_NA) - compatible - np.uint8(2) * incompatible


def _is_inside(short: Markable, long: Markable) -> bool:
    size = len(short.words)
    starts = range(len(long.words) - size + 1) if size < len(long.words) else ()
    return any(long.words[start : start + size] == short.words for start in starts)


class _Evidence:
    """The relations that several features draw on."""

    def __init__(self, pairs: Pairs) -> None:
        self.pairs = pairs

    def of_both(self, attribute: str) -> Codes:
        return _three(self.pairs.both(attribute), ~self.pairs.either(attribute))

    def agree(self, attribute: str) -> Codes:
        known, same = (self.pairs[attribute] > 0).all(axis=0), self.pairs.same(attribute)
        return _three(known & same, known & ~same)

    def apart(self, attribute: str) -> NDArray[Any]:
        first, second = self.pairs[attribute]
        return np.minimum(np.abs(second - first), FAR)

    @cached_property
    def no_pronoun(self) -> Flags:
        return ~self.pairs.either("pronoun")

    @cached_property
    def substring(self) -> Flags:
        pairs = self.pairs
        return pairs.test(pairs.share_a_word, lambda a, b: _is_inside(a, b) or _is_inside(b, a))

    @cached_property
    def modifier(self) -> Flags:
        pairs = self.pairs
        bare = np.array([not m.modifiers for m in pairs.markables.items])[pairs.indices].any(axis=0)
        return bare | pairs.test(
            pairs.share_a_word,
            lambda a, b: a.modifiers <= b.modifiers or b.modifiers <= a.modifiers,
        )

    @cached_property
    def alias(self) -> Flags:
        aliases = self.pairs.markables.aliases
        return self.pairs.test(
            self.pairs.both("name"), lambda a, b: (a.string, b.string) in aliases
        )

    @cached_property
    def other_names(self) -> Flags:
        """Both hold a proper noun, and none in common."""
        pairs = self.pairs
        named = np.array([bool(m.names) for m in pairs.markables.items])[pairs.indices].all(axis=0)
        return named & ~pairs.test(named & pairs.share_a_word, lambda a, b: bool(a.names & b.names))

    @cached_property
    def contains_other_names(self) -> Flags:
        return self.other_names & ~self.pairs.either("name")

    @cached_property
    def agreement(self) -> Codes:
        gender, number = self.agree("gender"), self.agree("number")
        return _three((gender == _C) & (number == _C), (gender == _I) & (number == _I))

    @cached_property
    def appositive(self) -> Flags:
        return self.pairs.points("apposed_to")

    @cached_property
    def equated(self) -> Flags:
        return self.appositive | self.pairs.points("predicated_of")

    @cached_property
    def nested(self) -> Flags:
        (start_1, start_2), (stop_1, stop_2) = self.pairs["start"], self.pairs["stop"]
        return (start_2 < stop_1) & (start_1 < stop_2)

    @cached_property
    def binding(self) -> Flags:
        """B: "Holm blamed her". C: "She said that Holm left"."""
        pairs = self.pairs
        arguments = pairs.same("governor") & pairs.both("free")
        commanded = (pairs["head"][1] < pairs["commands"][0]) & ~pairs["pronoun"][1]
        return (arguments | (commanded & pairs.same("quoted"))) & ~self.equated

    @cached_property
    def contraindexed(self) -> Flags:
        return self.pairs.points("joined_to") & self.no_pronoun

    @cached_property
    def syntax(self) -> Flags:
        return self.binding | self.contraindexed | self.nested | self.pairs.same("maximal")

    @cached_property
    def pronoun_first(self) -> Flags:
        return self.pairs["pronoun"][0] & ~self.pairs["pronoun"][1]

    @cached_property
    def constraints(self) -> Codes:
        broken = self.contraindexed | self.nested | self.pronoun_first | self.contains_other_names
        for attribute in ("gender", "number", "animacy"):
            broken |= self.agree(attribute) == _I
        return _three((self.agreement == _C) & ~broken, broken)

    @cached_property
    def closest_compatible(self) -> Flags:
        # The nearest is sought among all markables, even if these pairs are only of sources.
        markables = self.pairs.markables
        near = _Evidence(Pairs(markables, within(len(markables), _CLOSEST_REACH)))
        fits = (near.agree("semantic_class") == _C) & (near.constraints != _I) & ~near.syntax
        closest = np.full(len(markables), -1)
        np.maximum.at(closest, near.pairs.indices[1, fits], near.pairs.indices[0, fits])
        return closest[self.pairs.indices[1]] == self.pairs.indices[0]

    @cached_property
    def kinship(self) -> Kinship:
        return kinship(self.pairs)

    @cached_property
    def resolves_pronoun(self) -> Flags:
        """Either way round, since the "I" of a quotation comes before its speaker."""
        indices = self.pairs.indices
        return (np.array(self.pairs.markables.antecedents)[indices] == indices[::-1]).any(axis=0)

    @cached_property
    def resolved_by_rule(self) -> Flags:
        first, second = self.pairs.markables.rule_clusters[self.pairs.indices]
        return first == second


_Compute = Callable[[Pairs, _Evidence], NDArray[Any]]

_TABLE: dict[str, tuple[tuple[str, ...], _Compute]] = {
    # Wording
    "SOON_STR": (_FOR, lambda p, e: p.same("undetermined")),
    "SOON_STR_NONPRO": (_FOR, lambda p, e: p.same("undetermined") & e.no_pronoun),
    "PRO_STR": (_FOR, lambda p, e: p.same("string") & p.both("pronoun")),
    "PN_STR": (_FOR, lambda p, e: p.same("string") & p.both("name")),
    "WORDS_STR": (_FOR, lambda p, e: p.same("string") & e.no_pronoun),
    "PN_SUBSTR": (_FOR, lambda p, e: e.substring & p.both("name")),
    "WORDS_SUBSTR": (_FOR, lambda p, e: e.substring),
    "WORD_OVERLAP": (_FOR, lambda p, e: p.share_a_word),
    "MODIFIER": (_FOR, lambda p, e: e.modifier),
    # Kind of phrase, and its role
    "PRONOUN_1": (_YES, lambda p, e: p["pronoun"][0]),
    "PRONOUN_2": (_YES, lambda p, e: p["pronoun"][1]),
    "DEFINITE_1": (_YES, lambda p, e: p["definite"][0]),
    "DEFINITE_2": (_YES, lambda p, e: p["definite"][1]),
    "DEMONSTRATIVE_2": (_YES, lambda p, e: p["demonstrative"][1]),
    "SUBJECT_1": (_YES, lambda p, e: p["subject"][0]),
    "SUBJECT_2": (_YES, lambda p, e: p["subject"][1]),
    "EMBEDDED_1": (_YES, lambda p, e: p["embedded"][0]),
    "EMBEDDED_2": (_YES, lambda p, e: p["embedded"][1]),
    "IN_QUOTE_1": (_YES, lambda p, e: p["quoted"][0]),
    "IN_QUOTE_2": (_YES, lambda p, e: p["quoted"][1]),
    "BOTH_PROPER_NOUNS": (_THREE, lambda p, e: e.of_both("name")),
    "BOTH_PRONOUNS": (_THREE, lambda p, e: e.of_both("pronoun")),
    "BOTH_DEFINITES": (_THREE, lambda p, e: e.of_both("definite")),
    "BOTH_SUBJECTS": (_THREE, lambda p, e: e.of_both("subject")),
    "BOTH_EMBEDDED": (_THREE, lambda p, e: e.of_both("embedded")),
    "BOTH_IN_QUOTES": (_THREE, lambda p, e: e.of_both("quoted")),
    # Agreement
    "NUMBER": (_THREE, lambda p, e: e.agree("number")),
    "GENDER": (_THREE, lambda p, e: e.agree("gender")),
    "WNCLASS": (_THREE, lambda p, e: e.agree("semantic_class")),
    "AGREEMENT": (_THREE, lambda p, e: e.agreement),
    "ANIMACY": (_FOR, lambda p, e: e.agree("animacy") != _I),
    # Constructions that equate two phrases, or forbid it
    "APPOSITIVE": (_FOR, lambda p, e: e.appositive),
    "PREDNOM": (_FOR, lambda p, e: p.points("predicated_of")),
    "ALIAS": (_FOR, lambda p, e: e.alias),
    "MAXIMALNP": (_AGAINST, lambda p, e: p.same("maximal")),
    "SPAN": (_AGAINST, lambda p, e: e.nested),
    "BINDING": (_AGAINST, lambda p, e: e.binding),
    "CONTRAINDICES": (_AGAINST, lambda p, e: e.contraindexed),
    "SYNTAX": (_AGAINST, lambda p, e: e.syntax),
    "INDEFINITE": (_AGAINST, lambda p, e: p["indefinite"][1] & ~e.appositive),
    "PRONOUN": (_AGAINST, lambda p, e: e.pronoun_first),
    "PROPER_NOUN": (_AGAINST, lambda p, e: e.other_names & p.both("name")),
    "CONTAINS_PN": (_AGAINST, lambda p, e: e.contains_other_names),
    "TITLE": (_AGAINST, lambda p, e: p.either("title")),
    "CONSTRAINTS": (_THREE, lambda p, e: e.constraints),
    # Meaning
    "CLOSEST_COMP": (_FOR, lambda p, e: e.closest_compatible),
    "SUBCLASS": (_FOR, lambda p, e: e.kinship.sense < FAR),
    "WNDIST": (_NUMBER, lambda p, e: e.kinship.distance),
    "WNSENSE": (_NUMBER, lambda p, e: e.kinship.sense),
    # Distance
    "SENTNUM": (_NUMBER, lambda p, e: e.apart("sentence")),
    "PARANUM": (_NUMBER, lambda p, e: e.apart("paragraph")),
    # The verdicts of resolvers that learn nothing
    "PRO_RESOLVE": (_FOR, lambda p, e: e.resolves_pronoun),
    "RULE_RESOLVE": (_FOR, lambda p, e: e.resolved_by_rule),
}

FEATURES = {name: Feature(name, values) for name, (values, _) in _TABLE.items()}
FEATURE_SETS = {
    "full": tuple(FEATURES),
    # The authors' own selection, which leaves out what led to imprecise rules for common nouns.
    "reduced": (
        *("SOON_STR_NONPRO", "PRO_STR", "PN_STR", "PRONOUN_1", "PRONOUN_2", "SUBJECT_1"),
        *("EMBEDDED_1", "BOTH_PROPER_NOUNS", "BOTH_PRONOUNS", "NUMBER", "GENDER", "WNCLASS"),
        *("AGREEMENT", "ANIMACY", "APPOSITIVE", "PREDNOM", "ALIAS", "MAXIMALNP", "SPAN"),
        *("BINDING", "CONTRAINDICES", "SYNTAX", "INDEFINITE", "TITLE", "CONSTRAINTS"),
        *("SENTNUM", "PRO_RESOLVE"),
    ),
}


def pair_features(pairs: Pairs, names: Sequence[str] = FEATURE_SETS["full"]) -> Codes:
    """A row for each named feature, and a column for each pair."""
    columns = np.empty((len(names), len(pairs)), np.uint8)
    if len(pairs):
        evidence = _Evidence(pairs)
        for row, name in enumerate(names):
            columns[row] = _TABLE[name][1](pairs, evidence)
    return columns
