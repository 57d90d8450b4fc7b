"""Boosted trees that pick one of several candidates, or none of them.

Each candidate gets a score, "none" scores 0, and a softmax turns the scores into probabilities.
A label need not name one right answer: it says how well each option fits what is known.
"""

import gzip
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bywhom.learn.boosting import lightgbm

Floats = NDArray[np.float64]
Rows = NDArray[np.float32]

_DEFAULTS = {
    "verbosity": -1,
    "deterministic": True,
    "force_col_wise": True,
    "feature_pre_filter": False,  # or a tiny corpus is left with no features at all
    "seed": 0,
    "metric": "None",
}
_PATIENCE = 40  # rounds without a better fit on the held-out choices


@dataclass(frozen=True)
class Choices:
    """Training examples. A fit is 1 for a right option, 0 for a wrong one, between if unknown."""

    rows: Rows  # one for each candidate
    choice_of: NDArray[np.intp]  # for each row, the choice that it is a candidate in
    fit: Floats  # for each row
    none_fit: Floats  # for each choice
    weight: Floats  # for each choice

    @classmethod
    def joined(cls, parts: list["Choices"]) -> "Choices":
        firsts = np.cumsum([0, *(len(part.weight) for part in parts)])
        return cls(
            np.concatenate([part.rows for part in parts]),
            np.concatenate([part.choice_of + at for part, at in zip(parts, firsts, strict=False)]),
            np.concatenate([part.fit for part in parts]),
            np.concatenate([part.none_fit for part in parts]),
            np.concatenate([part.weight for part in parts]),
        )

    def likelihoods(self, shares: Floats) -> Floats:
        """For each choice, the probability that went to options that fit."""
        size = len(self.weight)
        none = np.maximum(1 - np.bincount(self.choice_of, shares, size), 0)
        return np.bincount(self.choice_of, shares * self.fit, size) + none * self.none_fit + 1e-12

    def loss(self, scores: Floats) -> float:
        likelihoods = self.likelihoods(softmax(scores, self.choice_of))
        return float(np.average(-np.log(likelihoods), weights=self.weight))

    def gradients(self, scores: Floats, _: object) -> tuple[Floats, Floats]:
        shares = softmax(scores, self.choice_of)
        wanted = shares * self.fit / self.likelihoods(shares)[self.choice_of]
        weights = self.weight[self.choice_of]
        return weights * (shares - wanted), weights * np.maximum(shares * (1 - shares), 1e-4)


def softmax(scores: Floats, choice_of: NDArray[np.intp]) -> Floats:
    """Each candidate's probability. What a choice's candidates leave over belongs to "none"."""
    odds = np.exp(np.clip(scores, -30, 30))
    return odds / (1 + np.bincount(choice_of, odds))[choice_of]


class Chooser:
    def __init__(self, booster: lightgbm.Booster) -> None:
        self._booster = booster

    @classmethod
    def fit(
        cls,
        choices: Choices,
        rounds: int,
        settings: Mapping[str, Any],
        held_out: Choices | None = None,
    ) -> "Chooser":
        """`settings` are LightGBM's. With `held_out`, it stops once the fit there stalls."""
        params = {**_DEFAULTS, **settings, "objective": choices.gradients}
        categories = params.pop("categorical_feature", [])
        data = lightgbm.Dataset(choices.rows, choices.fit, categorical_feature=categories)
        if held_out is None:
            return cls(lightgbm.train(params, data, rounds))
        booster = lightgbm.train(
            params,
            data,
            rounds,
            valid_sets=[
                lightgbm.Dataset(
                    held_out.rows, held_out.fit, reference=data, categorical_feature=categories
                )
            ],
            feval=lambda scores, _: ("loss", held_out.loss(scores), False),
            callbacks=[lightgbm.early_stopping(_PATIENCE, verbose=False)],
        )
        return cls(booster)

    def scores(self, rows: Rows) -> Floats:
        if not len(rows):
            return np.zeros(0)
        return np.asarray(self._booster.predict(rows, raw_score=True, num_threads=1))

    def save(self, path: Path) -> None:
        text = self._booster.model_to_string()
        path.write_bytes(gzip.compress(text.encode(), mtime=0))

    @classmethod
    def load(cls, path: Path) -> "Chooser":
        try:
            text = gzip.decompress(path.read_bytes()).decode()
            return cls(lightgbm.Booster(model_str=text))
        except (lightgbm.basic.LightGBMError, zlib.error) as error:
            raise ValueError(f"{path.name}: {error}") from error
