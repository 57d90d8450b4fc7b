from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bywhom.learn.clustering import agglomerate


def as_the_paper_words_it(probabilities, threshold):
    nodes = {frozenset([item]) for item in range(len(probabilities))}
    edges = {frozenset([a, b]): probabilities[*a, *b] for a, b in combinations(nodes, 2)}
    while edges and edges[best := max(edges, key=edges.get)] > threshold:
        del edges[best]
        nodes -= best
        merged = frozenset().union(*best)
        for node in nodes:
            old = [edges.pop(frozenset([node, part])) for part in best]
            edges[frozenset([node, merged])] = sum(old) / 2
        nodes.add(merged)
    return nodes


@given(st.integers(0, 9), st.integers(0, 10_000), st.floats(0.2, 0.8))
def test_agglomeration_follows_the_steps_of_the_paper(size, seed, threshold):
    scores = np.random.default_rng(seed).random((size, size))
    scores = (scores + scores.T) / 2
    labels = agglomerate(scores, threshold)
    found = {frozenset(np.flatnonzero(labels == label).tolist()) for label in labels}
    assert found == as_the_paper_words_it(scores, threshold)


def test_a_score_at_the_threshold_does_not_merge():
    scores = np.full((2, 2), 0.5)
    assert agglomerate(scores, 0.5).tolist() == [0, 1]
    assert agglomerate(scores, 0.49).tolist() == [0, 0]
