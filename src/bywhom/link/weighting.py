"""A sighting, unpacked and weighted so that it can be compared with others."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bywhom.language.names import reigns
from bywhom.link.blocks import family_last
from bywhom.link.passages import Reading, passage_of
from bywhom.link.profiles import Profile, terms, unpack_context, unpack_profile
from bywhom.link.sightings import Place, Sighting
from bywhom.link.variants import Form
from bywhom.link.vocabulary import Floats, Ids, Vocabulary, unit

_SKETCH_WIDTH = 1024
_BY_RANK = 1 / np.arange(6, 1000, dtype=np.float32)  # for lists that have the weightiest first
_BLEND = {"article": 1.0, "near": 1.0, "description": 0.5}
_PASSING_MENTIONS = 4
_PASSING_TOKENS = 100  # of the article, for each mention; with fewer, it is about that person


class Bag(NamedTuple):
    """Distinct terms or names, with tf-idf weights whose squares sum to 1."""

    ids: Ids
    weights: Floats
    wordings: Sequence[str]


@dataclass(frozen=True, eq=False)
class Weighted:
    """The person's own name is left out of every bag: all namesakes share it."""

    place: Place
    form: Form
    profile: Profile
    day: int | None
    length: int
    prose: float
    bags: dict[str, Bag]
    reading: Reading

    @property
    def is_in_passing(self) -> bool:
        most = min(_PASSING_MENTIONS, self.length / _PASSING_TOKENS)
        return self.profile.mentions <= most and not self.profile.heads


def weigh(sighting: Sighting, vocabulary: Vocabulary) -> Weighted:
    profile, context = unpack_profile(sighting.profile), unpack_context(sighting.context)
    is_reigning = reigns(profile.heads) and not family_last(sighting.name).is_full
    form = Form(sighting.name, profile.not_suffix, is_reigning)
    own, surname = frozenset(terms(sighting.name)), terms(form.name.last)

    def words(found: Iterable[str], counts: Floats | None = None) -> Bag:
        kept = [term for term in dict.fromkeys(found) if term not in own]
        ids = vocabulary.ids(kept)
        idf = vocabulary.idf(ids)
        return Bag(ids, unit(idf if counts is None else idf * counts[: len(kept)]), kept)

    def names(found: Iterable[str]) -> Bag:
        entries = ((vocabulary.name(wording), wording) for wording in found)
        kept = {e.id: (e.idf, wording) for e, wording in entries if e.terms.isdisjoint(surname)}
        idf = np.array([idf for idf, _ in kept.values()], np.float32)
        weights = unit(idf * _BY_RANK[: len(kept)])
        return Bag(np.fromiter(kept, np.int64), weights, [name for _, name in kept.values()])

    counts = np.sqrt([n for term, n in context.words.items() if term not in own], dtype=np.float32)
    bags = {
        "article": words(context.words, counts),
        "near": words(profile.words, _BY_RANK),
        "sentence": words(profile.sentence),
        "description": words(terms(" ".join(profile.descriptions + profile.heads))),
        "organisation": words(terms(profile.organisation)),
        "names": names(context.names),
        "near_names": names(profile.names),
    }
    passage = passage_of(sighting.name, profile.words, profile.sentence, context.words)
    return Weighted(
        place=sighting.place,
        form=form,
        profile=profile,
        day=_day(sighting.date),
        length=context.length,
        prose=context.prose / 100,
        bags=bags | {"whole": _blend(bags)},
        reading=vocabulary.read(passage),
    )


def sketch(sightings: Iterable[Sighting], vocabulary: Vocabulary) -> Floats:
    """The words near them, hashed into one short vector, for finding candidates among thousands."""
    near = [vocabulary.ids(unpack_profile(sighting.profile).words) for sighting in sightings]
    ids = np.concatenate(near)
    weights = vocabulary.idf(ids) * np.concatenate([_BY_RANK[: len(own)] for own in near])
    signed = np.where(ids & _SKETCH_WIDTH, weights, -weights)
    return unit(np.bincount(ids % _SKETCH_WIDTH, signed, _SKETCH_WIDTH).astype(np.float32))


def _blend(bags: dict[str, Bag]) -> Bag:
    """One bag for all the words, in which those that are about the person count for more."""
    ids = np.concatenate([bags[kind].ids for kind in _BLEND])
    weights = np.concatenate([share * bags[kind].weights for kind, share in _BLEND.items()])
    distinct, places = np.unique(ids, return_inverse=True)
    return Bag(distinct, unit(np.bincount(places, weights).astype(np.float32)), ())


def _day(date: str | None) -> int | None:
    """A day's number. A month or a year counts as its middle."""
    if not date:
        return None
    try:
        whole = {4: f"{date}-07-01", 7: f"{date}-15"}.get(len(date), date[:10])
        return datetime.date.fromisoformat(whole).toordinal()
    except ValueError:
        return None
