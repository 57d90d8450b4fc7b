"""What the encoder is shown of a parse: word pieces, in windows of whole sentences."""

import zlib
from bisect import bisect_left, bisect_right
from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from bywhom.language.parse import Parse
from bywhom.language.pieces import Inputs, piece_inputs, pieces_of
from bywhom.language.quotations import find_quotations, quote_depths

WINDOW = 256  # pieces, with the two that open and close it
CODES = 512  # the values that each of a word's codes can have


class Windows:
    """The vocabulary has no capitals or spaces, so each word also has codes for its shape, and for
    what the parser made of it."""

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self._pieces = list(map(pieces_of, parse.words))
        self._before = [0, *accumulate(map(len, self._pieces))]
        self._codes = _codes(parse)
        self._starts = [*(sentence.start for sentence in parse.sentences), len(parse)]

    def starting_at(self, start: int) -> range:
        """As many sentences as fit; or as many words, if sentences would leave it half empty."""
        limit = bisect_right(self._before, self._before[start] + WINDOW - 2) - 1
        stop = self._starts[bisect_right(self._starts, limit) - 1]
        is_full = stop == len(self.parse) or self.size(range(start, stop)) > WINDOW // 2
        return range(start, stop if is_full else limit)

    def lead_in(self, start: int, pieces: int) -> int:
        """The first word of the sentences before `start` that fit in so many pieces."""
        earliest = bisect_left(self._before, self._before[start] - pieces)
        sentence = self._starts[bisect_left(self._starts, earliest)]
        return sentence if sentence < start else earliest

    def size(self, words: range) -> int:
        return self._before[words.stop] - self._before[words.start]

    def inputs(self, words: range) -> Inputs:
        own = slice(words.start, words.stop)
        return piece_inputs(self._pieces[own]) | {
            "codes": self._codes[own],
            "context": self.parse.context[own],
        }


def _codes(parse: Parse) -> NDArray[np.int64]:
    depths = quote_depths(parse, find_quotations(parse))
    paragraphs = {paragraph.start for paragraph in parse.paragraphs}
    rows = [
        (
            1 + 5 * (2 if at in paragraphs else start > parse.ends[at - 1]) + _case(word),
            1 + min(depths[at], 2),
            _code(parse.tags[at]),
            _code(parse.deps[at]),
        )
        for at, (word, start) in enumerate(zip(parse.words, parse.starts, strict=True))
    ]
    return np.array(rows, np.int64).reshape(-1, 4)


def _case(word: str) -> int:
    return next((at for at, fits in enumerate(_CASES) if fits(word)), len(_CASES))


_CASES = (str.islower, str.istitle, str.isupper, str.isalpha)


@cache
def _code(label: str) -> int:
    return zlib.crc32(label.encode()) % CODES
