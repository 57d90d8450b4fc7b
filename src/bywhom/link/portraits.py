"""A sighting, unpacked and weighted so that it can be compared with others."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bywhom.link.profiles import Profile, terms, unpack_context, unpack_profile
from bywhom.link.sightings import Place, Sighting
from bywhom.link.variants import Form
from bywhom.link.vocabulary import Floats, Ids, Vocabulary

SKETCH_WIDTH = 1024
_EVERYDAY_IDF = 1.0  # a word that is in a third of all articles says nothing of anyone
_HALF_WEIGHT_RANK = 20


class Bag(NamedTuple):
    """Distinct terms or names, with tf-idf weights whose squares sum to 1."""

    ids: Ids
    weights: Floats
    idf: Floats
    wordings: Sequence[str]


@dataclass(frozen=True, eq=False)
class Portrait:
    """The person's own name is left out of every bag: all namesakes share it."""

    place: Place
    form: Form
    profile: Profile
    day: int | None
    outlet: str
    length: int
    prose: float
    bags: dict[str, Bag]
    meanings: dict[str, Floats]

    def sketch(self) -> Floats:
        """The bags hashed into one short vector, for finding candidates among thousands."""
        sketch = np.zeros(SKETCH_WIDTH, np.float32)
        for ids, weights, _, _ in self.bags.values():
            np.add.at(sketch, ids % SKETCH_WIDTH, np.where(ids & SKETCH_WIDTH, weights, -weights))
        return sketch


def portray(sighting: Sighting, vocabulary: Vocabulary) -> Portrait:
    profile, context = unpack_profile(sighting.profile), unpack_context(sighting.context)
    own = frozenset(terms(sighting.name))

    def words(counts: dict[str, float]) -> Bag:
        kept = {term: count for term, count in counts.items() if term not in own}
        ids = vocabulary.ids(kept)
        return _bag(ids, vocabulary.idf(ids), kept)

    def names(counts: dict[str, float]) -> Bag:
        surname = terms(Form(sighting.name).name.last)
        found = {
            entry[0]: (name, entry[1])
            for name in reversed(counts)
            if not (entry := vocabulary.name(name))[2] <= own and entry[2].isdisjoint(surname)
        }
        idf = np.array([idf for _, idf in found.values()], np.float32)
        return _bag(np.fromiter(found, np.int64), idf, {n: counts[n] for n, _ in found.values()})

    bags = {
        "article": words({term: count**0.5 for term, count in context.words.items()}),
        "near": words(_by_rank(profile.words)),
        "sentence": words(dict.fromkeys(profile.sentence, 1)),
        "description": words(
            dict.fromkeys(terms(" ".join(profile.descriptions + profile.heads)), 1)
        ),
        "role": words(dict.fromkeys(terms(" ".join(profile.heads)), 1)),
        "names": names(_by_rank(context.names)),
        "near_names": names(_by_rank(profile.names)),
    }
    return Portrait(
        place=sighting.place,
        form=Form(sighting.name, profile.not_suffix),
        profile=profile,
        day=_day(sighting.date),
        outlet=context.outlet,
        length=context.length,
        prose=context.prose / 100,
        bags=bags,
        meanings={
            kind: vocabulary.meaning(bags[kind].ids, bags[kind].weights)
            for kind in ("article", "near", "description", "role")
        },
    )


def _by_rank(ranked: Sequence[str]) -> dict[str, float]:
    return {item: 1 / (_HALF_WEIGHT_RANK + rank) for rank, item in enumerate(ranked)}


def _bag(ids: Ids, idf: Floats, counts: dict[str, float]) -> Bag:
    weights = np.fromiter(counts.values(), np.float32) * np.maximum(idf - _EVERYDAY_IDF, 0)
    return Bag(ids, weights / max(float(np.sqrt(weights @ weights)), 1e-9), idf, list(counts))


def _day(date: str | None) -> int | None:
    """A day's number. A month or a year counts as its middle."""
    if not date:
        return None
    try:
        whole = {4: f"{date}-07-01", 7: f"{date}-15"}.get(len(date), date[:10])
        return datetime.date.fromisoformat(whole).toordinal()
    except ValueError:
        return None
