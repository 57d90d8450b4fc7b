"""Pairs in which one head is a WordNet ancestor of the other: "the senator", "the politician"."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from bywhom.language import wordnet
from bywhom.papers.stoyanov_cardie.pairwise.pairs import Pairs

FAR = 255  # stands for infinity, so that every feature fits in a byte


class Kinship(NamedTuple):
    distance: NDArray[np.uint8]  # links between the first senses
    sense: NDArray[np.uint8]  # the lowest sense of the ancestor for which it holds, from 1


def kinship(pairs: Pairs) -> Kinship:
    markables = pairs.markables
    codes = dict(zip((m.noun for m in markables.items), markables.column("noun"), strict=True))
    size = max(codes.values()) + 1
    codes.pop("", None)
    meaning = defaultdict(list)
    for noun in codes:
        for number, synset in enumerate(wordnet.senses(noun), 1):
            meaning[synset].append((noun, number))
    found: dict[tuple[int, int], tuple[int, int]] = {}
    for noun, code in codes.items():
        for synset in wordnet.noun_ancestors(noun).keys() & meaning.keys():
            for general, number in meaning[synset]:
                if general != noun:
                    links = wordnet.ancestors(wordnet.senses(noun)[0]).get(synset, FAR)
                    key = min(code, codes[general]), max(code, codes[general])
                    distance, sense = found.get(key, (FAR, FAR))
                    found[key] = min(distance, links if number == 1 else FAR), min(sense, number)
    # Row 0 of the table is for unrelated heads, which the sparse matrix leaves at 0.
    table = np.array([(FAR, FAR), *found.values()], np.uint8)
    keys = np.array(list(found), np.int32).reshape(-1, 2).T
    rows = csr_array((np.arange(1, len(table)), tuple(keys)), shape=(size, size))
    first, second = pairs["noun"]
    return Kinship(*table[rows[np.minimum(first, second), np.maximum(first, second)]].T)
