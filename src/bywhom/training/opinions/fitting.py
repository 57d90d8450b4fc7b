"""Fitting a `Network` by AdaGrad with heavy dropout.

scikit-learn's perceptron has no dropout, and updates every fact's weights at every step.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.sparse import csr_array
from scipy.special import log_softmax, softmax

from bywhom.analyse.opinions.network import Encoder, Floats, Network
from bywhom.language.vectors import word_vectors
from bywhom.training.opinions.examples import Example

_LEAST_COUNT = 4  # of a fact
_VECTOR_WIDTH = 100
_VECTOR_WEIGHT = 3
_HIDDEN = 32
_RARE_SHARE, _REPEATS = 0.02, 3
_BATCH = 128
_LEAST_STEPS = 300  # so that a small corpus is learned too
_RATE, _FACT_RATE = 0.05, 0.03
_KEEP_FACTS, _KEEP_POOLS, _KEEP_HIDDEN = 0.65, 0.8, 0.7


def fit_network(examples: Sequence[Example], classes: int, members: int, epochs: int) -> Network:
    encoder = _encoder(examples)
    facts, pooled = encoder.encode([example.features for example in examples])
    wanted = np.eye(classes, dtype=np.float32)[[example.label for example in examples]]
    lessons = _with_rare_classes_repeated([example.label for example in examples])
    batches = -(-len(lessons) // _BATCH)
    trained = [_Member(facts.shape[1], pooled.shape[1], classes, seed) for seed in range(members)]
    for member in trained:
        for _ in range(max(epochs, _LEAST_STEPS // batches)):
            for batch in np.array_split(member.random.permutation(lessons), batches):
                member.learn(facts[batch], pooled[batch], wanted[batch])
    return Network(
        encoder,
        np.hstack([member.from_facts for member in trained]),
        np.hstack([member.from_pools for member in trained]),
        np.vstack([member.output / members for member in trained], dtype=np.float32),
        np.mean([member.bias for member in trained], axis=0),
    )


def _with_rare_classes_repeated(labels: list[int]) -> list[int]:
    """Indices for one epoch. A holder who follows the target is rare, and would be drowned out."""
    counts = Counter(labels)
    is_rare = [counts[label] < _RARE_SHARE * len(labels) for label in labels]
    return [index for index, rare in enumerate(is_rare) for _ in range(_REPEATS if rare else 1)]


def best_temperature(network: Network, unseen: Sequence[Example]) -> float:
    """What to divide the scores by, for the probabilities to hold on new text."""
    scores = network.scores([example.features for example in unseen])
    right = np.arange(len(unseen)), [example.label for example in unseen]
    best = minimize_scalar(lambda t: -log_softmax(scores / t, axis=1)[right].mean(), bounds=(1, 3))
    return round(float(best.x), 2)


def cooled(network: Network, temperature: float) -> Network:
    return replace(network, output=network.output / temperature, bias=network.bias / temperature)


def _encoder(examples: Sequence[Example]) -> Encoder:
    counts = Counter(
        f"{template}={value}"
        for example in examples
        for part in example.features.parts
        for template, values in part.facts.items()
        for value in set(values)
    )
    least = min(_LEAST_COUNT, len(examples))
    facts = sorted(fact for fact, count in counts.items() if count >= least)
    _, axes = np.linalg.eigh(np.cov(word_vectors(), rowvar=False))
    projection = (_VECTOR_WEIGHT * axes[:, -_VECTOR_WIDTH:]).astype(np.float32)
    pools = sorted(name for part in examples[0].features.parts for name in part.pools)
    return Encoder(facts, pools, projection)


class _Member:
    def __init__(self, facts: int, pooled: int, classes: int, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.from_facts = 0.005 * self.random.standard_normal((facts, _HIDDEN), np.float32)
        self.from_pools = 0.05 * self.random.standard_normal((pooled, _HIDDEN), np.float32)
        self.output = 0.15 * self.random.standard_normal((_HIDDEN, classes), np.float32)
        self.bias = np.zeros(classes, np.float32)
        self._dense = (self.from_pools, self.output, self.bias)
        self._squares = [np.full_like(weights, 0.3) for weights in self._dense]
        self._fact_squares = np.full((facts, 1), 0.3, np.float32)

    def learn(self, facts: csr_array, pooled: Floats, wanted: Floats) -> None:
        facts.data *= self._dropout(facts.data.shape, _KEEP_FACTS)
        facts.eliminate_zeros()
        present, columns = np.unique(facts.indices, return_inverse=True)
        facts = csr_array((facts.data, columns, facts.indptr), (len(wanted), len(present)))
        pooled = pooled * self._dropout(pooled.shape, _KEEP_POOLS)

        summed = facts @ self.from_facts[present] + pooled @ self.from_pools
        gates = (summed > 0) * self._dropout(summed.shape, _KEEP_HIDDEN)
        hidden = summed * gates
        error = softmax(hidden @ self.output + self.bias, axis=1) - wanted
        hidden_error = error @ self.output.T * gates

        slope = facts.T @ hidden_error
        self._fact_squares[present] += np.mean(slope**2, axis=1, keepdims=True)
        self.from_facts[present] -= _FACT_RATE * slope / np.sqrt(self._fact_squares[present])
        slopes = (pooled.T @ hidden_error, hidden.T @ error, error.sum(axis=0))
        for weights, slope, squares in zip(self._dense, slopes, self._squares, strict=True):
            squares += slope**2
            weights -= _RATE * slope / np.sqrt(squares)

    def _dropout(self, shape: tuple[int, ...], keep: float) -> NDArray[np.float32]:
        return np.divide(self.random.random(shape, np.float32) < keep, keep, dtype=np.float32)
