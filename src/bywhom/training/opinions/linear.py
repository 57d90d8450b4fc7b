"""Fitting the two frozen linear models: the screen, and the model of syntax."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from bywhom.analyse.opinions.candidates import find_candidates
from bywhom.analyse.opinions.encoder import SIGNS, read, signs
from bywhom.analyse.opinions.passages import Passage
from bywhom.analyse.opinions.syntax import SLOTS, slots
from bywhom.training.opinions.examples import CLASSES, Answer

_LIKELY = 0.5
_PEOPLE_WEIGHT = 4.0  # a stance between named people is the worst thing to miss
_DOUBTFUL_WEIGHT = 0.3


def fit_screen(passages: Iterable[Passage]) -> NDArray[np.float16]:
    """It learns to foresee where the encoder will find nothing."""
    rows, labels, weights = [], [], []
    for passage in passages:
        likely = [c for c in find_candidates(passage, read(passage)) if c.stated >= _LIKELY]
        rows.append(signs(passage))
        labels.append(bool(likely))
        weights.append(_PEOPLE_WEIGHT if any(c.is_between_people for c in likely) else 1.0)
    learner = LogisticRegression(C=0.1, fit_intercept=False, solver="liblinear", random_state=0)
    return np.array(learner.fit(_table(rows, SIGNS), labels, weights).coef_[0], np.float16)


def fit_syntax(examples: Iterable[tuple[Passage, Answer]]) -> NDArray[np.float16]:
    """Of an answer's pairs it learns from the closest, preferring a name or a pronoun."""
    rows, labels, weights = [], [], []
    for passage, answer in examples:
        if not answer.is_misleading:
            pairs = (passage.pairs[index] for index in answer.pairs)
            closest = min(pairs, key=lambda pair: (pair.target.form == "nominal", len(pair.link)))
            rows.append(slots(passage, closest))
            labels.append(CLASSES.index(answer.polarity))
            weights.append(1.0 if answer.sure else _DOUBTFUL_WEIGHT)
    learner = LogisticRegression(C=0.3, fit_intercept=False, max_iter=80)
    return np.array(learner.fit(_table(rows, SLOTS), labels, weights).coef_.T, np.float16)


def _table(rows: Sequence[Sequence[int]], width: int) -> csr_array:
    """Ones in the columns that each row lists."""
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    ends = np.fromiter(accumulate(map(len, rows), initial=0), np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, ends), (len(rows), width))
