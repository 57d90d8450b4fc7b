"""A document as the learners see it: items, some of them labelled, and features of their pairs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bywhom.learn.rules.ruleset import Columns
from bywhom.papers.stoyanov_cardie.pairwise.pairs import Flags

UNLABELLED = -1

Indices = NDArray[np.int64]


class Document(NamedTuple):
    chains: Indices  # each item's chain, from 0, or UNLABELLED
    pairs: NDArray[np.integer]  # two rows of items; a pair that is not listed is never linked
    columns: Columns  # the features of the pairs


def coreferent(document: Document) -> Flags:
    first, second = document.chains[document.pairs]
    return first == second
