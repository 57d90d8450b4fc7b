"""Words as the word pieces that the encoders read: BERT's, without case or accents.

The library `tokenizers` gives the same, but brings a hub client and 40 MB with it.
"""

import re
import string
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bywhom.language.wordlists import DATA, WORDS_REMEMBERED

MOST_PIECES = 6  # of one word

_OPENING, _CLOSING, _UNKNOWN = 101, 102, 100  # BERT's [CLS], [SEP] and [UNK]
_IDEOGRAPH = re.compile("[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f]")
_LONGEST = 100  # characters of a word that is split

Inputs = dict[str, NDArray[Any]]


@lru_cache(WORDS_REMEMBERED)
def pieces_of(word: str) -> tuple[int, ...]:
    """Only the empty string has none."""
    parts = "".join(map(_spaced, unicodedata.normalize("NFD", word))).split()
    pieces = [piece for part in parts[:MOST_PIECES] for piece in _split(part)][:MOST_PIECES]
    return tuple(pieces or [_UNKNOWN] * bool(word))


def piece_inputs(words: Sequence[Sequence[int]]) -> Inputs:
    """Both ways between pieces and words. The words count from 1, and 0 is the opening piece."""
    sizes = list(map(len, words))
    return {
        "pieces": np.array([_OPENING, *chain.from_iterable(words), _CLOSING], np.int64),
        "owners": np.repeat(np.array([*range(len(words) + 1), 0], np.int64), [1, *sizes, 1]),
        "firsts": np.array([0, *accumulate(sizes[:-1], initial=1)], np.int64),
    }


def _spaced(character: str) -> str:
    kind = unicodedata.category(character)
    if kind[0] == "P" or character in string.punctuation or _IDEOGRAPH.match(character):
        return f" {character} "
    return "" if kind in ("Mn", "Cc", "Cf", "Co") or character == "\ufffd" else character.lower()


def _split(part: str) -> list[int]:
    """The longest piece each time. The vocabulary marks those that go on a word with ##."""
    pieces: list[int] = []
    while part:
        mark = "##" if pieces else ""
        sizes = range(len(part) if len(part) <= _LONGEST else 0, 0, -1)
        if not (size := next((size for size in sizes if mark + part[:size] in _vocabulary()), 0)):
            return [_UNKNOWN]
        pieces.append(_vocabulary()[mark + part[:size]])
        part = part[size:]
    return pieces


@cache
def _vocabulary() -> dict[str, int]:
    lines = (DATA / "encoder" / "vocabulary.txt").read_text(encoding="utf-8").splitlines()
    return {piece: at for at, piece in enumerate(lines)}
