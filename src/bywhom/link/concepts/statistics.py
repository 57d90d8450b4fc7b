"""Which concepts go with one name in a large body of news: fame, and the paper's P1 to P4.

Equal names are taken for one person. That is often wrong, but needs no labels.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csc_array

from bywhom.language.names import parse_name
from bywhom.language.tables import pack_strings, unpack_strings
from bywhom.link.concepts.words import FOLDER

Floats = NDArray[np.float64]


def name_key(name: str) -> str:
    """The first and last words, folded: "Ida M. Holm" is counted with "Ida Holm"."""
    words = parse_name(name).words
    return " ".join(words[:1] + words[1:][-1:])


class Estimates(NamedTuple):
    """One value for each pair of concept heads, A and B."""

    joint: Floats  # the ordered pairs of records that have one name, with A and then B
    p1: Floats  # P(same name | A, B)
    p2: Floats  # P(A, B | same name)
    p3: Floats  # P(A | B, same name) + P(B | A, same name)
    p4: Floats  # P(A, B | same name) / (P(A | same name) + P(B | same name))


class ConceptStatistics:
    def __init__(
        self, names: Sequence[str], heads: Sequence[str], counts: coo_array, articles: Sequence[int]
    ) -> None:
        """`counts` has the records for each name and head; `articles`, each name's hit count."""
        self._rows = {name: row for row, name in enumerate(names)}
        self._columns = {head: column for column, head in enumerate(heads)}
        # One more row and column, both empty, stand for every name and head that was not seen.
        shape = len(names) + 1, len(heads) + 1
        self._counts = csc_array((counts.data, counts.coords), shape, dtype=float)
        self._records = self._counts.sum(axis=1)
        self._articles = [*articles, 0]

    @classmethod
    def count(
        cls, pairs: Iterable[tuple[str, str]], articles: Mapping[str, int]
    ) -> "ConceptStatistics":
        """From each record's name key and head, and the number of articles that hold each key."""
        (names, rows), (heads, columns) = (
            np.unique(values, return_inverse=True) for values in zip(*pairs, strict=True)
        )
        counts = coo_array((np.ones(len(rows)), (rows, columns)))
        return cls(names.tolist(), heads.tolist(), counts, [articles[name] for name in names])

    def _row(self, name: str) -> int:
        return self._rows.get(name_key(name), len(self._rows))

    def records(self, name: str) -> int:
        return int(self._records[self._row(name)])

    def articles(self, name: str) -> int:
        return self._articles[self._row(name)]

    def estimates(self, heads: Sequence[str], without: str) -> Estimates:
        """For distinct heads. The name being judged is left out, or it would vouch for itself."""
        counts = self._counts[:, [self._columns.get(head, len(self._columns)) for head in heads]]
        counts.data[counts.indices == self._row(without)] = 0
        records = self._records.copy()
        records[self._row(without)] = 0

        totals = counts.sum(axis=0)
        itself = np.diag(totals)  # a record is not paired with itself
        joint = (counts.T @ counts).toarray() - itself
        leading = counts.T @ (records - 1)  # same-name pairs with each head first
        following = _ratio(joint, leading[:, None])
        return Estimates(
            joint,
            p1=_ratio(joint, np.outer(totals, totals) - itself),
            p2=_ratio(joint, records @ (records - 1)),
            p3=following + following.T,
            p4=_ratio(joint, np.add.outer(leading, leading)),
        )

    def save(self, folder: Path) -> None:
        counts = self._counts.tocsr().tocoo()
        np.savez_compressed(
            folder / "statistics.npz",
            names=pack_strings(self._rows),
            heads=pack_strings(self._columns),
            counts=np.array([counts.data, *counts.coords], np.int32),
            articles=np.array(self._articles[:-1], np.int32),
        )

    @classmethod
    def load(cls, folder: Path) -> "ConceptStatistics":
        with np.load(folder / "statistics.npz") as arrays:
            names, heads = unpack_strings(arrays["names"]), unpack_strings(arrays["heads"])
            values, rows, columns = arrays["counts"]
            counts = coo_array((values, (rows, columns)))
            return cls(names, heads, counts, arrays["articles"].tolist())


def _ratio(part: Floats, whole: Floats) -> Floats:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0)


@cache
def concept_statistics() -> ConceptStatistics:
    """The shipped table."""
    return ConceptStatistics.load(FOLDER)
