"""The words of a text, and how frequent each is in a large body of news."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from bywhom.language.names import fold
from bywhom.language.tables import pack_strings, unpack_strings
from bywhom.language.wordlists import DATA, word_set

FOLDER = DATA / "concepts"

_WORD = re.compile(r"[^\W\d_]{2,}")
_POSSESSIVE = re.compile(r"['’][sS]\b")
_FEWEST_ARTICLES = 3  # rarer words are not kept


def words_of(text: str) -> list[str]:
    """The runs of two or more letters, in lower case and without accents."""
    return _WORD.findall(fold(_POSSESSIVE.sub("", text)))


def content_words(text: str) -> frozenset[str]:
    return frozenset(words_of(text)) - word_set("stop_words")


@dataclass(frozen=True)
class WordFrequencies:
    uses: Mapping[str, int]
    articles: Mapping[str, int]
    total_uses: int
    total_articles: int

    def information(self, word: str) -> float:
        """-log of the word's term frequency."""
        return math.log(self.total_uses / self.uses.get(word, 1))

    def idf(self, word: str) -> float:
        """-log of the share of articles that hold the word."""
        return math.log(self.total_articles / self.articles.get(word, 1))

    @classmethod
    def count(cls, texts: Iterable[str]) -> "WordFrequencies":
        uses: Counter[str] = Counter()
        articles: Counter[str] = Counter()
        total = 0
        for words in map(words_of, texts):
            uses.update(words)
            articles.update(set(words))
            total += 1
        kept = sorted(word for word, count in articles.items() if count >= _FEWEST_ARTICLES)
        return cls({w: uses[w] for w in kept}, {w: articles[w] for w in kept}, uses.total(), total)

    def save(self, folder: Path) -> None:
        np.savez_compressed(
            folder / "words.npz",
            words=pack_strings(self.uses),
            uses=np.array(list(self.uses.values()), np.int32),
            articles=np.array([self.articles[word] for word in self.uses], np.int32),
            totals=[self.total_uses, self.total_articles],
        )

    @classmethod
    def load(cls, folder: Path) -> "WordFrequencies":
        with np.load(folder / "words.npz") as arrays:
            words = unpack_strings(arrays["words"])
            uses, articles = (
                dict(zip(words, arrays[key].tolist(), strict=True)) for key in ("uses", "articles")
            )
            return cls(uses, articles, *arrays["totals"].tolist())


@cache
def word_frequencies() -> WordFrequencies:
    """The shipped table."""
    return WordFrequencies.load(FOLDER)
