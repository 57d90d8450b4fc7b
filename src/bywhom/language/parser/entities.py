"""Named entities: a token Begins one, is Inside one, is its Last, is a Unit alone, or is Outside.

A move outside an entity depends on its token alone. So every token is asked at once whether it
would begin one, and all that would are followed to their ends together.
"""

import numpy as np

from bywhom.language.parser.encoder import Matrix
from bywhom.language.parser.moves import NO_TOKEN, Moves


class EntityFinder:
    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._kinds = np.array(moves.kinds)
        # Both go by whether the token ends its sentence; the second first by the opening move.
        self._outside = np.array([moves.only("BUO"), moves.only("UO")])
        self._within = np.array([[moves.only("IL", x), moves.only("L", x)] for x in moves.labels])

    def __call__(self, encoded: Matrix, bounds: list[int]) -> list[tuple[int, int, str]]:
        """The start, stop and label of each entity. None crosses a bound."""
        moves, by_role = self._moves, self._moves.by_role(encoded)
        tokens, nothing = np.arange(len(encoded)), np.full(len(encoded), NO_TOKEN)
        final = np.isin(tokens + 1, bounds).astype(np.intp)
        opening = moves.best(by_role, np.array([tokens, nothing, nothing]), self._outside[final])
        lasts = tokens.copy()
        unended = tokens[self._kinds[opening] == "B"]
        while len(unended):
            at = lasts[unended] = lasts[unended] + 1
            allowed = self._within[opening[unended], final[at]]
            chosen = moves.best(by_role, np.array([at, unended, at - 1]), allowed)
            unended = unended[self._kinds[chosen] == "I"]
        found, stop = [], 0
        for start in tokens[self._kinds[opening] != "O"].tolist():
            if start >= stop:
                stop = int(lasts[start]) + 1
                found.append((start, stop, moves.labels[opening[start]]))
        return found
