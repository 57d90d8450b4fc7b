"""Instance selection: which pairs of labelled noun phrases a pair classifier learns from."""

import numpy as np

from bywhom.papers.stoyanov_cardie.pairwise.pairs import Flags
from bywhom.papers.stoyanov_cardie.training.documents import Document

SELECTIONS = {"none": 0, "soon1": 1, "soon2": 2}  # how many antecedents each reaches back to


def select(document: Document, selection: str) -> Flags:
    """`soon1` pairs a phrase with all back to its nearest antecedent, `soon2` to its second."""
    first, second = document.pairs
    if not (reach := SELECTIONS[selection]):
        return np.ones(len(first), bool)
    furthest = np.arange(len(document.chains))  # a phrase without an antecedent gets no pairs
    seen: dict[int, list[int]] = {}
    for item, chain in enumerate(document.chains.tolist()):
        if earlier := seen.setdefault(chain, []):
            furthest[item] = earlier[-reach:][0]
        earlier.append(item)
    return first >= furthest[second]
