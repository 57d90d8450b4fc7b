"""Rules as data: how they are applied, printed and stored."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Columns = NDArray[Any]  # one row for each feature, one column for each example

_TESTS = {"=": operator.eq, "<=": operator.le, ">=": operator.ge}


class Feature(NamedTuple):
    """A number; or, if it has `values`, a nominal feature that is coded by their positions."""

    name: str
    values: tuple[str, ...] = ()


class Condition(NamedTuple):
    feature: int
    test: str  # =, <= or >=
    value: float

    def holds(self, column: NDArray[Any]) -> NDArray[np.bool_]:
        """A missing value, NaN, fails every test."""
        return _TESTS[self.test](column, self.value)


class Rule(NamedTuple):
    conditions: tuple[Condition, ...]
    right: int  # of the training examples that it added to the rules before it
    wrong: int


@dataclass(frozen=True)
class RuleSet:
    """Rules for one class. An example is of that class if all conditions of any rule hold."""

    features: tuple[Feature, ...]
    rules: tuple[Rule, ...]

    def fires(self, columns: Columns) -> NDArray[np.bool_]:
        fired = np.zeros(columns.shape[1], bool)
        for rule in self.rules:
            holds = np.ones_like(fired)
            for condition in rule.conditions:
                holds &= condition.holds(columns[condition.feature])
            fired |= holds
        return fired

    def trimmed(self) -> "RuleSet":
        """The same rules over only the features that they test."""
        used = {condition.feature for rule in self.rules for condition in rule.conditions}
        return RuleSet.from_json(self.to_json(), [self.features[at] for at in sorted(used)])

    def lines(self, outcome: object) -> list[str]:
        """For example: `if ALIAS = C and SENTNUM <= 3 then link  (40 right, 2 wrong)`."""
        return [
            f"if {' and '.join(' '.join(map(str, self._named(c))) for c in conditions) or 'true'} "
            f"then {outcome}  ({right} right, {wrong} wrong)"
            for conditions, right, wrong in self.rules
        ]

    def to_json(self) -> list[dict[str, Any]]:
        return [
            {"if": [self._named(c) for c in conditions], "right": right, "wrong": wrong}
            for conditions, right, wrong in self.rules
        ]

    @classmethod
    def from_json(
        cls, saved: Sequence[Mapping[str, Any]], features: Sequence[Feature]
    ) -> "RuleSet":
        """Features and their values are found by name. An unknown one is a ValueError."""
        names = [feature.name for feature in features]

        def condition(name: str, test: str, value: Any) -> Condition:
            if test not in _TESTS:
                raise ValueError(f"{test!r} is not a test")
            index = names.index(name)
            values = features[index].values
            return Condition(index, test, values.index(value) if values else plain(value))

        rules = (
            Rule(tuple(condition(*parts) for parts in rule["if"]), rule["right"], rule["wrong"])
            for rule in saved
        )
        return cls(tuple(features), tuple(rules))

    def _named(self, condition: Condition) -> tuple[str, str, str | float]:
        name, values = self.features[condition.feature]
        return name, condition.test, values[int(condition.value)] if values else condition.value


def plain(value: Any) -> float:
    """A whole number as an int, which prints better and is compared faster with small integers."""
    number = float(value)
    return int(number) if number.is_integer() else number
