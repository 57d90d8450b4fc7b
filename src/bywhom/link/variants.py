"""Whether two names can be one person's, and how much it says that they agree."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from bywhom.language.census import (
    UNLISTED_GIVEN_NAME,
    UNLISTED_SURNAME,
    given_name_frequency,
    surname_frequency,
)
from bywhom.language.names import PersonName, compatible, formal_names, same_given
from bywhom.link.blocks import family_last, is_east_asian, spelling

COMMONEST = -3.5  # the log10 share of people called John Smith is a little below this
_ESTABLISHED_SURNAME = 5e-5  # Peterson and Petersen are two names, not two spellings
_RAREST_SURNAME = -5.5  # a surname alone always needs evidence, since a family shares it
_REGNAL_NAME = -7.0  # with its title, it says as much as an uncommon full name
_SHORTEST_RESPELLED = 6  # letters of a lone word; Rudy is not Ruddy, nor Conn Cohn
_SAINTS = (("st",), ("saint",))  # no given names: Pope Francis is not St. Francis
_INITIAL_SHARE = 1 / 15
_RESPELLING_COST = 1.0  # ten times as many people have a name in one spelling or another
# The US census understates these, whose bearers mostly live elsewhere.
_EAST_ASIAN_SURNAME = 1e-3
_EAST_ASIAN_SYLLABLE = 2e-3


class Form(NamedTuple):
    """A name as one article uses it."""

    written: str
    not_suffix: str = ""  # "jr" if the article has a Jr. of the same name beside this person
    reigning: bool = False  # "Pope Francis": a lone name that is nobody's surname

    @property
    def name(self) -> PersonName:
        return family_last(self.written)


class Match(IntEnum):
    """How closely two names agree."""

    NONE = 0
    ONE_WORD = 1  # one of them is only a surname or a given name
    LOOSE = 2  # no conflict, but it takes a third form that is close to both to join them
    INITIAL = 3
    VARIANT = 4  # a nickname, or another spelling
    SAME = 5
    MIDDLE = 6  # both give a middle name or initial, and those agree too


class Agreement(NamedTuple):
    match: Match
    commonness: float  # the log10 of the share of people whom both names would fit


@lru_cache(maxsize=200_000)
def agreement(a: Form, b: Form) -> Agreement:
    one, other = sorted((a.name, b.name), key=lambda name: (len(name.words), name.words))
    is_apart = _are_two_generations(a, b) or ((a.reigning or b.reigning) and other.is_full)
    if is_apart or not (a.written == b.written or _compatible(one, other)):
        return Agreement(Match.NONE, COMMONEST)
    match = _match(one, other)
    # Every Jr. has a namesake, so a rare name does not show that he is the one without the suffix.
    if any(x.name.suffix and not (y.name.suffix or y.not_suffix) for x, y in ((a, b), (b, a))):
        return Agreement(min(match, Match.VARIANT), COMMONEST - 1)
    if a.reigning and b.reigning:
        return Agreement(Match.SAME, _REGNAL_NAME)
    if match == Match.ONE_WORD:
        if one.last != other.last and one.last in other.given:
            return Agreement(match, _RAREST_SURNAME)
        rarest = _RAREST_SURNAME if one.last == other.last else COMMONEST
        return Agreement(match, max(_commonness(one, other) - 1, rarest))
    return Agreement(match, _commonness(one, other))


def could_be_one(name: str, other: str) -> bool:
    return agreement(Form(name), Form(other)).match != Match.NONE


def variant_sets(names: Sequence[Sequence[str]]) -> list[list[int]]:
    """Split people, each given by their names, so that no two sets could have a person in common.

    The names are all full or all bare.
    """
    if len(names) == 1:
        return [[0]]
    variants = DisjointSet(name for own in names for name in own)
    by_initial: dict[str, list[str]] = defaultdict(list)
    for name in list(variants):
        for initial in _initials(family_last(name)):
            for other in by_initial[initial]:
                if not variants.connected(name, other) and could_be_one(name, other):
                    variants.merge(name, other)
            by_initial[initial].append(name)
    for first, *rest in names:
        for name in rest:
            variants.merge(first, name)
    sets = defaultdict(list)
    for at, own in enumerate(names):
        sets[variants[own[0]]].append(at)
    return list(sets.values())


def _initials(name: PersonName) -> set[str]:
    """Two full names that are compatible have one of these letters in common, as do two bare."""
    given = [*(name.given or [name.last]), *filter(None, [name.nickname])]
    names = [formal for word in given for formal in formal_names(word)]
    return {word[:1] for word in names + [spelling(word) for word in given]}


def _are_two_generations(a: Form, b: Form) -> bool:
    return a.not_suffix == b.name.suffix or b.not_suffix == a.name.suffix


def _compatible(short: PersonName, long: PersonName) -> bool:
    if not short.is_full:
        if long.is_full and len(short.last) > 1 and same_given(short.last, long.words[0]):
            return len(long.words[0]) > 1 and long.given not in _SAINTS
        is_too_short = min(len(short.last), len(long.last)) < _SHORTEST_RESPELLED
        if long.given in _SAINTS or (is_too_short and short.last != long.last):
            return False
        return _same_word(short.last, long.last) and compatible(short, long, _same_word)
    if is_east_asian(short) and is_east_asian(long):  # no syllable is a middle name: Jong Il
        short, long = (replace(n, words=("".join(n.given), n.last)) for n in (short, long))
        return short.last == long.last and spelling(short.words[0]) == spelling(long.words[0])
    return (
        compatible(short, long, _same_word)
        or compatible(_closed_up(short), _closed_up(long), _same_word)
        or _drops_middle_name(short, long)
        or _has_formal_initial(short, long)
        or _has_formal_initial(long, short)
    )


def _has_formal_initial(name: PersonName, other: PersonName) -> bool:
    """W. Lind may be Bill Lind."""
    formal = (replace(other, words=(f, *other.words[1:])) for f in formal_names(other.words[0]))
    return len(name.words[0]) == 1 and any(compatible(name, one, _same_word) for one in formal)


def _closed_up(name: PersonName) -> PersonName:
    """De Luca as DeLuca."""
    return replace(name, words=(*name.given, "".join(name.particles) + name.last), particles=())


def _drops_middle_name(short: PersonName, long: PersonName) -> bool:
    """Maja Holm Lind may be Maja Karin Holm Lind, though George W. is not George H. W."""
    if len(short.words) != 3 or len(long.words) != 4 or len(short.words[1]) == 1:
        return False
    return compatible(short, replace(long, words=long.words[:1] + long.words[2:]))


def _same_word(a: str, b: str) -> bool:
    if a == b:
        return True
    if min(len(a), len(b)) < 3 or spelling(a) != spelling(b):
        return False
    if (a[0] == "g") != (b[0] == "g") and given_name_frequency(a) and given_name_frequency(b):
        return False  # Gaddafi is Qaddafi, but Gary is not Carrie
    return min(surname_frequency(a), surname_frequency(b)) < _ESTABLISHED_SURNAME


def _match(short: PersonName, long: PersonName) -> Match:
    if not short.is_full:
        return Match.ONE_WORD
    if _is_loose(short, long):
        return Match.LOOSE
    if min(len(short.words[0]), len(long.words[0])) == 1 and short.words[1:-1] == ():
        return Match.INITIAL
    if len(short.words) > 2:
        return Match.MIDDLE
    is_same = short.words == (long.words[0], long.last)
    return Match.SAME if is_same else Match.VARIANT


def _is_loose(short: PersonName, long: PersonName) -> bool:
    """M.J. Lind goes by initials, unlike Maja Lind. Bill Farisi and William Fareesi vary twice."""
    first = short.words[0]
    if len(short.words) == 2 < len(long.words) and len(first) > 1 == max(map(len, long.given)):
        return True
    is_respelled = short.last != long.last and _same_word(short.last, long.last)
    return is_respelled and not any(spelling(first) == spelling(w) for w in long.given)


def _commonness(short: PersonName, long: PersonName) -> float:
    surname = max(map(surname_frequency, (short.last, long.last))) or UNLISTED_SURNAME
    if is_east_asian(short):
        syllables = 1 if len("".join(short.given)) <= 5 else 1.7
        shares = [max(surname, _EAST_ASIAN_SURNAME), _EAST_ASIAN_SYLLABLE**syllables]
    else:
        shares = [surname, *(_given_share(word, long) for word in short.given)]
    respelled = _RESPELLING_COST * (short.last != long.last)
    return sum(map(math.log10, shares)) + respelled


def _given_share(word: str, other: PersonName) -> float:
    counterpart = word if word in other.given else ""
    counterpart = counterpart or next((w for w in other.given if same_given(word, w)), word)
    if min(len(word), len(counterpart)) == 1:
        return _INITIAL_SHARE
    names = {word} if word == counterpart else {word, counterpart}
    # Most of those who are called Mike told the census that they are Michael.
    formal = max(map(given_name_frequency, formal_names(word))) / 4
    return max(*map(given_name_frequency, names), formal, UNLISTED_GIVEN_NAME)
