"""The word lists under data/words: one entry a line, and `#` starts a comment."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"
# By each cache of facts about words. A few hundred articles fill it, so memory soon stops growing.
WORDS_REMEMBERED = 16_000


def _entries(name: str) -> list[str]:
    lines = (DATA / "words" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [entry for line in lines if (entry := line.partition("#")[0].strip())]


@cache
def word_set(name: str) -> frozenset[str]:
    """A list whose entries stand one to a line or are separated by commas."""
    return frozenset(w.strip() for entry in _entries(name) for w in entry.split(",") if w.strip())


@cache
def word_groups(name: str) -> dict[str, tuple[str, ...]]:
    """A list of `key: word, word` lines. A key may have several lines."""
    groups: dict[str, tuple[str, ...]] = {}
    for entry in _entries(name):
        key, _, words = (part.strip() for part in entry.partition(":"))
        groups[key] = groups.get(key, ()) + tuple(w.strip() for w in words.split(",") if w.strip())
    return groups


@cache
def group_of(name: str) -> dict[str, str]:
    """The key that each word of such a list stands under."""
    return {word: key for key, words in word_groups(name).items() for word in words}
