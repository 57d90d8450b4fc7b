"""The evidence that two sightings are one person.

`FEATURES` says how each is computed, which way it may move the odds, and under which theme it is
explained.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bywhom.link.callings import differ
from bywhom.link.concepts.features import GROUPS
from bywhom.link.pairs import Pairs
from bywhom.link.variants import Match
from bywhom.link.vocabulary import Floats

AGE_SLACK = 3  # years
_UNIQUE = -8.0  # a name this rare has hardly any second bearer, so it survives a change of career
_RARE = -6.0  # below this, a second bearer in one archive is the exception


class Feature(NamedTuple):
    theme: str
    direction: int  # 1 if more of it can only raise the odds, -1 if only lower them, else 0
    compute: Callable[[Pairs], ArrayLike]


def _rarity(pairs: Pairs) -> Floats:
    return np.clip(_RARE - pairs.commonness, 0, _RARE - _UNIQUE)


def _both_described(pairs: Pairs) -> Floats:
    return pairs.least(lambda portrait: bool(portrait.profile.heads))


def _unlike_descriptions(pairs: Pairs) -> Floats:
    return _both_described(pairs) * (1 - pairs.likeness("description"))


def _nearness_in_time(pairs: Pairs) -> Floats:
    """1 on the same day, and 0 if they are many months apart or either is undated."""
    return np.nan_to_num(np.exp(-pairs.gap(lambda portrait: portrait.day) / 30))


def _cosine(theme: str, kind: str, other: str) -> Feature:
    """Its square root, since the first few shared words count for most."""
    return Feature(theme, 1, lambda pairs: np.sqrt(pairs.product(kind, other)))


def _from_paper(theme: str, direction: int, *names: str) -> dict[str, Feature]:
    def feature(name: str) -> Feature:
        [group] = (group for group in GROUPS if name in GROUPS[group])
        at = GROUPS[group].index(name)
        return Feature(theme, direction, lambda pairs: pairs.paper(group)[..., at])

    return {f"paper_{name}": feature(name) for name in names}


def _left_apart(pairs: Pairs) -> ArrayLike:
    """A surname that its own article did not tie to this name, though all their words agree."""
    is_settled = pairs.least(lambda one: not one.profile.tentative) > 0
    is_surname = pairs.match == Match.SURNAME
    return (pairs.same(lambda one: one.place.article) > 0) & is_surname & is_settled


FEATURES = {
    "name_commonness": Feature("name", -1, lambda p: p.commonness),
    "rare_name": Feature("name", 1, _rarity),
    "unique_name": Feature("name", 1, lambda p: np.maximum(_UNIQUE - p.commonness, 0)),
    "both_described": Feature("description", 0, _both_described),
    "unlike_descriptions": Feature("description", -1, _unlike_descriptions),
    "same_description": _cosine("description", "description", "description"),
    "description_near": _cosine("description", "description", "near"),
    "description_in_article": _cosine("description", "description", "article"),
    "sentence_words": _cosine("near", "sentence", "sentence"),
    "near_words": _cosine("near", "near", "near"),
    "near_words_in_article": _cosine("near", "near", "article"),
    "near_meaning": Feature("near", 1, lambda p: p.likeness("near")),
    "near_names": _cosine("names", "near_names", "near_names"),
    "near_names_in_article": _cosine("names", "near_names", "names"),
    "article_meaning": Feature("article", 1, lambda p: p.likeness("article")),
    "all_words": Feature("article", 1, lambda p: np.log(p.product("whole", "whole") + 0.01)),
    "neighbours": Feature("article", 1, lambda p: np.sqrt(p.with_neighbours(1, 1.0))),
    "close_neighbours": Feature("article", 1, lambda p: np.sqrt(p.with_neighbours(2, 0.03))),
    "same_month": Feature("time", 1, _nearness_in_time),
    "length": Feature("text", 0, lambda p: np.log1p(p.least(lambda one: one.length))),
    "prose": Feature("text", 0, lambda p: p.prose),
    "brevity": Feature("text", 0, lambda p: p.brevity),
    # Where the texts say next to nothing, the name has to decide.
    "rare_name_in_brief": Feature("name", 1, lambda p: _rarity(p) * p.brevity),
    # Fame by hit count is left out: in labelled corpora it tells only how they were sampled.
    **_from_paper("fame", 1, "name_fame", "name_fame_scaled"),
    **_from_paper("near", 1, "sentence_count", "sentence_tf"),
    **_from_paper("description", 1, "concept_count", "concept_tf", *GROUPS["wordnet"]),
    **_from_paper("description", 0, *GROUPS["statistics"]),
    **_from_paper("hits", 1, "hit_intersection", "hit_ratio"),
    **_from_paper("hits", -1, "hit_difference"),
}

# Contradictions are too rare in the labelled corpora to learn from. Each sets a ceiling on a pair's
# log odds. That is no veto on their clusters: a pronoun or an age can be someone else's.
CONTRADICTIONS: dict[str, tuple[float, Callable[[Pairs], ArrayLike]]] = {
    "gender": (-2.0, lambda p: p.same(lambda one: one.profile.gender) < 0),
    "age": (-4.0, lambda p: p.age_gaps > AGE_SLACK),
    "calling": (-2.0, lambda p: differ(p.callings)),
    "loose_name": (-2.0, lambda p: p.match == Match.LOOSE),
    "same_article": (-6.0, _left_apart),
}


def feature_table(pairs: Pairs, names: Sequence[str]) -> Floats:
    """A row for each pair, in the order of `np.triu_indices`."""
    upper = np.triu_indices(len(pairs.portraits), 1)
    return np.array(
        [np.asarray(FEATURES[name].compute(pairs))[upper] for name in names], np.float32
    ).T


def ceilings(pairs: Pairs) -> Floats:
    """The highest log odds that each pair's contradictions allow; 0 on the diagonal."""
    limits = [np.where(holds(pairs), ceiling, np.inf) for ceiling, holds in CONTRADICTIONS.values()]
    return np.where(np.eye(len(pairs.portraits)), 0, np.min(limits, axis=0)).astype(np.float32)
