"""Five WordNet measures of how related two nouns are, as Budanitsky & Hirst 2006 define them.

Each is the maximum over all pairs of the nouns' senses, and is 0 for a noun that WordNet lacks.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from bywhom.language.tables import Ragged
from bywhom.language.wordnet import FOLDER, ancestors, distance, senses

_DEPTH = 20  # synsets on the longest path down from the root
_LEAST_JCN_DISTANCE = 0.1  # synonyms are at distance 0, which has no inverse
_STRONG = 16
_PATH_ALLOWANCE = 8  # Hirst & St-Onge's C; a link and a turn each cost 1
_MOST_LINKS = 5

Step = Callable[[int], Iterable[int]]
# For each synset that some walks reach, their numbers of links and of runs in one direction.
Walks = dict[int, set[tuple[int, int]]]


class Relatedness(NamedTuple):
    jcn: float  # Jiang & Conrath
    hso: float  # Hirst & St-Onge
    lch: float  # Leacock & Chodorow
    lin: float
    resnik: float


class _Links:
    def __init__(self) -> None:
        with np.load(FOLDER / "relatedness.npz") as arrays:
            self.information: list[float] = arrays["information"].tolist()
            self.up: Step = cache(Ragged(arrays, "upward").__getitem__)
            self.across: Step = cache(Ragged(arrays, "horizontal").__getitem__)
            self.back_across: Step = cache(Ragged(arrays, "horizontal_reversed").__getitem__)


@cache
def _links() -> _Links:
    return _Links()


def relatedness(first: str, second: str) -> Relatedness:
    return _relatedness(*sorted((first, second)))


@lru_cache(200_000)
def _relatedness(first: str, second: str) -> Relatedness:
    if (links := distance(first, second)) is None:
        return Relatedness(0.0, 0.0, 0.0, 0.0, 0.0)
    information = _links().information
    jcn = lin = resnik = 0.0
    for a, b in product(senses(first), senses(second)):
        shared = max(information[above] for above in ancestors(a).keys() & ancestors(b).keys())
        resnik = max(resnik, shared)
        if information[a] and information[b]:  # it is 0 for a sense that SemCor never saw
            total = information[a] + information[b]
            lin = max(lin, 2 * shared / total)
            jcn = max(jcn, 1 / max(total - 2 * shared, _LEAST_JCN_DISTANCE))
    hso = max(_hirst_st_onge(first, second), _hirst_st_onge(second, first))
    return Relatedness(jcn, hso, -math.log((links + 1) / (2 * _DEPTH)), lin, resnik)


def _hirst_st_onge(first: str, second: str) -> int:
    """The score of the best allowed path. Its two halves are walked once for each noun."""
    if _strongly_related(first, second):
        return _STRONG
    outward, inward = _walks_from(first), _walks_to(second)
    paths = [
        (links + more_links, runs + more_runs)
        for meeting in outward.keys() & inward.keys()
        for (links, runs), (more_links, more_runs) in product(outward[meeting], inward[meeting])
    ]
    turning = _turning_walks_to(second)
    paths += [walk for sense in senses(first) for walk in turning.get(sense, ())]
    return max(
        (
            _PATH_ALLOWANCE - links - (runs - 1)
            for links, runs in paths
            if 2 <= links <= _MOST_LINKS
        ),
        default=0,
    )


def _strongly_related(first: str, second: str) -> bool:
    near = set(senses(first))
    near.update(*map(_links().across, senses(first)))
    if first in second or second in first:  # "school" and "private school"
        near.update(*map(_links().up, senses(first)))
    return not near.isdisjoint(senses(second))


@lru_cache(5_000)
def _walks_from(noun: str) -> Walks:
    """The ways in which a path may begin: up, across, up and then across, or not at all."""
    return _continued(_continued(_standing(noun), _links().up), _links().across)


@lru_cache(5_000)
def _walks_to(noun: str) -> Walks:
    """Any of those may end with a downward run, which is an upward run from its end."""
    return _continued(_standing(noun), _links().up)


@lru_cache(5_000)
def _turning_walks_to(noun: str) -> Walks:
    """The one other allowed shape, down and then across, also walked from its end."""
    return _continued(_continued(_standing(noun), _links().back_across), _links().up)


def _standing(noun: str) -> Walks:
    return {sense: {(0, 0)} for sense in senses(noun)}


def _continued(walks: Walks, step: Step) -> Walks:
    """The walks as they are, and with one more run."""
    longer: Walks = defaultdict(set)
    for start, shapes in walks.items():
        longer[start] |= shapes
        for links, runs in shapes:
            for more, synset in _run(start, step, _MOST_LINKS - links):
                longer[synset].add((links + more, runs + 1))
    return dict(longer)


def _run(start: int, step: Step, most: int) -> Iterator[tuple[int, int]]:
    frontier = {start}
    for links in range(1, most + 1):
        frontier = {following for synset in frontier for following in step(synset)}
        yield from ((links, synset) for synset in frontier)
