"""The opinions that the encoder thinks possible, and the features by which they are judged."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import log
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.opinions.encoder import SUMMARY, Reading
from bywhom.analyse.opinions.passages import Pair, Passage
from bywhom.analyse.opinions.syntax import syntax_chances

SURELY_IMPLIED = 0.95

_POLARITIES: tuple[Literal["positive", "negative"], ...] = ("positive", "negative")
_LEAST_CHANCE = 0.03

NAMED_FEATURES = (
    "stated",
    "implied",
    "syntax",
    "positive",
    "same elsewhere",
    "opposite elsewhere",
    "reverse here",
    "other holder here",
    "other target here",
    "holder's certainty",
    "target's certainty",
    "holder not named",
    "target is a pronoun",
    "target is a description",
    "speaker outside",
    "in own words",
    "reported",
    "holder is no person",
    "target is a topic",
    "target is a group",
    "length of link",
)
SUMMARY_FEATURES = tuple(f"{side} summary {at}" for side in _POLARITIES for at in range(SUMMARY))
FEATURES = NAMED_FEATURES + SUMMARY_FEATURES


@dataclass(frozen=True, eq=False)
class Candidate:
    """That in one passage a holder is for, or against, a target."""

    passage: Passage
    index: int  # of the pair of mentions that shows it best
    polarity: Literal["positive", "negative"]
    stated: float  # the encoder's two chances: see `Reading`
    implied: float
    summary: NDArray[np.float32]

    @property
    def pair(self) -> Pair:
        return self.passage.pairs[self.index]

    @property
    def is_between_people(self) -> bool:
        return self.pair.holder.sort == self.pair.target.sort == "person"


def find_candidates(
    passage: Passage, reading: Reading, least: float = _LEAST_CHANCE
) -> Iterator[Candidate]:
    """The odds of a holder and a target are the sum of those of their mentions, as in training."""
    odds = np.exp(np.hstack([reading.stated, reading.implied]).astype(float))
    if odds.max() < least:
        return
    rows, highest = odds.tolist(), odds.max(1).tolist()
    for group in passage.groups:
        if sum(map(highest.__getitem__, group)) < least:
            continue
        totals = list(map(sum, zip(*(rows[index] for index in group), strict=True)))
        for side, polarity in enumerate(_POLARITIES):
            stated = totals[side] / (1 + sum(totals[:2]))
            implied = totals[2 + side] / (1 + sum(totals[2:]))
            if stated >= least or implied >= SURELY_IMPLIED:
                best = group[odds[group, side].argmax()]
                yield Candidate(passage, best, polarity, stated, implied, reading.summaries[best])


def feature_rows(candidates: Sequence[Candidate]) -> NDArray[np.float64]:
    """For all the candidates of one article. The columns are `FEATURES`."""
    by_passage, by_parties = defaultdict(list), defaultdict(list)
    for candidate in candidates:
        by_passage[candidate.passage].append(candidate)
        by_parties[_parties(candidate)].append(candidate)
    for group in by_parties.values():  # only the likeliest matter, however long the article
        group.sort(key=lambda candidate: -candidate.stated)
        del group[8:]
    rows = np.zeros((len(candidates), len(FEATURES)))
    for row, candidate in zip(rows, candidates, strict=True):
        elsewhere = [
            c for c in by_parties[_parties(candidate)] if c.passage is not candidate.passage
        ]
        named = _named_features(candidate, by_passage[candidate.passage], elsewhere)
        row[: len(NAMED_FEATURES)] = [named[name] for name in NAMED_FEATURES]
        start = len(NAMED_FEATURES) + SUMMARY * _POLARITIES.index(candidate.polarity)
        row[start : start + SUMMARY] = candidate.summary
    return rows


def _named_features(
    candidate: Candidate, here: Sequence[Candidate], elsewhere: Sequence[Candidate]
) -> dict[str, float]:
    holder, target, link, _, voice = candidate.pair
    by_syntax = syntax_chances(candidate.passage, candidate.pair)
    others = [(c, *_parties(c)) for c in here if _parties(c) != _parties(candidate)]
    return {
        "stated": _log_odds(candidate.stated),
        "implied": _log_odds(candidate.implied),
        "syntax": _log_odds(by_syntax[1 + _POLARITIES.index(candidate.polarity)]),
        "positive": candidate.polarity == "positive",
        "same elsewhere": _best(c for c in elsewhere if c.polarity == candidate.polarity),
        "opposite elsewhere": _best(c for c in elsewhere if c.polarity != candidate.polarity),
        "reverse here": _best(c for c, h, t in others if (h, t[0]) == (target.chain, holder.chain)),
        "other holder here": _best(c for c, _, t in others if t == target.identity),
        "other target here": _best(c for c, h, _ in others if h == holder.chain),
        "holder's certainty": holder.certainty,
        "target's certainty": target.certainty,
        "holder not named": holder.form != "name",
        "target is a pronoun": target.form == "pronoun",
        "target is a description": target.form == "nominal",
        "speaker outside": holder.head not in candidate.passage.tokens,
        "in own words": voice == 1,
        "reported": voice == 2,
        "holder is no person": holder.sort != "person",
        "target is a topic": target.sort == "topic",
        "target is a group": target.sort == "group",
        "length of link": log(len(link)),
    }


def _parties(candidate: Candidate) -> tuple[int | None, tuple[int | None, str]]:
    return candidate.pair.holder.chain, candidate.pair.target.identity


def _best(candidates: Iterable[Candidate]) -> float:
    return max((candidate.stated for candidate in candidates), default=0.0)


def _log_odds(chance: float) -> float:
    return log((chance + 1e-3) / (1 - chance + 1e-3))
