"""RIPPER (Cohen 1995) as a scikit-learn classifier."""

from collections.abc import Sequence
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bywhom.errors import needing_extras
from bywhom.learn.rules.conditions import Vocabulary
from bywhom.learn.rules.rows import Rows
from bywhom.learn.rules.ruleset import Columns, Feature, RuleSet
from bywhom.learn.rules.search import Settings, learn_rules

with needing_extras("RipperClassifier"):
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data


class RipperClassifier(ClassifierMixin, BaseEstimator):
    """Learns rules for each class in turn; the last class is the default. `print` shows them.

    >>> hours = [[hour] for hour in range(24)] * 5
    >>> light = ["night" if hour < 6 else "day" for [hour] in hours]
    >>> print(RipperClassifier(features=[Feature("hour")]).fit(hours, light))
    if hour <= 5 then night  (30 right, 0 wrong)
    otherwise day

    features: each column's name, and its values if it is nominal. By default all are numbers.
        NaN stands for a missing value.
    order: "ascending" starts with the rarest class, "descending" with the commonest.
    loss_ratio: the cost of a rule firing wrongly over that of it not firing when it should.
    folds: one of this many parts of the data prunes a rule, and the others grow it.
    min_weight: the least weight of positives that a condition may leave.
    optimisations: how many times each rule is revised or replaced.
    max_bins: a numeric feature with more values than this is tested at fewer thresholds.
    """

    def __init__(
        self,
        *,
        features: Sequence[Feature] | None = None,
        order: Literal["ascending", "descending"] = "ascending",
        loss_ratio: float = 1.0,
        folds: int = 3,
        min_weight: float = 2.0,
        optimisations: int = 2,
        max_bins: int = 100,
        random_state: int = 1,
    ) -> None:
        self.features = features
        self.order = order
        self.loss_ratio = loss_ratio
        self.folds = folds
        self.min_weight = min_weight
        self.optimisations = optimisations
        self.max_bins = max_bins
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        settings = self._settings()
        table, labels = validate_data(self, X, y, ensure_all_finite="allow-nan")
        check_classification_targets(labels)
        self.classes_, classes = np.unique(labels, return_inverse=True)
        sizes = np.bincount(classes)
        *ruled, self.default_ = np.argsort(
            sizes if self.order == "ascending" else -sizes, kind="stable"
        ).tolist()

        columns = np.ascontiguousarray(table.T)
        vocabulary = Vocabulary.of([columns], self._features(columns), self.max_bins)
        self.rules_: dict[int, RuleSet] = {}  # by position in `classes_`, in the order they apply
        for target in ruled:
            self.rules_[target] = learn_rules(
                Rows(vocabulary, columns, classes == target), settings
            )
            left = ~self.rules_[target].fires(columns)
            columns, classes = columns[:, left], classes[left]
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        check_is_fitted(self)
        table = validate_data(self, X, reset=False, ensure_all_finite="allow-nan")
        classes = np.full(len(table), self.default_)
        for target, rules in reversed(self.rules_.items()):
            classes[rules.fires(table.T)] = target
        return self.classes_[classes]

    def __str__(self) -> str:
        if not hasattr(self, "rules_"):
            return repr(self)
        lines = [
            line for at, rules in self.rules_.items() for line in rules.lines(self.classes_[at])
        ]
        return "\n".join([*lines, f"otherwise {self.classes_[self.default_]}"])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _settings(self) -> Settings:
        if self.order not in ("ascending", "descending"):
            raise ValueError(f"order must be 'ascending' or 'descending', not {self.order!r}.")
        if self.loss_ratio <= 0 or self.folds < 2 or self.max_bins < 4:
            raise ValueError("loss_ratio must be above 0, folds at least 2, max_bins at least 4.")
        return Settings(
            self.loss_ratio, self.folds, self.min_weight, self.optimisations, self.random_state
        )

    def _features(self, columns: Columns) -> Sequence[Feature]:
        if self.features is None:
            names = getattr(self, "feature_names_in_", [f"x{at}" for at in range(len(columns))])
            return [Feature(name) for name in names]
        if len(self.features) != len(columns):
            raise ValueError(f"X has {len(columns)} columns, for {len(self.features)} features.")
        for (name, values), column in zip(self.features, columns, strict=True):
            if values and not (np.isin(column, range(len(values))) | np.isnan(column)).all():
                raise ValueError(f"{name} must be coded from 0 to {len(values) - 1}, or as NaN.")
        return self.features
