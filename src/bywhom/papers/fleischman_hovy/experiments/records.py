"""The paper's data, made from a namesake corpus: each name's records, and pairs of them."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bywhom.language.parsing import parse_text
from bywhom.link.concepts.features import Record, hit_queries, pair_features
from bywhom.papers.fleischman_hovy.extraction.pairs import find_pairs
from bywhom.training.corpora import Labelled
from bywhom.training.namesakes.text_index import TextIndex

PAIRS = 2675  # as many as the paper labelled


class Instance(NamedTuple):
    """A concept-instance pair whose person is known."""

    name: str
    person: str
    concept: str
    record: Record


@dataclass(frozen=True)
class Name:
    """The records of one name."""

    people: Sequence[str]
    concepts: Sequence[str]
    features: NDArray[np.float32]  # for each pair of records

    @property
    def bearers(self) -> int:
        return len(set(self.people))


@dataclass(frozen=True)
class Sample:
    """Pairs of records with the same name and different concepts."""

    rows: NDArray[np.float32]
    same: NDArray[np.bool_]
    names: NDArray[np.intp]  # the number of each pair's name
    name_count: int  # some names may have no pair

    def __len__(self) -> int:
        return len(self.same)

    def __getitem__(self, chosen: NDArray[np.bool_ | np.intp]) -> "Sample":
        return Sample(self.rows[chosen], self.same[chosen], self.names[chosen], self.name_count)

    def __add__(self, other: "Sample") -> "Sample":
        return Sample(
            np.concatenate([self.rows, other.rows]),
            np.concatenate([self.same, other.same]),
            np.concatenate([self.names, other.names + self.name_count]),
            self.name_count + other.name_count,
        )


def find_instances(document: Labelled) -> Iterator[Instance]:
    for pair in find_pairs(parse_text(document.text)):
        mention = next((m for m in document.mentions if m.span.overlaps(pair.name)), None)
        if mention and mention.entity:
            name = mention.fields.get("query") or document.meta.get("query")
            concept = " ".join(pair.concept.of(document.text).casefold().split())
            if name:
                yield Instance(name, mention.entity, concept, pair.record(document.text))


def group_by_name(instances: Sequence[Instance], index: TextIndex) -> list[Name]:
    """The names that have two or more records."""
    groups = defaultdict(list)
    for instance in instances:
        groups[instance.name].append(instance)
    names = []
    for name, group in sorted(groups.items()):
        if len(group) > 1:
            _, people, concepts, records = zip(*group, strict=True)
            hits = index.hits(hit_queries(name, records))
            names.append(Name(people, concepts, pair_features(name, records, records, hits)))
    return names


def sample_pairs(names: Sequence[Name]) -> Sample:
    """As the paper did: draw a record, then one with the same name and another concept."""
    draw = random.Random(0)
    records = [
        (number, at)
        for number, name in enumerate(names)
        if len(set(name.concepts)) > 1
        for at in range(len(name.concepts))
    ]
    rows, same, numbers = [], [], []
    for number, first in draw.choices(records, k=PAIRS):
        name = names[number]
        second = draw.choice([i for i, c in enumerate(name.concepts) if c != name.concepts[first]])
        rows.append(name.features[first, second])
        same.append(name.people[first] == name.people[second])
        numbers.append(number)
    return Sample(np.array(rows), np.array(same), np.array(numbers), len(names))
