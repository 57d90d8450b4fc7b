"""Choosing the next moves of a transition system, with spaCy's weights.

spaCy spends half of its time asking whether each of a hundred labelled moves is allowed. Here that
is asked once for each of five kinds of move, and many states are scored as one matrix.
"""

import numpy as np
from numpy.typing import NDArray
from spacy.pipeline.transition_parser import Parser

from bywhom.language.parser.encoder import Linear, Matrix, layers_named, weights

Numbers = NDArray[np.intp]
NO_TOKEN = -1


class Moves:
    def __init__(self, component: Parser) -> None:
        names = [component.moves.get_class_name(n) for n in range(component.moves.n_moves)]
        self.kinds = [name.partition("-")[0] for name in names]
        self.labels = [name.partition("-")[2] for name in names]
        tok2vec, lower, upper = map(component.model.get_ref, ("tok2vec", "lower", "upper"))
        [narrow] = layers_named(tok2vec, "linear")
        self._narrow = Linear.of(narrow)
        # The two pieces of each maxout unit are put in two halves.
        self._roles = weights(lower, "W").transpose(0, 3, 2, 1)
        self._roles = self._roles.reshape(*self._roles.shape[:2], -1)
        self._absent = weights(lower, "pad")[0].transpose(0, 2, 1).reshape(len(self._roles), -1)
        self._role_numbers = np.arange(len(self._roles))[:, None]
        self._hidden_bias = weights(lower, "b").T.ravel()
        self._output = Linear.of(upper)
        # "U-" only serves tokens that a caller has ruled out.
        unused = [n for n, name in enumerate(names) if name == "U-"]
        self._output.bias[[*unused, *component.model.attrs["unseen_classes"]]] = -np.inf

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
