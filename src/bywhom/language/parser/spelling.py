"""What spaCy's networks see of a word: hashes of its spelling, and the row of its vector."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

import mmh3
import numpy as np
from numpy.typing import NDArray

from bywhom.language.spacy_model import FORMS_REMEMBERED
from bywhom.language.vectors import VectorRows

_FIRST_SEED = 8
_LONG = 100
_LONG_RUN = re.compile(r"((.)\2{3})\2+")
_MULTIPLIER, _SHIFT, _BITS = 0xC6A4A7935BD1E995, 47, 2**64 - 1

Word = tuple[str, bool]  # with whether a space follows


class Spellings(NamedTuple):
    hashes: NDArray[np.uint32]  # word, feature, one of four rows in the feature's table
    vector_rows: NDArray[np.int32]


class Speller:
    def __init__(self, rules: dict[str, Any]) -> None:
        self._symbols: dict[str, int] = rules["symbols"]  # these are numbered, and not hashed
        self._norms: dict[int, str] = dict(rules["norms"])  # by the word's number
        self._vector_rows = VectorRows()
        self._spell = lru_cache(FORMS_REMEMBERED)(self._spelling)

    def __call__(self, words: list[Word]) -> Spellings:
        hashes, rows = zip(*(self._spell(*word) for word in words), strict=True)
        joined = np.frombuffer(b"".join(hashes), "<u4")
        return Spellings(joined.reshape(len(words), -1, 4), np.array(rows, np.int32))

    def _spelling(self, word: str, spaced: bool) -> tuple[bytes, int]:
        norm = self._norms.get(self._number(word), word.lower())
        is_space = False
        features = [*map(self._number, (norm, word[0], word[-3:], _shape(word))), spaced, is_space]
        hashes = (
            mmh3.hash_bytes(feature.to_bytes(8, "little"), seed)
            for seed, feature in enumerate(features, _FIRST_SEED)
        )
        return b"".join(hashes), self._vector_rows.find(word)

    def _number(self, string: str) -> int:
        return self._symbols[string] if string in self._symbols else _murmur_64a(string.encode())


def _shape(word: str) -> str:
    """Xxxxx for "Vellmouth", and d.dd for "2.50"."""
    if len(word) >= _LONG:
        return "LONG"
    kinds = (
        ("X" if c.isupper() else "x") if c.isalpha() else "d" if c.isdigit() else c for c in word
    )
    return _LONG_RUN.sub(r"\1", "".join(kinds))


def _murmur_64a(data: bytes) -> int:
    """MurmurHash64A with the seed 1. mmh3 has only the later MurmurHash3."""
    state = 1 ^ (len(data) * _MULTIPLIER & _BITS)
    for at in range(0, len(data), 8):
        block = int.from_bytes(data[at : at + 8], "little")
        if at + 8 <= len(data):
            block = block * _MULTIPLIER & _BITS
            block = (block ^ block >> _SHIFT) * _MULTIPLIER & _BITS
        state = (state ^ block) * _MULTIPLIER & _BITS
    state = (state ^ state >> _SHIFT) * _MULTIPLIER & _BITS
    return state ^ state >> _SHIFT
