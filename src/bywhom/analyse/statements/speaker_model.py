"""Boosted trees that pick a statement's speaker from its candidates, or nobody."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from bywhom.analyse.statements.speaker_features import Evidence
from bywhom.learn.trees import Chooser, Rows, softmax


@dataclass(frozen=True)
class SpeakerModel:
    names: Sequence[str]
    trees: Chooser
    scaling: tuple[float, float] = (1.0, 0.0)  # a slope and a shift for the log odds

    def choose(
        self, statements: Iterable[tuple[int, Mapping[int, Evidence]]]
    ) -> dict[int, tuple[int, float]]:
        """For each numbered statement that has candidates, the likeliest one and their chance."""
        options, blocks = [], [table([], self.names)]
        for index, candidates in statements:
            options += [(index, chain) for chain in candidates]
            blocks.append(table(candidates.values(), self.names))
        scores = self.trees.scores(np.vstack(blocks))
        shares = softmax(scores, np.array([index for index, _ in options], np.intp))
        slope, shift = self.scaling
        chances = expit(slope * logit(shares) + shift).tolist()
        ranked = sorted(zip(chances, options, strict=True))
        return {index: (chain, chance) for chance, (index, chain) in ranked}


def table(rows: Iterable[Evidence], names: Sequence[str]) -> Rows:
    return np.array([[row[name] for name in names] for row in rows], np.float32).reshape(
        -1, len(names)
    )
