"""Two resolvers that learn nothing, whose verdicts are the features PRO_RESOLVE and RULE_RESOLVE.

Ng & Cardie describe neither, so the rules here are our own.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.mentions.noun_phrases import relative_antecedent
from bywhom.analyse.statements.cue_classes import cue_class
from bywhom.language.parse import Parse
from bywhom.papers.stoyanov_cardie.pairwise.markables import Markable

NONE = -1
_REACH = 60  # markables that a search looks through


def resolve_pronouns(parse: Parse, markables: Sequence[Markable]) -> list[int]:
    """For each markable, the one that it stands for if it is a pronoun, or NONE."""
    resolver = _PronounResolver(parse, markables)
    return [resolver.antecedent(at) if m.pronoun else NONE for at, m in enumerate(markables)]


class _PronounResolver:
    def __init__(self, parse: Parse, markables: Sequence[Markable]) -> None:
        self.parse, self.markables = parse, markables
        self.by_head = {markable.head: at for at, markable in enumerate(markables)}
        self.speaks = [
            m.subject and not m.quoted and cue_class(parse, m.governor) in ("speech", "remark")
            for m in markables
        ]

    def antecedent(self, at: int) -> int:
        pronoun = self.markables[at]
        if (noun := relative_antecedent(self.parse, pronoun.head)) is not None:
            return self.by_head.get(noun, NONE)
        if pronoun.string == "i" and pronoun.quoted:
            return self._speaker(at)
        if pronoun.string in ("i", "we", "you"):
            return self._same_voice(at)
        fitting = (c for c in self._before(at) if _may_precede(self.markables[c], pronoun))
        return max(fitting, key=lambda candidate: self._salience(candidate, at), default=NONE)

    def _before(self, at: int) -> range:
        return range(at - 1, max(at - _REACH, 0) - 1, -1)

    def _speaker(self, at: int) -> int:
        """Whoever speaks in the same sentence, else in the same paragraph, else spoke last."""
        pronoun = self.markables[at]

        def remoteness(candidate: int) -> tuple[bool, bool, bool, int]:
            other = self.markables[candidate]
            elsewhere = other.sentence != pronoun.sentence, other.paragraph != pronoun.paragraph
            return *elsewhere, candidate > at, abs(candidate - at)

        around = range(max(at - _REACH, 0), min(at + _REACH, len(self.markables)))
        people = (c for c in around if self.speaks[c] and _is_one_person(self.markables[c]))
        return min(people, key=remoteness, default=NONE)

    def _same_voice(self, at: int) -> int:
        """The same word from the writer, or within one paragraph's quotations."""
        pronoun = self.markables[at]
        for candidate in self._before(at):
            other = self.markables[candidate]
            if other.pronoun and (other.string, other.quoted) == (pronoun.string, pronoun.quoted):
                is_near = other.paragraph == pronoun.paragraph
                return candidate if is_near or not pronoun.quoted else NONE
        return NONE

    def _salience(self, candidate: int, at: int) -> float:
        other, pronoun = self.markables[candidate], self.markables[at]
        return (
            2.0 * other.subject
            + 2.0 * (self.speaks[candidate] and self.speaks[at])  # "Holm said ... she added"
            + 1.0 * (other.name or other.pronoun)
            - 2.5 * (other.quoted != pronoun.quoted)
            - 1.0 * (pronoun.sentence - other.sentence)
            - 0.02 * (at - candidate)
        )


def _is_one_person(markable: Markable) -> bool:
    return markable.animacy == "animate" and markable.number == "one"


def _may_precede(other: Markable, pronoun: Markable) -> bool:
    if other.number != pronoun.number or other.embedded:
        return False
    if other.pronoun and other.string != pronoun.string:
        return False
    if other.governor == pronoun.governor and pronoun.free:  # "Holm blamed her"
        return False
    return (
        pronoun.string == "they"
        or other.gender == pronoun.gender
        or (pronoun.string != "it" and not other.gender)
    )


def link_by_rule(
    markables: Sequence[Markable], aliases: set[tuple[str, str]], antecedents: Sequence[int]
) -> NDArray[np.int64]:
    """Two rows of markables, linked by aliases, appositions, repeated nouns and pronouns."""
    links = [(at, other) for at, other in enumerate(antecedents) if other != NONE]
    links += _name_links(markables, aliases)
    links += _nominal_links(markables)
    return np.array(links, np.int64).reshape(-1, 2).T


def _name_links(
    markables: Sequence[Markable], aliases: set[tuple[str, str]]
) -> Iterator[tuple[int, int]]:
    """Each name and its latest alias."""
    forms = defaultdict(list)
    for string, alias in aliases:
        forms[string].append(alias)
    latest: dict[str, int] = {}
    for at, markable in enumerate(markables):
        if markable.name:
            if earlier := [latest[form] for form in forms[markable.string] if form in latest]:
                yield at, max(earlier)
            latest[markable.string] = at


def _nominal_links(markables: Sequence[Markable]) -> Iterator[tuple[int, int]]:
    """A person and their apposition; "the ministry" and the latest that it could be short for."""
    by_head = {markable.head: at for at, markable in enumerate(markables)}
    ending_in: dict[str, list[int]] = defaultdict(list)
    for at, markable in enumerate(markables):
        if (host := by_head.get(markable.apposed_to)) is not None:
            other = markables[host]
            if other.name != markable.name and _is_one_person(other) and _is_one_person(markable):
                yield at, host
        if markable.pronoun or markable.embedded or not markable.words:
            continue
        earlier = ending_in[markable.words[-1]]
        if not (markable.name or markable.indefinite):
            for candidate in reversed(earlier[-_REACH:]):
                if set(markable.words) <= set(markables[candidate].words):
                    yield at, candidate
                    break
        earlier.append(at)
