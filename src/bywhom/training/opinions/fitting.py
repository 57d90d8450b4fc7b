"""Fitting the small model that judges the encoder's candidates."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import expit

from bywhom.analyse.opinions.candidates import FEATURES, NAMED_FEATURES, feature_rows
from bywhom.analyse.opinions.model import screened_candidates
from bywhom.learn.maxent import MaxEnt
from bywhom.training.corpora.labelled import Labelled
from bywhom.training.opinions.examples import answers, passages_of

LEAST_EXAMPLES = 20  # right ones, and as many wrong ones

_WIDTH = 0.5
_ENOUGH_FOR_SUMMARIES = 3000


@dataclass
class Rows:
    features: list[NDArray[np.float64]] = field(default_factory=list)
    labels: list[bool] = field(default_factory=list)

    @property
    def right(self) -> int:
        return sum(self.labels)

    @property
    def wrong(self) -> int:
        return len(self.labels) - self.right

    @property
    def is_enough(self) -> bool:
        return min(self.right, self.wrong) >= LEAST_EXAMPLES


def collect_rows(documents: Iterable[Labelled]) -> dict[str, Rows]:
    """For each part of the model, the candidates that the labels surely confirm or refute."""
    rows = {"people": Rows(), "others": Rows()}
    for document in documents:
        candidates = screened_candidates(passages_of(document))
        known = {
            passage: {pair: a for a in answers(document, passage) for pair in a.pairs}
            for passage in {candidate.passage for candidate in candidates}
        }
        for candidate, features in zip(candidates, feature_rows(candidates), strict=True):
            if (answer := known[candidate.passage].get(candidate.index)) and answer.sure:
                part = rows["people" if candidate.is_between_people else "others"]
                part.features.append(features)
                part.labels.append(answer.polarity == candidate.polarity)
    return rows


def fit_part(rows: Rows, may_use_summaries: bool = True) -> MaxEnt:
    """The summaries let a large corpus teach its own standard. A small one would only overfit."""
    is_large = may_use_summaries and len(rows.labels) >= _ENOUGH_FOR_SUMMARIES
    names = FEATURES if is_large else NAMED_FEATURES
    return MaxEnt.fit(np.array(rows.features)[:, : len(names)], rows.labels, names, width=_WIDTH)


def calibrated(part: MaxEnt, held_out: Rows) -> MaxEnt:
    """Moved so that it expects as many of the held-out candidates to be right as are."""
    if not held_out.is_enough:
        return part
    odds = part.log_odds(held_out.features, FEATURES)
    shift = brentq(lambda shift: expit(odds + shift).sum() - held_out.right, -50, 50)
    return replace(part, bias=part.bias + shift)
