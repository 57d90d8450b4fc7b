"""What each cluster could refer to. Its candidates are bounded in number, so time is linear."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.coreference.referents import Referent
from bywhom.analyse.coreference.sieves import Cluster, Discourse
from bywhom.analyse.mentions.noun_phrases import RELATIVE_PRONOUNS

# Which of the model's parts weighs a cluster. They run in this order.
PARTS = ("nouns", "things", "persons")

# Where each personal pronoun is looked for as an antecedent, if not under its own name.
_PRONOUN_SORTS = {"he": ["person"], "she": ["person"], "i": ["person"], "we": ["they", "we"]}
_MODIFIERS = ("compound", "amod", "nmod", "npadvmod")
_INDEFINITE = frozenset({"a", "an", "another", "some", "any", "no", "every", "each", "many"})
_FURTHEST = 60  # phrases looked at for one anaphor


@dataclass(frozen=True)
class Pairs:
    """One row for each candidate of each anaphor, nearest first. Values index the referents."""

    anaphors: NDArray[np.intp]
    candidates: NDArray[np.intp]

    @cached_property
    def choice_of(self) -> NDArray[np.intp]:
        """Counts the anaphors from 0."""
        return np.cumsum(np.diff(self.anaphors, prepend=-1) != 0) - 1

    def __getitem__(self, rows: slice | NDArray[np.bool_]) -> "Pairs":
        return Pairs(self.anaphors[rows], self.candidates[rows])


def part_of(cluster: Cluster) -> str | None:
    """None for a cluster that never refers to another: a named person is where a chain starts."""
    anchor = cluster.anchor
    if cluster.person or (anchor.is_pronoun and anchor.word in RELATIVE_PRONOUNS):
        return None
    if not anchor.is_pronoun:
        return "nouns"
    if anchor.word == "i" and anchor.quotation is None:  # the writer
        return None
    return "persons" if anchor.word in ("he", "she", "i") else "things"


def _turn(cluster: Cluster) -> tuple[int, int]:
    """When the cluster is resolved. It can only join one that is resolved before it."""
    part = part_of(cluster)
    return (PARTS.index(part) if part else -1), cluster.anchor.index


def find_pairs(discourse: Discourse) -> tuple[Pairs, dict[str, slice]]:
    """In the order in which they are resolved, with the rows that each of `PARTS` weighs."""
    finder = _Finder(discourse)
    waiting = sorted(discourse.clusters, key=lambda cluster: finder.turns[cluster.index])
    rows: list[tuple[int, int]] = []
    parts = {}
    for turn, part in enumerate(PARTS):
        start = len(rows)
        for cluster in waiting:
            if finder.turns[cluster.index][0] == turn:
                rows += [(cluster.anchor.index, c.index) for c in finder.candidates(cluster)]
        parts[part] = slice(start, len(rows))
    return Pairs(*np.array(rows, np.intp).reshape(-1, 2).T), parts


class _Index(list[Referent]):
    """Referents of one sort, in text order."""

    def before(self, anaphor: Referent, most: int = _FURTHEST) -> list[Referent]:
        stop = bisect_left(self, anaphor.index, key=attrgetter("index"))
        return self[max(stop - most, 0) : stop][::-1]

    def after(self, anaphor: Referent) -> list[Referent]:
        start = bisect_left(self, anaphor.index, key=attrgetter("index"))
        return self[start : start + 6]


class _Finder:
    def __init__(self, discourse: Discourse) -> None:
        self.parse, self.cluster_of = discourse.parse, discourse.cluster_of
        self.turns = [_turn(cluster) for cluster in discourse.clusters]
        self.nouns = [self._nouns(referent) for referent in discourse.referents]
        self.named = _Index()
        self.sorts: dict[str, _Index] = defaultdict(_Index)
        self.words: dict[str, _Index] = defaultdict(_Index)
        for referent, nouns in zip(discourse.referents, self.nouns, strict=True):
            if referent.is_name and self.cluster_of[referent.index].person:
                self.named.append(referent)
            for sort in self._sorts(referent):
                self.sorts[sort].append(referent)
            for noun in nouns:
                self.words[noun].append(referent)

    def _sorts(self, referent: Referent) -> list[str]:
        """The pronouns that could stand for it, and "organisation" for one of those or a place."""
        phrase = referent.phrase
        if referent.is_pronoun:
            return _PRONOUN_SORTS.get(referent.word, [referent.word])
        is_collective = phrase.kind in ("organisation", "place")
        sorts = ["organisation"] if is_collective and not referent.is_plural else []
        is_modifier = self.parse.deps[referent.head] in _MODIFIERS
        if phrase.personhood >= 0.2 and not referent.is_plural:
            sorts.append("person")
        if is_modifier or self.parse.entity_labels[referent.head] in ("DATE", "TIME"):
            return sorts
        if referent.is_plural or is_collective:
            sorts.append("they")
        if not referent.is_plural and phrase.kind != "person":
            sorts.append("it")
        return sorts

    def _nouns(self, referent: Referent) -> list[str]:
        """The nouns by which a later phrase could pick it up."""
        if referent.is_pronoun:
            return []
        cluster = self.cluster_of[referent.index]
        if cluster.person:
            return sorted(cluster.roles)[:8] if referent.is_name else []
        if not referent.is_name:
            return [referent.word]
        own = [word for word in referent.name_words[:6] if len(word) > 3]
        return list(dict.fromkeys((referent.word, *own)))

    def candidates(self, cluster: Cluster) -> list[Referent]:
        anaphor = cluster.anchor
        if not anaphor.is_pronoun:
            found = self._for_noun(anaphor)
        elif anaphor.word in ("he", "she", "i"):
            found = self._for_person(anaphor)
        else:
            found = self._for_thing(anaphor)
        if not found:
            return []
        at, turn = anaphor.index, self.turns[cluster.index]
        allowed = {c for c in found if self.turns[self.cluster_of[c.index].index] < turn}
        return sorted(allowed, key=lambda c: (c.index > at, abs(c.index - at)))

    def _distinct(self, found: Iterable[Referent], most: int) -> list[Referent]:
        """The first referent of each of the first few clusters."""
        nearest: dict[Cluster, Referent] = {}
        for referent in found:
            nearest.setdefault(self.cluster_of[referent.index], referent)
            if len(nearest) == most:
                break
        return list(nearest.values())

    def _near(self, anaphor: Referent, found: Iterable[Referent], sentences: int) -> list[Referent]:
        sentence_of = self.parse.sentence_of
        own = sentence_of[anaphor.head]
        return [r for r in found if abs(own - sentence_of[r.head]) <= sentences]

    def _for_person(self, anaphor: Referent) -> list[Referent]:
        def agrees(other: Referent) -> bool:
            gender = self.cluster_of[other.index].gender
            if other.is_pronoun and other.word == "i" and other.quotation is None:
                return False
            # In '"Holm is wrong," she said', she is not Holm.
            is_spoken_of = other.speaker is anaphor
            return not (is_spoken_of or (gender and anaphor.gender and gender != anaphor.gender))

        before = list(filter(agrees, self.sorts["person"].before(anaphor)))
        named = filter(agrees, self.named.before(anaphor))
        after = filter(agrees, self.sorts["person"].after(anaphor))
        found = before[:10] + self._distinct(named, 6)
        return found + self._near(anaphor, after, 0 if before else 2)[:3]

    def _for_thing(self, anaphor: Referent) -> list[Referent]:
        word = anaphor.word
        speaker = [anaphor.speaker] if anaphor.speaker else []
        if word == "you":
            return self.sorts["you"].before(anaphor, 2) + self._distinct(
                self.named.before(anaphor), 2
            )
        if word == "we":
            groups = (r for r in self.sorts["they"].before(anaphor) if r.phrase.kind != "other")
            return speaker + self.sorts["we"].before(anaphor, 3) + self._distinct(groups, 4)
        if word not in ("it", "they"):
            return []
        before = self._near(anaphor, self.sorts[word].before(anaphor, 14), 3)
        return before[:6] + list(filter(self._stands_out, before[6:]))[:4]

    def _stands_out(self, referent: Referent) -> bool:
        is_subject = self.parse.deps[referent.top] == "nsubj"
        return is_subject or referent.is_pronoun or referent.phrase.kind != "other"

    def _for_noun(self, anaphor: Referent) -> list[Referent]:
        article = anaphor.determiner
        is_thing = anaphor.is_nominal and anaphor.phrase.kind == "other"
        if is_thing and (not article or article in _INDEFINITE):  # "taxes", "a plan"
            return []
        found = []
        for word in self.nouns[anaphor.index]:
            found += self._distinct(self.words[word].before(anaphor, 12), 3)
        if anaphor.is_name:
            return self._distinct(found, 4)
        if anaphor.is_person:
            found += self._distinct(self.named.after(anaphor), 2 if article != "'s" else 1)
            found += [r for r in self.words[anaphor.word].after(anaphor) if r.is_name][:1]
        if article in _INDEFINITE or (not article and not anaphor.is_plural):
            return self._distinct(found, 4)
        if anaphor.is_person:
            nouns = (r for r in self.sorts["person"].before(anaphor) if r.is_nominal)
            found += self._distinct(self.named.before(anaphor), 4) + self._distinct(nouns, 2)
        elif anaphor.phrase.kind != "other" and not anaphor.is_plural:
            names = (r for r in self.sorts["organisation"].before(anaphor) if r.is_name)
            found += self._distinct(names, 5)
        return self._distinct(found, 10)
