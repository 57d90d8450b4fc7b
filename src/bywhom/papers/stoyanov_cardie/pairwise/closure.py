"""Single-link clustering: the transitive closure of a set of links."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components


def close(size: int, links: NDArray[np.integer]) -> NDArray[np.int32]:
    """Each item's cluster, numbered in order of first appearance. `links` has two rows of items."""
    graph = coo_array((np.ones(links.shape[1], bool), tuple(links)), shape=(size, size))
    return connected_components(graph, directed=False)[1]
