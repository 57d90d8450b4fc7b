"""What the archive hands to the linker, and what it gets back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

MOST_EXEMPLARS = 12  # the sightings that stand for one person
UNRESOLVED = 0.0  # the confidence of a name that is no person's, or no particular person's

# For a name and a word, the articles that hold both; for a name and "", those that hold the name.
HitQuery = tuple[str, str]
Hits = Mapping[HitQuery, frozenset[int]]


class Place(NamedTuple):
    """Where a sighting is. It sorts the same whatever order the articles came in."""

    article: str
    start: int  # the offset of the first mention by name


@dataclass(frozen=True, slots=True)
class Sighting:
    """One named person in one article."""

    place: Place
    name: str
    story: str  # equal for reprints
    date: str | None
    profile: bytes  # what the article says of this person, as `link.profiles` packs it
    context: bytes  # the same for the article as a whole, shared by all its sightings


@dataclass(frozen=True, slots=True)
class KnownPerson:
    """Sightings that are already settled as one person, summarised by a few of them."""

    id: str
    size: int
    exemplars: tuple[Sighting, ...]
    fixed: bool = False  # by a user's correction; two fixed people are never joined


@dataclass(frozen=True, slots=True)
class Block:
    """One independent piece of linking: names that could be variants of one another."""

    key: str
    sightings: tuple[Sighting, ...]  # to be placed
    known: tuple[KnownPerson, ...]
    hits: Hits


@dataclass(frozen=True, slots=True)
class Group:
    """One person, as the linker sees them."""

    known: tuple[str, ...]  # the ids of the known people in it, if any
    members: Mapping[Place, float]  # its new sightings, each with P(it belongs), or UNRESOLVED
    exemplars: frozenset[Place]  # the sightings, old or new, that summarise it from now on
    rival: tuple[Place, float] | None  # one of the likeliest other group, and P(same person)


class Reason(NamedTuple):
    text: str  # "Both are described as a surgeon."
    weight: float  # in log odds: for being one person if positive, against if negative


class Comparison(NamedTuple):
    probability: float
    reasons: list[Reason]  # strongest first
