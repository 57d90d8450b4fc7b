"""A classifier of `Features`: a few small networks with one hidden layer, averaged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.special import softmax

from bywhom.analyse.opinions.networks.features import Features
from bywhom.language.vectors import word_vectors
from bywhom.learn.network import Floats, Network


@dataclass(frozen=True, eq=False)
class Encoder:
    """Turns features into numbers."""

    facts: list[str]  # "template=value", for each column
    pools: list[str]
    projection: Floats  # shortens a word vector

    @cached_property
    def _columns(self) -> dict[str, dict[str, int]]:
        columns: dict[str, dict[str, int]] = {}
        for column, fact in enumerate(self.facts):
            template, _, value = fact.partition("=")
            columns.setdefault(template, {})[value] = column
        return columns

    @cached_property
    def _vectors(self) -> Floats:
        return (word_vectors() - word_vectors().mean(axis=0)) @ self.projection

    def inputs(self, examples: Sequence[Features]) -> csr_array:
        """Each example is the sum of its parts, whose facts and vectors are worked out once."""
        parts = {id(part): part for example in examples for part in example.parts}
        row_of = {identity: row for row, identity in enumerate(parts)}
        made_of = [[row_of[id(part)] for part in example.parts] for example in examples]
        facts = _indicators([self._known(part) for part in parts.values()], len(self.facts))
        facts.sort_indices()  # the order of a set differs between runs, and so would the sums
        pools = [part.pools.get(name, ()) for part in parts.values() for name in self.pools]
        words = _indicators(pools, len(self._vectors))
        sizes = np.diff(words.indptr)
        words.data /= np.sqrt(np.repeat(sizes, sizes))
        pooled = (words @ self._vectors).reshape(len(parts), -1)
        return _indicators(made_of, len(parts)) @ hstack([facts, csr_array(pooled)], "csr")

    def _known(self, part: Features) -> list[int]:
        known: list[int] = []
        for template, values in part.facts.items():
            if values and (columns := self._columns.get(template)):
                known += map(columns.__getitem__, columns.keys() & values)
        return known


def _indicators(rows: Sequence[Sequence[int]], width: int) -> csr_array:
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), width))


@dataclass(frozen=True, eq=False)
class Classifier:
    """The members' hidden units lie side by side, so their scores add up in one product."""

    encoder: Encoder
    network: Network

    def probabilities(self, examples: Sequence[Features]) -> list[list[float]]:
        if not examples:
            return []
        return softmax(self.network.scores(self.encoder.inputs(examples)), axis=1).tolist()

    @classmethod
    def load(cls, path: Path) -> "Classifier":
        with np.load(path) as saved:
            facts = saved["facts"].tobytes().decode().split("\n")
            hidden = np.vstack([saved["from_facts"] * saved["step"], saved["from_pools"]])
            return cls(
                Encoder(facts, saved["pools"].tolist(), saved["projection"]),
                Network(hidden, np.zeros_like(hidden[0]), saved["output"], saved["bias"]),
            )
