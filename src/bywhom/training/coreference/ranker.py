"""Fitting the default learner: one set of boosted trees for each kind of anaphor."""

import logging
from collections.abc import Sequence

from bywhom.analyse.coreference.antecedent_features import CATEGORICAL, FEATURES
from bywhom.analyse.coreference.antecedents import PARTS
from bywhom.analyse.coreference.ranking import Ranker
from bywhom.errors import InputError
from bywhom.learn.trees import Choices, Chooser
from bywhom.training.coreference.examples import Examples

log = logging.getLogger(__name__)

_ROUNDS = {"nouns": 150, "things": 150, "persons": 300}
_SETTINGS = {
    "learning_rate": 0.08,
    "num_leaves": 24,
    "min_sum_hessian_in_leaf": 1.0,
    "lambda_l2": 10.0,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "max_delta_step": 2.0,
    "cat_smooth": 30,
    "max_cat_threshold": 8,
}


def fit_ranker(train: Sequence[Examples], dev: Sequence[Examples] = ()) -> Ranker:
    """A part with no examples is left out, and its anaphors then stay by themselves."""
    choosers = {}
    for part in PARTS:
        choices = Choices.joined([examples[part] for examples in train])
        if not len(choices.weight):
            continue
        log.info("Learning from %s anaphors (%s)", f"{len(choices.weight):,}", part)
        held_out = Choices.joined([examples[part] for examples in dev]) if dev else None
        categories = [at for at, name in enumerate(FEATURES[part]) if name in CATEGORICAL]
        choosers[part] = Chooser.fit(
            choices,
            _ROUNDS[part],
            {**_SETTINGS, "categorical_feature": categories},
            held_out if held_out and len(held_out.weight) else None,
        )
    if not choosers:
        raise InputError(
            "The corpus labels no pronoun or noun that could refer back to something, so there is "
            "nothing to learn. Label such mentions too, and not only names."
        )
    return Ranker(choosers, {part: FEATURES[part] for part in choosers})
