from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bywhom.learn.rules.ruleset import Feature
from bywhom.learn.rules.search import Settings, learn_rules
from bywhom.papers.stoyanov_cardie.pairwise.closure import close
from bywhom.papers.stoyanov_cardie.training.documents import UNLABELLED, Document
from bywhom.papers.stoyanov_cardie.training.strip import Closures

FEATURES = [Feature("old", ("N", "Y")), Feature("new", ("N", "Y")), Feature("distance")]
OLD, NEW = 1, 3  # the conditions `old = Y` and `new = Y`


@st.composite
def documents(draw):
    """Some have more than 64 items, so that a row of bits takes several words."""
    size = draw(st.integers(0, 9) | st.sampled_from([63, 64, 65, 130]))
    rng = np.random.default_rng(draw(st.integers(0, 1000)))
    pairs = np.array(np.triu_indices(size, 1))
    pairs = pairs[:, rng.random(pairs.shape[1]) < 0.9]
    density = np.array([[draw(st.sampled_from([0, 0.5, 3, 200]))] for _ in "on"]) / max(size, 1)
    columns = np.vstack(
        [rng.random((2, pairs.shape[1])) < density, rng.integers(0, 4, pairs.shape[1])]
    )
    chains = np.where(rng.random(size) < 0.4, UNLABELLED, rng.integers(0, 3, size))
    return Document(chains, pairs, columns)


def naive_clusters(size, links):
    cluster = list(range(size))
    for first, second in links.T.tolist():
        if (old := cluster[first]) != (new := cluster[second]):
            cluster = [new if own == old else own for own in cluster]
    return cluster


def naive_count(document, linked):
    chains = document.chains.tolist()
    cluster = naive_clusters(len(chains), document.pairs[:, linked])
    labelled = [item for item, chain in enumerate(chains) if chain != UNLABELLED]
    same = [
        chains[a] == chains[b] for a, b in combinations(labelled, 2) if cluster[a] == cluster[b]
    ]
    return np.array([same.count(True), same.count(False)])


@given(st.lists(documents(), min_size=1, max_size=3), st.integers(0, 1))
def test_fast_counts_equal_a_naive_closure(corpus, skipped):
    closures, part = Closures(corpus, FEATURES), np.arange(skipped, len(corpus))
    old, new = closures.holds[OLD], closures.holds[NEW]
    before = sum((naive_count(d, d.columns[0] == 1) for d in corpus[skipped:]), np.zeros(2))
    assert (closures.count(old, part) == before).all()

    additions = closures.count_additions(old, new, part)
    for condition, added in zip(closures.vocabulary.conditions, additions, strict=True):
        after = np.zeros(2)
        for document in corpus[skipped:]:
            narrowed = (document.columns[1] == 1) & condition.holds(
                document.columns[condition.feature]
            )
            after += naive_count(document, (document.columns[0] == 1) | narrowed)
        assert (added == after - before).all()


@given(documents())
def test_prediction_closes_links_as_a_naive_closure_does(document):
    size, links = len(document.chains), document.pairs[:, document.columns[0] == 1]
    fast, naive = close(size, links).tolist(), naive_clusters(size, links)
    assert [fast.index(c) for c in fast] == [naive.index(c) for c in naive]


def linked(chains, old=(), new=()):
    pairs = list(combinations(range(len(chains)), 2))
    columns = [[pair in old for pair in pairs], [pair in new for pair in pairs]]
    return Document(np.array(chains), np.array(pairs).T, np.array(columns, np.uint8))


def learned(document, copies=30):
    return learn_rules(Closures([document] * copies, FEATURES[:2]), Settings()).lines("link")


def test_a_link_earns_credit_through_an_unlabelled_bridge():
    bridged = linked([0, UNLABELLED, 0, 1, 2], new=[(0, 1), (1, 2)])
    assert learned(bridged) == ["if new = Y then link  (30 right, 0 wrong)"]


def test_a_rule_right_on_most_pairs_is_refused_if_it_joins_two_chains():
    safe = [(0, 1), (1, 2), (2, 3), (4, 5), (5, 6), (6, 7)]
    document = linked([0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3], old=safe, new=[*safe, (8, 9), (3, 4)])
    assert "if new = Y then link" not in "".join(learned(document))
    assert learned(document)[0] == "if old = Y then link  (360 right, 0 wrong)"


def test_the_split_keeps_documents_whole_and_prunes_on_a_third():
    closures = Closures([linked([0, 0])] * 10, FEATURES[:2])
    growing, pruning = closures.split(closures.everything, 3, np.random.default_rng(0))
    assert len(pruning) == 4
    assert sorted([*growing, *pruning]) == list(range(10))
