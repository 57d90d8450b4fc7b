"""The stance encoder, and the screen that spares it most sentences. Both are frozen."""

from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.opinions.lexicon import LISTED
from bywhom.analyse.opinions.passages import Passage
from bywhom.language.onnx import session
from bywhom.language.pieces import pieces_of
from bywhom.language.wordlists import DATA

WEIGHTS = DATA / "stances" / "encoder.onnx"
SCREEN = DATA / "stances" / "screen.npy"
SUMMARY = 32  # numbers

_FIRST_PIECE = 4 + len(LISTED)  # the screen's weights before this one are not for word pieces
SIGNS = _FIRST_PIECE + 30_522  # the size of the vocabulary
_LEAST_ODDS = -1.5


class Reading(NamedTuple):
    """A row for each of a passage's pairs. Log odds are for, then against, each over neither."""

    stated: NDArray[np.float32]
    implied: NDArray[np.float32]  # by a wider standard, in which a deed can show an opinion
    summaries: NDArray[np.float32]


def read(passage: Passage) -> Reading:
    batch = {name: array[None] for name, array in passage.inputs().items()}
    odds, summaries = session(WEIGHTS).run(None, batch)
    return Reading(odds[0, :, :2], odds[0, :, 2:], summaries[0])


def is_worth_reading(passage: Passage) -> bool:
    return bool(_screen()[signs(passage)].sum() >= _LEAST_ODDS)


def signs(passage: Passage) -> list[int]:
    """Which of the screen's weights apply. The first is its bias."""
    has_name = any(party.sort in ("person", "name") for party in passage.holders)
    facts = [True, passage.has_two_people, bool(passage.speaker), has_name]
    facts += [group in passage.classes for group in LISTED]
    pieces = sorted(set(chain.from_iterable(map(pieces_of, passage.words))))
    return [at for at, holds in enumerate(facts) if holds] + [_FIRST_PIECE + p for p in pieces]


@cache
def _screen() -> NDArray[np.float32]:
    return np.load(SCREEN).astype(np.float32)
