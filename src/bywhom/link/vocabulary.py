"""Frozen statistics of words: how rare each is, and a small vector for its meaning."""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bywhom.link.passages import Passage, PassageNetwork, Reading
from bywhom.link.profiles import terms

Ids = NDArray[np.int64]
Floats = NDArray[np.floating]


def unit(weights: Floats) -> Floats:
    return weights / max(float(weights @ weights) ** 0.5, 1e-9)


class NameEntry(NamedTuple):
    id: int
    idf: float  # of its rarest word
    terms: frozenset[str]


class Vocabulary:
    """A term that is not listed is as rare as the rarest that is, and has no vector."""

    def __init__(
        self,
        listed: Sequence[str],
        idf: NDArray[np.floating],
        rows: NDArray[np.integer],
        vectors: NDArray[np.int8],
        network: PassageNetwork | None = None,
    ) -> None:
        """`rows` index the `vectors` for each listed term. The last, row -1, is zero."""
        self.vectors, self.network = vectors, network
        self._listed = {term: at for at, term in enumerate(listed)}
        self._idf = np.append(idf, idf.max()).astype(np.float32)
        self._rows = np.append(rows, -1)
        self._id = lru_cache(maxsize=300_000)(self._find_id)
        self.name = lru_cache(maxsize=100_000)(self._find_name)

    def __len__(self) -> int:
        return len(self._listed)

    @property
    def terms(self) -> list[str]:
        return list(self._listed)

    def rows(self, ids: Ids) -> Ids:
        """In a table with a row for each listed term, and one more for all the rest."""
        return np.minimum(ids, len(self))

    def ids(self, found: Iterable[str]) -> Ids:
        return np.fromiter(map(self._id, found), np.int64)

    def idf(self, ids: Ids) -> Floats:
        return self._idf.take(ids, mode="clip")

    def meaning(self, ids: Ids, weights: Floats) -> Floats:
        """The weighted mean of the terms' vectors, of length 1; or zeros."""
        return unit(weights @ self.vectors[self._rows.take(ids, mode="clip")].astype(np.float32))

    def read(self, passage: Passage) -> Reading:
        """Models of format 1 have no network, and none of their features asks for it."""
        if not self.network:
            return Reading(np.zeros(1, np.float32), 0.0)
        rows = [self.rows(self.ids(part)) for part in passage]
        return self.network.read(passage, rows, self.vectors)

    def _find_id(self, term: str) -> int:
        known = self._listed.get(term)
        return len(self._listed) + zlib.crc32(term.encode()) if known is None else known

    def _find_name(self, name: str) -> NameEntry:
        words = terms(name)
        idf = float(self.idf(self.ids(words)).max(initial=0))
        return NameEntry(zlib.crc32(" ".join(words).encode()), idf, frozenset(words))

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {
            "terms": np.frombuffer("\n".join(self._listed).encode(), np.uint8),
            "idf": self._idf[:-1].astype(np.float16),
            "rows": self._rows[:-1].astype(np.int32),
            "vectors": self.vectors,
        }
        arrays |= self.network.arrays() if self.network else {}
        np.savez_compressed(path, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Vocabulary":
        with np.load(path) as arrays:
            listed = arrays["terms"].tobytes().decode().split("\n")
            network = PassageNetwork.of(arrays) if "term_weights" in arrays else None
            return cls(listed, arrays["idf"], arrays["rows"], arrays["vectors"], network)
