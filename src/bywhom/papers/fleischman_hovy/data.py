"""Section 3.1: the labelled records of each name, and the pairs that are made of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from bywhom.language.parse import Parse
from bywhom.link.concepts.features import Record, hit_queries, pair_features
from bywhom.papers.fleischman_hovy.extraction.pairs import find_pairs
from bywhom.records import Span
from bywhom.training.corpora import Labelled
from bywhom.training.namesakes.text_index import TextIndex

PAPERS_PAIRS = 2675
PAPERS_SHARE_SAME = 0.835

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Instance(NamedTuple):
    """A concept-instance pair whose person is known."""

    name: str
    person: str
    concept: str
    record: Record
    article: str
    span: Span


@dataclass(frozen=True)
class Name:
    instances: Sequence[Instance]
    features: NDArray[np.float32]  # instances x instances x FEATURES

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(instance.person for instance in self.instances)

    @property
    def bearers(self) -> int:
        return len(set(self.people))


@dataclass(frozen=True)
class Pairs:
    """Every two records with the same name and different concepts."""

    names: NDArray[np.intp]  # the number of each pair's name
    records: NDArray[np.intp]  # the numbers of its two records within that name
    rows: NDArray[np.float32]
    same: Flags
    weights: Floats

    @classmethod
    def of(cls, names: Sequence[Name]) -> Self:
        """The paper draws a record, then a partner for it. Weighing each pair by its chance of
        being drawn gives the mean of all such samples, without the luck of any one."""
        parts = []
        for number, name in enumerate(names):
            concepts = np.array([instance.concept for instance in name.instances])
            unlike, people = concepts[:, None] != concepts, np.array(name.people)
            first, second = np.nonzero(np.triu(unlike))
            partners = unlike.sum(axis=1)
            parts.append((
                np.full(len(first), number),
                np.column_stack([first, second]),
                name.features[first, second],
                people[first] == people[second],
                1 / partners[first] + 1 / partners[second],
            ))  # fmt: skip
        return cls(*map(np.concatenate, zip(*parts, strict=True))).reweighted(1)

    def __getitem__(self, chosen: Flags) -> Self:
        return type(self)(*(column[chosen] for column in vars(self).values()))

    @property
    def share_same(self) -> float:
        return float(np.average(self.same, weights=self.weights))

    def reweighted(self, factors: Floats | float) -> Self:
        weights = self.weights * factors
        return replace(self, weights=weights * PAPERS_PAIRS / weights.sum())

    def balanced_as_in_the_paper(self) -> Self:
        ours, theirs = self.share_same, PAPERS_SHARE_SAME
        return self.reweighted(np.where(self.same, theirs / ours, (1 - theirs) / (1 - ours)))


def find_instances(document: Labelled, parse: Parse) -> Iterator[Instance]:
    for pair in find_pairs(parse):
        mention = next((m for m in document.mentions if m.span.overlaps(pair.name)), None)
        if mention and mention.entity:
            name = mention.fields.get("query") or document.meta.get("query")
            concept = " ".join(pair.concept.of(document.text).casefold().split())
            if name:
                record = pair.record(document.text)
                yield Instance(name, mention.entity, concept, record, document.id, pair.name)


def group_by_name(instances: Iterable[Instance], index: TextIndex) -> list[Name]:
    """The names that have two or more records. `index` stands in for the search engine."""
    groups = defaultdict(list)
    for instance in instances:
        groups[instance.name].append(instance)
    names = []
    for name, group in sorted(groups.items()):
        if len(group) > 1:
            records = [instance.record for instance in group]
            hits = index.hits(hit_queries(name, records))
            names.append(Name(group, pair_features(name, records, records, hits)))
    return names
