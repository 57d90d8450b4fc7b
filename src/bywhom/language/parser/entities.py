"""Named entities: a token begins one, is inside one, is its last, is one alone, or is outside."""

import numpy as np
from spacy.pipeline.transition_parser import Parser

from bywhom.language.parser.encoder import Matrix
from bywhom.language.parser.moves import NO_TOKEN, Moves, Numbers, Scores, best_move
from bywhom.learn.compiling import compiled

_BEGIN, _INSIDE, _LAST, _UNIT, _OUTSIDE = range(5)


class EntityFinder:
    def __init__(self, component: Parser) -> None:
        self._moves = Moves(component, "BILUO")

    def __call__(self, encoded: Matrix, bounds: list[int]) -> list[tuple[int, int, str]]:
        """The start, stop and label of each entity. None crosses a bound."""
        found = _entities(self._moves.score(encoded), np.array(bounds))
        return [(start, stop, self._moves.labels[label]) for start, stop, label in found]


@compiled
def _entities(scores: Scores, bounds: Numbers) -> list[tuple[int, int, int]]:
    found = []
    start, label = NO_TOKEN, -1
    for sentence in range(len(bounds) - 1):
        stop = bounds[sentence + 1]
        for token in range(bounds[sentence], stop):
            within, more = start != NO_TOKEN, token + 1 < stop
            state = token, start, token - 1 if within else NO_TOKEN
            allowed = more and not within, more and within, within, not within, not within
            kind, label = best_move(scores, state, allowed, label if within else -1)
            if kind in (_BEGIN, _UNIT):
                start = token
            if kind in (_LAST, _UNIT):
                found.append((start, token + 1, label))
                start = NO_TOKEN
    return found
