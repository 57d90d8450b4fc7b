"""A sighting, unpacked and weighted so that it can be compared with others."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bywhom.language.names import reigns
from bywhom.link.blocks import family_last
from bywhom.link.profiles import Profile, terms, unpack_context, unpack_profile
from bywhom.link.sightings import Place, Sighting
from bywhom.link.variants import Form
from bywhom.link.vocabulary import Floats, Ids, Vocabulary

_SKETCH_WIDTH = 1024
_BY_RANK = 1 / np.arange(6, 1000, dtype=np.float32)  # for lists that have the weightiest first
_BLEND = {"article": 1.0, "near": 1.0, "description": 0.5}


class Bag(NamedTuple):
    """Distinct terms or names, with tf-idf weights whose squares sum to 1."""

    ids: Ids
    weights: Floats
    wordings: Sequence[str]


@dataclass(frozen=True, eq=False)
class Portrait:
    """The person's own name is left out of every bag: all namesakes share it."""

    place: Place
    form: Form
    profile: Profile
    day: int | None
    length: int
    prose: float
    bags: dict[str, Bag]
    meanings: dict[str, Floats]


def portray(sighting: Sighting, vocabulary: Vocabulary) -> Portrait:
    profile, context = unpack_profile(sighting.profile), unpack_context(sighting.context)
    is_reigning = reigns(profile.heads) and not family_last(sighting.name).is_full
    form = Form(sighting.name, profile.not_suffix, is_reigning)
    own, surname = frozenset(terms(sighting.name)), terms(form.name.last)

    def words(found: Iterable[str], counts: Floats | None = None) -> Bag:
        kept = [term for term in dict.fromkeys(found) if term not in own]
        ids = vocabulary.ids(kept)
        idf = vocabulary.idf(ids)
        return Bag(ids, _unit(idf if counts is None else idf * counts[: len(kept)]), kept)

    def names(found: Iterable[str]) -> Bag:
        entries = ((vocabulary.name(wording), wording) for wording in found)
        kept = {e.id: (e.idf, wording) for e, wording in entries if e.terms.isdisjoint(surname)}
        idf = np.array([idf for idf, _ in kept.values()], np.float32)
        weights = _unit(idf * _BY_RANK[: len(kept)])
        return Bag(np.fromiter(kept, np.int64), weights, [name for _, name in kept.values()])

    counts = np.array([count for term, count in context.words.items() if term not in own])
    bags = {
        "article": words(context.words, np.sqrt(counts, dtype=np.float32)),
        "near": words(profile.words, _BY_RANK),
        "sentence": words(profile.sentence),
        "description": words(terms(" ".join(profile.descriptions + profile.heads))),
        "names": names(context.names),
        "near_names": names(profile.names),
    }
    return Portrait(
        place=sighting.place,
        form=form,
        profile=profile,
        day=_day(sighting.date),
        length=context.length,
        prose=context.prose / 100,
        bags=bags | {"whole": _blend(bags)},
        meanings={
            kind: vocabulary.meaning(bags[kind].ids, bags[kind].weights)
            for kind in ("article", "near", "description")
        },
    )


def sketch(portraits: Iterable[Portrait]) -> Floats:
    """All their words hashed into one short vector, for finding candidates among thousands."""
    total = np.zeros(_SKETCH_WIDTH, np.float32)
    for ids, weights, _ in (portrait.bags["whole"] for portrait in portraits):
        signed = np.where(ids & _SKETCH_WIDTH, weights, -weights)
        total += np.bincount(ids % _SKETCH_WIDTH, signed, _SKETCH_WIDTH)
    return _unit(total)


def _blend(bags: dict[str, Bag]) -> Bag:
    """One bag for all the words, in which those that are about the person count for more."""
    ids = np.concatenate([bags[kind].ids for kind in _BLEND])
    weights = np.concatenate([share * bags[kind].weights for kind, share in _BLEND.items()])
    distinct, places = np.unique(ids, return_inverse=True)
    return Bag(distinct, _unit(np.bincount(places, weights).astype(np.float32)), ())


def _unit(weights: Floats) -> Floats:
    return weights / max(float(weights @ weights) ** 0.5, 1e-9)


def _day(date: str | None) -> int | None:
    """A day's number. A month or a year counts as its middle."""
    if not date:
        return None
    try:
        whole = {4: f"{date}-07-01", 7: f"{date}-15"}.get(len(date), date[:10])
        return datetime.date.fromisoformat(whole).toordinal()
    except ValueError:
        return None
