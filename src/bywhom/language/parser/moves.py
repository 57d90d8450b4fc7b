"""Choosing the next move of a transition system, with spaCy's weights.

spaCy spends half of its time asking whether each of a hundred labelled moves is allowed. Here that
is asked once for each of five kinds of move.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.pipeline.transition_parser import Parser

from bywhom.language.parser.encoder import Linear, Matrix, layers_named, weights
from bywhom.learn.compiling import compiled

Numbers = NDArray[np.int64]
NO_TOKEN = -1


class Scores(NamedTuple):
    """All that `best_move` needs for one batch of tokens."""

    by_role: Matrix  # token, role in the state, hidden unit; the last token stands for NO_TOKEN
    hidden_bias: Matrix
    output: Matrix
    output_bias: Matrix
    kinds: Numbers
    labels: Numbers


class Moves:
    def __init__(self, component: Parser, kinds: str) -> None:
        """`kinds` has the letters that spaCy's names of moves begin with."""
        names = [component.moves.get_class_name(n) for n in range(component.moves.n_moves)]
        named = [name.partition("-") for name in names]
        self.labels = sorted({label for _, _, label in named})
        self._kinds = np.array([kinds.index(kind) for kind, _, _ in named], np.int64)
        self._labels = np.array([self.labels.index(label) for _, _, label in named], np.int64)
        tok2vec, lower, upper = map(component.model.get_ref, ("tok2vec", "lower", "upper"))
        [narrow] = layers_named(tok2vec, "linear")
        self._narrow = Linear.of(narrow)
        # The two pieces of each maxout unit are put in two halves.
        roles = weights(lower, "W").transpose(3, 0, 2, 1)
        self._roles = roles.reshape(len(roles), -1)
        self._absent = weights(lower, "pad")[0].transpose(0, 2, 1).reshape(roles.shape[1], -1)
        self._hidden_bias = weights(lower, "b").T.ravel()
        self._output = Linear.of(upper)
        # "U-" only serves tokens that a caller has ruled out.
        unused = [n for n, name in enumerate(names) if name == "U-"]
        self._output.bias[[*unused, *component.model.attrs["unseen_classes"]]] = -np.inf

    def score(self, encoded: Matrix) -> Scores:
        by_role = np.empty((len(encoded) + 1, *self._absent.shape), np.float32)
        np.matmul(self._narrow(encoded), self._roles, out=by_role[:-1].reshape(len(encoded), -1))
        by_role[-1] = self._absent
        output = self._output
        return Scores(
            by_role, self._hidden_bias, output.matrix, output.bias, self._kinds, self._labels
        )


@compiled
def best_move(
    scores: Scores, state: tuple[int, ...], allowed: tuple[bool, ...], label: int
) -> tuple[int, int]:
    """The kind and label of the best move of an allowed kind, and with `label` unless that is -1.

    `state` has the token in each role. The kind is -1 if no move is allowed.
    """
    hidden = scores.hidden_bias.copy()
    for role in range(len(state)):
        row = scores.by_role[state[role], role]
        for unit in range(len(row)):
            hidden[unit] += row[unit]
    totals = scores.output_bias.copy()
    units = len(scores.output)
    for unit in range(units):
        value, row = max(hidden[unit], hidden[units + unit]), scores.output[unit]
        for move in range(len(row)):
            totals[move] += value * row[move]
    best, highest = (-1, -1), -np.inf
    for move in range(len(totals)):
        kind, its_label = scores.kinds[move], scores.labels[move]
        if totals[move] > highest and allowed[kind] and (label < 0 or its_label == label):
            best, highest = (kind, its_label), totals[move]
    return best
