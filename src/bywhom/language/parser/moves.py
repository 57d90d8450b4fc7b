"""Choosing the next moves of a transition system, with spaCy's weights.

spaCy spends half of its time asking whether each of a hundred labelled moves is allowed. Here that
is asked once for each of five kinds of move, and many states are scored as one matrix.
"""

import numpy as np
from numpy.typing import NDArray

from bywhom.language.parser.encoder import Linear, Matrix, Weights

Numbers = NDArray[np.intp]
NO_TOKEN = -1


class Moves:
    def __init__(self, weights: Weights, name: str, moves: list[str]) -> None:
        self.kinds = [move.partition("-")[0] for move in moves]
        self.labels = [move.partition("-")[2] for move in moves]
        self._narrow = Linear(weights, f"{name}.narrow")
        # The two pieces of each hidden unit are in two halves.
        self._roles, self._absent = weights[f"{name}.roles"], weights[f"{name}.absent"]
        self._role_numbers = np.arange(len(self._roles))[:, None]
        self._hidden_bias = weights[f"{name}.bias"]
        self._output = Linear(weights, f"{name}.output")

    def only(self, kinds: str, label: str | None = None) -> Matrix:
        """What to add to the scores so that only these kinds of move, with this label, can win."""
        allowed = [
            kind in kinds and label in (None, its_label)
            for kind, its_label in zip(self.kinds, self.labels, strict=True)
        ]
        return np.where(allowed, self._output.bias, -np.inf)

    def by_role(self, encoded: Matrix) -> Matrix:
        """What each token adds to each hidden unit: role, token, unit. NO_TOKEN comes last."""
        roles, units = self._absent.shape
        added = np.empty((roles, len(encoded) + 1, units), np.float32)
        np.matmul(self._narrow(encoded), self._roles, out=added[:, :-1])
        added[:, -1] = self._absent
        added[0] += self._hidden_bias
        return added

    def best(self, by_role: Matrix, states: Numbers, allowed: Matrix) -> Numbers:
        """The move for each state: a column of the tokens in each role. `allowed` is of `only`."""
        pieces = np.add.reduce(by_role[self._role_numbers, states])
        units = len(self._output.matrix)
        scores = np.maximum(pieces[:, :units], pieces[:, units:]).dot(self._output.matrix)
        scores += allowed
        return scores.argmax(1)
