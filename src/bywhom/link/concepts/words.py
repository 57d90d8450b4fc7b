"""The words of a text, and how frequent each is in a large body of news."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from bywhom.language.names import fold
from bywhom.language.tables import pack_strings, unpack_strings
from bywhom.language.wordlists import DATA, word_set

FOLDER = DATA / "concepts"

_WORD = re.compile(r"[^\W\d_]{2,}")
_POSSESSIVE = re.compile(r"['’][sS]\b")
_FEWEST_USES = 4  # rarer words are not kept


def words_of(text: str) -> list[str]:
    """The runs of two or more letters, in lower case and without accents."""
    return _WORD.findall(fold(_POSSESSIVE.sub("", text)))


def content_words(text: str) -> frozenset[str]:
    return frozenset(words_of(text)) - word_set("stop_words")


@dataclass(frozen=True)
class WordFrequencies:
    uses: Mapping[str, int]
    total: int

    def information(self, word: str) -> float:
        """-log of the word's term frequency."""
        return math.log(self.total / self.uses.get(word, 1))

    @classmethod
    def count(cls, texts: Iterable[str]) -> "WordFrequencies":
        uses = Counter(chain.from_iterable(map(words_of, texts)))
        return cls({word: n for word, n in sorted(uses.items()) if n >= _FEWEST_USES}, uses.total())

    def save(self, folder: Path) -> None:
        np.savez_compressed(
            folder / "words.npz",
            words=pack_strings(self.uses),
            uses=np.array(list(self.uses.values()), np.int32),
            total=self.total,
        )

    @classmethod
    def load(cls, folder: Path) -> "WordFrequencies":
        with np.load(folder / "words.npz") as arrays:
            uses = zip(unpack_strings(arrays["words"]), arrays["uses"].tolist(), strict=True)
            return cls(dict(uses), int(arrays["total"]))


@cache
def word_frequencies() -> WordFrequencies:
    """The shipped table."""
    return WordFrequencies.load(FOLDER)
