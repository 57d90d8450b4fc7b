"""A small network that reads what an article says around a name.

It has learned how much likelier two passages are if they are about one person than about two. So
it knows that "R-La." goes with "Louisiana", and that a governor may become a minister but seldom
a goalkeeper.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bywhom.learn.network import Floats, Network
from bywhom.link.profiles import MOST_NEAR_WORDS, MOST_WORDS, terms

SIZES = (MOST_NEAR_WORDS, 6, 10, MOST_WORDS)  # the most terms in each part of a passage
SLACK = 20.0  # in the units of the term vectors: a part with few and dull terms stays short


class Passage(NamedTuple):
    """The terms of each part, with their counts. The first three have the nearest first."""

    near: dict[str, int]
    before: dict[str, int]
    after: dict[str, int]
    article: dict[str, int]


def passage_of(
    name: str, near: Sequence[str], sentence: Sequence[str], article: Mapping[str, int]
) -> Passage:
    """The name itself is left out, since all its bearers share it."""
    own = terms(name)
    at = next((at for at, term in enumerate(sentence) if term in own), len(sentence))
    lists = (dict.fromkeys(part, 1) for part in (near, sentence[:at][::-1], sentence[at:]))
    parts = ([item for item in part.items() if item[0] not in own] for part in (*lists, article))
    return Passage(*(dict(part[:size]) for part, size in zip(parts, SIZES, strict=True)))


class Reading(NamedTuple):
    """The log likelihood ratio of two is the product of their vectors, plus both offsets."""

    vector: Floats
    offset: float  # the more particular a passage is, the more it takes to match it


@dataclass(frozen=True, eq=False)
class PassageNetwork(Network):
    term_weights: Floats  # for each term and part
    place_weights: Floats  # for each part and place in it
    direct: Floats  # beside the hidden layer
    length: Floats  # of a reading's vector

    def read(
        self, passage: Passage, rows: Sequence[NDArray[np.int64]], vectors: NDArray[np.int8]
    ) -> Reading:
        """`rows` say where each part's terms are in `vectors`."""
        sums = []
        for part, (counts, at) in enumerate(zip(passage, rows, strict=True)):
            weights = self.term_weights[at, part] * self.place_weights[part, : len(at)]
            weights = weights * np.sqrt(list(counts.values()), dtype=np.float32)
            total = weights @ vectors[at].astype(np.float32)
            sums.append(total / (np.linalg.norm(total) + SLACK))
        inputs = np.concatenate(sums)
        outputs = inputs @ self.direct + self.scores(inputs)
        return Reading(outputs[1:] * (self.length / np.linalg.norm(outputs[1:])), float(outputs[0]))

    def arrays(self) -> dict[str, NDArray[np.float16]]:
        return {name: value.astype(np.float16) for name, value in vars(self).items()}

    @classmethod
    def of(cls, arrays: Mapping[str, NDArray[np.floating]]) -> "PassageNetwork":
        return cls(*(arrays[field.name].astype(np.float32) for field in fields(cls)))
