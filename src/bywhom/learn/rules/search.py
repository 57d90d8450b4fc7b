"""RIPPER's search (Cohen 1995, as in Weka's JRip): grow, prune, stop, then optimise.

A rule is always judged by what it adds to other rules. `Examples` says what that means: the rows
that they leave for RIPPER, and the pairs that their transitive closure leaves for StRip.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from bywhom.learn.rules.conditions import Bits, Vocabulary
from bywhom.learn.rules.description_length import Coder, Weights, mostly_wrong
from bywhom.learn.rules.ruleset import Condition, Rule, RuleSet

Counts = NDArray[np.int64]  # the last axis holds the positives, then the negatives
Part = NDArray[Any]  # some of the examples, in whatever form their owner likes

_SURPLUS_BITS = 64  # how far the description may grow past its shortest before the search stops


@dataclass(frozen=True)
class Settings:
    loss_ratio: float = 1.0  # the cost of a false positive over that of a false negative
    folds: int = 3  # one prunes, and the others grow
    min_weight: float = 2.0  # of the positives that a condition must keep
    optimisations: int = 2
    seed: int = 1


class Examples(Protocol):
    vocabulary: Vocabulary
    holds: Bits  # a row for each condition
    everything: Bits  # what a rule without conditions fires on
    whole: Part
    replaces_in_context: bool  # whether a replacement grows on top of later rules too

    def split(self, fired: Bits, folds: int, rng: np.random.Generator) -> tuple[Part, Part]:
        """A part to grow on and a part to prune on, once other rules have fired."""

    def size(self, part: Part) -> Counts:
        """All that there is to cover."""

    def count(self, fired: Bits, part: Part) -> Counts:
        """What is covered by rules that fire here."""

    def count_additions(self, fired: Bits, rule: Bits, part: Part) -> Counts:
        """For each condition, what the rule would add to `fired` if it had that condition too."""


def learn_rules(examples: Examples, settings: Settings) -> RuleSet:
    search = _Search(examples, settings)
    rules = search.extend([])
    for _ in range(settings.optimisations if rules else 0):
        for position in range(len(rules)):
            rules[position] = search.best_variant(rules, position)
        rules = search.without_dispensable(search.extend(rules))
    vocabulary = examples.vocabulary
    finished = (
        Rule(_tightest([vocabulary.conditions[c] for c in rule.conditions]), *added.tolist())
        for rule, added in zip(rules, search.additions(rules), strict=True)
    )
    return RuleSet(vocabulary.features, tuple(finished))


def _tightest(conditions: list[Condition]) -> tuple[Condition, ...]:
    """A repeated numeric test had a gain, so it is tighter than the one before, and implies it."""
    return tuple({(c.feature, c.test): c for c in conditions}.values())


class _Draft(NamedTuple):
    conditions: tuple[int, ...]
    fires: Bits


def _precision(added: Weights, left: Weights) -> float:
    return (added[0] + 1) / (added.sum() + 2)


def _accuracy(added: Weights, left: Weights) -> float:
    return (added[0] + left[1] - added[1]) / (left.sum() or 1)


class _Search:
    def __init__(self, examples: Examples, settings: Settings) -> None:
        self.examples, self.settings = examples, settings
        self.rng = np.random.default_rng(settings.seed)
        self.weights = np.array([1 / settings.loss_ratio, 1.0])
        total = examples.size(examples.whole) * self.weights
        self.coder = Coder(total, examples.vocabulary.possible)
        self.empty = _Draft((), examples.everything)

    def extend(self, rules: Sequence[_Draft]) -> list[_Draft]:
        """Add rules until no positives are left, or a rule is not worth its description."""
        rules, fired = list(rules), self._union(rules)
        covered = self._weigh(fired, self.examples.whole)
        if covered[0] >= self.coder.total[0]:
            return rules
        theory, shortest = 0.0, self.coder.exceptions(covered)
        while covered[0] < self.coder.total[0]:
            growing, pruning = self.examples.split(fired, self.settings.folds, self.rng)
            rule = self._prune(self._grow(self.empty, fired, growing), fired, pruning, _precision)
            fired = fired | rule.fires
            before, covered = covered, self._weigh(fired, self.examples.whole)
            theory += self.coder.theory(len(rule.conditions))
            length = theory + self.coder.exceptions(covered)
            if length > shortest + _SURPLUS_BITS or mostly_wrong(covered - before):
                break
            shortest = min(shortest, length)
            rules.append(rule)
        return rules

    def best_variant(self, rules: Sequence[_Draft], position: int) -> _Draft:
        """The rule, a revision of it, or a replacement grown from nothing."""
        rule, later, whole = rules[position], rules[position + 1 :], self.examples.whole
        earlier = self._union(rules[:position])
        if (self._weigh(earlier | rule.fires, whole) == self._weigh(earlier, whole)).all():
            return rule
        others = earlier | self._union(later)
        growing, pruning = self.examples.split(earlier, self.settings.folds, self.rng)
        context = others if self.examples.replaces_in_context else earlier
        grown = self._grow(rule, earlier, growing), self._grow(self.empty, context, growing)
        pruned = (self._prune(draft, others, pruning, _accuracy) for draft in grown)
        variants = {variant.conditions: variant for variant in (rule, *pruned)}
        return min(variants.values(), key=lambda variant: self._length(earlier, variant, later))

    def without_dispensable(self, rules: Sequence[_Draft]) -> list[_Draft]:
        """From last to first, delete each rule that costs more bits than it saves."""
        additions = self.additions(rules) * self.weights
        covered = additions.sum(axis=0)
        kept = []
        for rule, own in zip(rules[::-1], additions[::-1], strict=True):
            if self.coder.saving(len(rule.conditions), own, covered) is None:
                kept.append(rule)
            else:
                covered = covered - own
        return kept[::-1]

    def additions(self, rules: Sequence[_Draft], earlier: Bits | None = None) -> Counts:
        """What each rule adds to those before it, on all the training data."""
        fired = self._union([]) if earlier is None else earlier.copy()
        totals = [self.examples.count(fired, self.examples.whole)]
        for rule in rules:
            fired |= rule.fires
            totals.append(self.examples.count(fired, self.examples.whole))
        return np.diff(totals, axis=0)

    def _grow(self, rule: _Draft, fired: Bits, part: Part) -> _Draft:
        """Add the condition with the largest FOIL gain, for as long as there is one."""
        right, wrong = self._weigh(fired | rule.fires, part) - self._weigh(fired, part)
        while wrong > 0 and len(self.examples.holds):
            narrowed = self.examples.count_additions(fired, rule.fires, part) * self.weights
            rates = (narrowed[:, 0] + 1) / (narrowed.sum(axis=1) + 1)
            gains = narrowed[:, 0] * np.log2(rates * (right + wrong + 1) / (right + 1))
            best = int(gains.argmax())
            right, wrong = narrowed[best]
            if gains[best] <= 1e-9 or right < self.settings.min_weight:
                break
            rule = self._narrow(rule, best)
        return rule

    def _prune(
        self, rule: _Draft, fired: Bits, part: Part, worth: Callable[[Weights, Weights], float]
    ) -> _Draft:
        """The best prefix of the rule, and the shortest of equals."""
        covered = self._weigh(fired, part)
        left = self.examples.size(part) * self.weights - covered
        prefixes = accumulate(rule.conditions, self._narrow, initial=self.empty)
        return max(
            prefixes,
            key=lambda p: round(worth(self._weigh(fired | p.fires, part) - covered, left), 12),
        )

    def _length(self, earlier: Bits, variant: _Draft, later: Sequence[_Draft]) -> float:
        """The bits for the variant and the exceptions, once dispensable later rules are gone.

        JRip also subtracts the length without this rule, which is the same for every variant.
        """
        additions = self.additions([variant, *later], earlier) * self.weights
        covered = self._weigh(earlier, self.examples.whole) + additions.sum(axis=0)
        saved = 0.0
        for rule, own in zip(later, additions[1:], strict=True):
            if (saving := self.coder.saving(len(rule.conditions), own, covered)) is not None:
                saved += saving
                covered = covered - own
        return self.coder.exceptions(covered) - saved + self.coder.theory(len(variant.conditions))

    def _narrow(self, rule: _Draft, condition: int) -> _Draft:
        return _Draft((*rule.conditions, condition), rule.fires & self.examples.holds[condition])

    def _union(self, rules: Iterable[_Draft]) -> Bits:
        nothing = np.zeros_like(self.examples.everything)
        return reduce(np.bitwise_or, (rule.fires for rule in rules), nothing)

    def _weigh(self, fired: Bits, part: Part) -> Weights:
        return self.examples.count(fired, part) * self.weights
