"""Fitting the trees for cues, sources and content."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

import numpy as np

from bywhom.errors import InputError
from bywhom.learn.boosting import lightgbm
from bywhom.learn.scorer import Scorer, as_table
from bywhom.training.statements.examples import Example

_ROWS_AT_ONCE = 20_000
_LEAST_WORD_COUNT = 25


def fit_scorer(examples: Iterable[Example], rounds: int, leaves: int = 40) -> Scorer:
    """Answers may be anywhere from 0 to 1."""
    remaining = iter(examples)
    numbers: dict[str, dict[str, int]] = {}
    blocks, answers = [], []
    while block := list(islice(remaining, _ROWS_AT_ONCE)):
        rows = [row for row, _ in block]
        names = list(rows[0])
        for name in (name for name in names if isinstance(rows[0][name], str)):
            known = numbers.setdefault(name, {})
            for row in rows:
                known.setdefault(str(row[name]), len(known))
        blocks.append(as_table(rows, names, numbers))
        answers += [answer for _, answer in block]
    if not blocks:
        raise InputError(
            "The labelled statements are too few to learn from, or their content is not in the "
            "sentence of their cue. Label more, or add a corpus such as PolNeAR."
        )
    table = np.vstack(blocks)
    small = len(table) < 5000
    codes = {}
    for name, known in numbers.items():
        column = table[:, names.index(name)].astype(int)
        codes[name] = _common_words(list(known), column, 2 if small else _LEAST_WORD_COUNT)
        table[:, names.index(name)] = np.array([codes[name].get(w, 0) for w in known])[column]
    settings = {
        "objective": "cross_entropy",
        "learning_rate": 0.08,
        "num_leaves": leaves,
        "min_data_in_leaf": 2 if small else 30,
        "feature_fraction": 0.4,
        "lambda_l2": 1 if small else 10,
        "max_bin": 63,
        "cat_smooth": 30,
        "cat_l2": 30,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    words = [names.index(name) for name in codes]
    data = lightgbm.Dataset(table, np.array(answers, float), categorical_feature=words)
    return Scorer(names, codes, lightgbm.train(settings, data, rounds))


def _common_words(words: list[str], column: np.ndarray, least: int) -> dict[str, int]:
    counts = Counter(column.tolist()).most_common(250)
    return {words[number]: code for code, (number, n) in enumerate(counts, 1) if n >= least}
