"""What the encoder makes of each word of an article."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from bywhom.records import EntityKind

Mark = Literal["cue", "source", "content", "voiced"]
Pointer = Literal["cue", "source", "speaker", "organisation", "party"]

# Whether a word heads a cue, heads a source, is in content, or is in a sentence in which a named
# person speaks.
MARKS: tuple[Mark, ...] = get_args(Mark)
# Content points to the head of its cue. Content and cues point to the head of their source. The
# words of a sentence point to its speaker's name, and that to their organisation and their party.
POINTERS: tuple[Pointer, ...] = get_args(Pointer)
# A word is outside any name (0), or opens (1 + 2k) or continues (2 + 2k) a name of the kth kind.
NAME_KINDS: tuple[EntityKind, ...] = get_args(EntityKind)
LIKELIEST = 4  # targets are kept for each pointer


@dataclass(frozen=True, eq=False)
class Encoding:
    """Probabilities, with one row for each of the parse's tokens."""

    names: NDArray[np.float32]
    marks: NDArray[np.float32]  # a column for each of `MARKS`
    capacities: NDArray[np.float32]  # on a speaker's name: a column for each of `ROLES`
    targets: NDArray[np.int32]  # by pointer: the likeliest tokens, with -1 for none in sight
    chances: NDArray[np.float32]  # of those

    def mark(self, mark: Mark) -> NDArray[np.float32]:
        return self.marks[:, MARKS.index(mark)]

    def pointer(self, pointer: Pointer) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        at = POINTERS.index(pointer)
        return self.targets[:, at], self.chances[:, at]

    def pointed(self, pointer: Pointer, tokens: range | list[int]) -> dict[int, float]:
        """Where the tokens point, on average, in the order of the targets."""
        rows = slice(tokens.start, tokens.stop) if isinstance(tokens, range) else tokens
        at, totals = POINTERS.index(pointer), dict[int, float]()
        targets, chances = self.targets[rows, at].ravel(), self.chances[rows, at].ravel()
        for target, chance in zip(targets.tolist(), chances.tolist(), strict=True):
            totals[target] = totals.get(target, 0.0) + chance
        return {target: totals[target] / len(tokens) for target in sorted(totals)}
