"""The evidence that two sightings are one person.

`FEATURES` says how each is computed, which way it may move the odds, and under which theme it is
explained. Only those that a model names are computed.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bywhom.link.concepts.features import GROUPS
from bywhom.link.concepts.statistics import concept_statistics
from bywhom.link.pairs import Pairs, as_story
from bywhom.link.paper_features import group_features
from bywhom.link.spellings import spelling_key
from bywhom.link.variants import Match
from bywhom.link.vocabulary import Floats
from bywhom.link.weighting import Weighted

AGE_SLACK = 3  # years
RARE = -6.0  # below this commonness, a second bearer in one archive is the exception
_UNIQUE = -8.0  # a name this rare has hardly any second bearer, so it survives a change of career


class Feature(NamedTuple):
    theme: str
    direction: int  # 1 if more of it can only raise the odds, -1 if only lower them, else 0
    compute: Callable[[Pairs], ArrayLike]


def fame(one: Weighted) -> float:
    """By the number of articles that hold the name in a large, frozen body of news."""
    return float(np.log1p(concept_statistics().articles(one.form.written)))


def party(one: Weighted) -> str:
    return one.profile.party and spelling_key("party", one.profile.party)


def rarity(pairs: Pairs) -> Floats:
    return np.clip(RARE - pairs.commonness, 0, RARE - _UNIQUE)


def _both_described(pairs: Pairs) -> Floats:
    return pairs.both(lambda one: one.profile.heads)


def _both_in_passing(pairs: Pairs) -> Floats:
    """News introduces everyone but the well known, so a name that it only drops is nobody new."""
    return pairs.both(lambda one: one.is_in_passing) * as_story(pairs.prose)


def _years_apart(pairs: Pairs) -> Floats:
    """The more time has passed, the less it says that two articles have little in common."""
    return np.log1p(np.nan_to_num(pairs.gap(lambda one: one.day)) / 365)


def _nearness_in_time(pairs: Pairs) -> Floats:
    """1 on the same day, and 0 if they are many months apart or either is undated."""
    return np.nan_to_num(np.exp(-pairs.gap(lambda one: one.day) / 30))


def _words_with_neighbours(pairs: Pairs, power: int, damping: float) -> Floats:
    cosines = pairs.product("whole", "whole")
    return np.sqrt(pairs.with_neighbours(cosines, cosines**power, damping))


def _passages_with_neighbours(pairs: Pairs) -> Floats:
    closeness = pairs.cosines.clip(0) ** 2 * pairs.product("whole", "whole")
    return pairs.with_neighbours(pairs.cosines, closeness, 0.02)


def _cosine(theme: str, kind: str, other: str) -> Feature:
    """Its square root, since the first few shared words count for most."""
    return Feature(theme, 1, lambda pairs: np.sqrt(pairs.product(kind, other)))


def _agreeing(theme: str, value: Callable[[Weighted], str]) -> dict[str, Feature]:
    return {
        f"same_{theme}": Feature(theme, 1, lambda pairs: pairs.same(value) > 0),
        f"other_{theme}": Feature(theme, -1, lambda pairs: pairs.same(value) < 0),
    }


def _from_paper(theme: str, direction: int, *names: str) -> dict[str, Feature]:
    def feature(name: str) -> Feature:
        [group] = (group for group in GROUPS if name in GROUPS[group])
        at = GROUPS[group].index(name)
        return Feature(theme, direction, lambda pairs: group_features(group, pairs)[..., at])

    return {f"paper_{name}": feature(name) for name in names}


def _other_gender(pairs: Pairs) -> NDArray[np.bool_]:
    return pairs.same(lambda one: one.profile.gender) < 0


def _left_apart(pairs: Pairs) -> ArrayLike:
    """A surname that its own article did not tie to this name, though all their words agree."""
    is_settled = pairs.both(lambda one: not one.profile.tentative) > 0
    is_lone = pairs.match == Match.ONE_WORD
    return (pairs.same(lambda one: one.place.article) > 0) & is_lone & is_settled


TRAINED = {
    "name_commonness": Feature("name", -1, lambda p: p.commonness),
    "rare_name": Feature("name", 1, rarity),
    "unique_name": Feature("name", 1, lambda p: np.maximum(_UNIQUE - p.commonness, 0)),
    # Where the texts say next to nothing, the name has to decide.
    "rare_name_in_brief": Feature("name", 1, lambda p: rarity(p) * p.brevity),
    "fame": Feature("name", 1, lambda p: p.least(fame)),
    "other_form": Feature(
        "form", -1, lambda p: (p.match > Match.ONE_WORD) & (p.match < Match.SAME)
    ),
    "same_middle_name": Feature("form", 1, lambda p: p.match == Match.MIDDLE),
    "both_described": Feature("description", 0, _both_described),
    "one_described": Feature(
        "description", 0, lambda p: p.gap(lambda one: bool(one.profile.heads))
    ),
    "unlike_descriptions": Feature(
        "description", -1, lambda p: _both_described(p) * (1 - p.likeness("description"))
    ),
    **_agreeing("role", lambda one: one.profile.role),
    **_agreeing("party", party),
    "same_organisation": _cosine("organisation", "organisation", "near"),
    "both_in_passing": Feature("passing", 1, _both_in_passing),
    "both_speak": Feature("speaking", -1, lambda p: p.both(lambda one: one.profile.speaks)),
    "passages": Feature("near", 1, lambda p: p.evidence),
    "passages_with_neighbours": Feature("near", 1, _passages_with_neighbours),
    "sentence_words": _cosine("near", "sentence", "sentence"),
    "near_names_in_article": _cosine("names", "near_names", "names"),
    "neighbours": Feature("article", 1, lambda p: _words_with_neighbours(p, 1, 1.0)),
    "close_neighbours": Feature("article", 1, lambda p: _words_with_neighbours(p, 2, 0.03)),
    "same_month": Feature("time", 1, _nearness_in_time),
    "years_apart": Feature("time", 1, _years_apart),
    "dated": Feature("text", 0, lambda p: p.both(lambda one: one.day)),
    "length": Feature("text", 0, lambda p: np.log1p(p.least(lambda one: one.length))),
    "prose": Feature("text", 0, lambda p: p.prose),
    "brevity": Feature("text", 0, lambda p: p.brevity),
}
# Fleischman & Hovy's groups. Beside the rest they add nothing, and hit counts are slow.
PAPER = {
    # Fame by hit count is left out: in labelled corpora it tells only how they were sampled.
    **_from_paper("name", 1, "name_fame", "name_fame_scaled"),
    **_from_paper("near", 1, "sentence_count", "sentence_tf"),
    **_from_paper("description", 1, "concept_count", "concept_tf", *GROUPS["wordnet"]),
    **_from_paper("description", 0, *GROUPS["statistics"]),
    **_from_paper("hits", 1, "hit_intersection", "hit_ratio"),
    **_from_paper("hits", -1, "hit_difference"),
}
_OF_EARLIER_MODELS = {
    "same_description": _cosine("description", "description", "description"),
    "description_near": _cosine("description", "description", "near"),
    "near_words_in_article": _cosine("near", "near", "article"),
    "article_meaning": Feature("article", 1, lambda p: p.likeness("article")),
    "all_words": Feature("article", 1, lambda p: np.log(p.product("whole", "whole") + 0.01)),
    "description_in_article": _cosine("description", "description", "article"),
    "near_words": _cosine("near", "near", "near"),
    "near_meaning": Feature("near", 1, lambda p: p.likeness("near")),
    "near_names": _cosine("names", "near_names", "near_names"),
}
FEATURES = TRAINED | PAPER | _OF_EARLIER_MODELS

# Contradictions are too rare in the labelled corpora to learn from. Each sets a ceiling on a pair's
# log odds. That is no veto on their clusters: a pronoun or an age can be someone else's.
CONTRADICTIONS: dict[str, tuple[float, Callable[[Pairs], ArrayLike]]] = {
    "gender": (-2.0, lambda p: _other_gender(p) & (p.commonness > RARE)),
    # With a rare name, it is likelier that one pronoun was someone else's.
    "stray_pronoun": (2.0, lambda p: _other_gender(p) & (p.commonness <= RARE)),
    "age": (-4.0, lambda p: p.age_gaps > AGE_SLACK),
    "loose_name": (-2.0, lambda p: p.match == Match.LOOSE),
    "same_article": (-6.0, _left_apart),
}


def feature_table(pairs: Pairs, names: Sequence[str]) -> Floats:
    """A row for each pair, in the order of `np.triu_indices`."""
    upper = np.triu_indices(len(pairs.sightings), 1)
    return np.array(
        [np.asarray(FEATURES[name].compute(pairs))[upper] for name in names], np.float32
    ).T


def ceilings(pairs: Pairs) -> Floats:
    """The highest log odds that each pair's contradictions allow; 0 on the diagonal."""
    limits = [np.where(holds(pairs), ceiling, np.inf) for ceiling, holds in CONTRADICTIONS.values()]
    return np.where(np.eye(len(pairs.sightings)), 0, np.min(limits, axis=0)).astype(np.float32)
