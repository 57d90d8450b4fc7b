"""WordNet 3.0's nouns: their senses, what they are kinds of, and a coarse class for each.

A synset is a number. A noun may be given in any case, in the plural, or as several words.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal

import numpy as np

from bywhom.language.tables import Ragged, unpack_strings
from bywhom.language.wordlists import DATA, WORDS_REMEMBERED

FOLDER = DATA / "wordnet"

SemanticClass = Literal[
    "person", "group", "place", "time", "quantity", "communication", "event", "animal", "object",
    "abstraction",
]  # fmt: skip

# The first of these that a synset falls under gives its class.
_CLASS_ROOTS: tuple[tuple[str, SemanticClass], ...] = (
    ("person", "person"),
    ("social group", "group"),
    ("people", "group"),
    ("location", "place"),
    ("time period", "time"),
    ("animal", "animal"),
)
# Failing that, the number of its lexicographer file does.
_TOPIC_CLASSES: dict[int, SemanticClass] = {
    4: "event", 6: "object", 8: "object", 10: "communication", 11: "event", 13: "object",
    15: "place", 17: "object", 18: "person", 20: "object", 22: "event", 23: "quantity",
    27: "object", 28: "time",
}  # fmt: skip
_PLURAL_ENDINGS = (
    ("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
    ("men", "man"), ("ies", "y"),
)  # fmt: skip


class _Nouns:
    def __init__(self) -> None:
        with np.load(FOLDER / "nouns.npz") as arrays:
            self.words = unpack_strings(arrays["words"])
            plurals = unpack_strings(arrays["plurals"])
            self.singulars: dict[str, str] = dict(line.split() for line in plurals)
            self.senses = Ragged(arrays, "senses")
            self.sense_counts = arrays["sense_counts"]
            self.parents = Ragged(arrays, "parents")
            self.topics = arrays["topics"]
            self.instances = arrays["instances"]

    def row(self, noun: str) -> int | None:
        word = "_".join(noun.lower().split())
        regular = (word[: -len(end)] + base for end, base in _PLURAL_ENDINGS if word.endswith(end))
        for form in (word, self.singulars.get(word, word), *regular):
            at = bisect_left(self.words, form)
            if at < len(self.words) and self.words[at] == form:
                return at
        return None


@cache
def _nouns() -> _Nouns:
    return _Nouns()


@lru_cache(WORDS_REMEMBERED)
def senses(noun: str) -> tuple[int, ...]:
    """The noun's synsets, commonest first; none if WordNet lacks it."""
    row = _nouns().row(noun)
    return () if row is None else tuple(_nouns().senses[row])


@lru_cache(WORDS_REMEMBERED)
def sense_shares(noun: str) -> Mapping[int, float]:
    """How likely each sense is, from SemCor's counts and the order of the senses.

    Individuals count only if the word has no other sense: "baker" is a trade, not Chet Baker.
    """
    nouns = _nouns()
    if (row := nouns.row(noun)) is None:
        return {}
    counts = nouns.sense_counts[nouns.senses.place(row)].tolist()
    weights = {s: counts[rank] + 1 / (rank + 1) for rank, s in enumerate(nouns.senses[row])}
    weights = {s: weight for s, weight in weights.items() if not nouns.instances[s]} or weights
    total = sum(weights.values())
    return {synset: weight / total for synset, weight in weights.items()}


def is_common_noun(noun: str) -> bool:
    """Whether WordNet has a sense of it that is not an individual, as "Texas" and "Darwin" are."""
    return not all(_nouns().instances[sense] for sense in senses(noun))


@lru_cache(WORDS_REMEMBERED)
def uses(noun: str) -> int:
    """How often SemCor, some 350,000 words of prose, has it as a noun."""
    nouns = _nouns()
    row = nouns.row(noun)
    return 0 if row is None else int(nouns.sense_counts[nouns.senses.place(row)].sum())


def hypernyms(synset: int) -> list[int]:
    """The synsets directly above this one."""
    return _nouns().parents[synset]


@cache
def ancestors(synset: int) -> Mapping[int, int]:
    """The synset and all above it, each with the fewest links that reach it."""
    found = {synset: 0}
    for parent in hypernyms(synset):
        for above, links in ancestors(parent).items():
            found[above] = min(links + 1, found.get(above, links + 1))
    return found


@lru_cache(WORDS_REMEMBERED)
def noun_ancestors(noun: str) -> Mapping[int, int]:
    """`ancestors` over all of the noun's senses."""
    found: dict[int, int] = {}
    for sense in senses(noun):
        for above, links in ancestors(sense).items():
            found[above] = min(links, found.get(above, links))
    return found


@lru_cache(WORDS_REMEMBERED)
def share_under(noun: str, kind: str) -> float:
    """The probability that the noun means a kind of `kind`, in that word's commonest sense."""
    root = senses(kind)[0]
    return sum((p for sense, p in sense_shares(noun).items() if root in ancestors(sense)), 0.0)


def is_a(noun: str, kind: str) -> bool:
    """Whether the noun usually means a kind of `kind`: `is_a("senator", "person")`."""
    return share_under(noun, kind) >= 0.5


def can_be_a(noun: str, kind: str) -> bool:
    """Whether it does so in any sense: a "chair" can be a person."""
    return share_under(noun, kind) > 0


@lru_cache(WORDS_REMEMBERED)
def semantic_class(noun: str) -> SemanticClass | None:
    """The noun's likeliest class; None if WordNet lacks it. Organisations are groups."""
    shares: dict[SemanticClass, float] = defaultdict(float)
    for sense, share in sense_shares(noun).items():
        shares[_synset_class(sense)] += share
    return max(shares, key=shares.__getitem__, default=None)


def _synset_class(synset: int) -> SemanticClass:
    if synset == senses("group")[0]:  # but not all under it, which includes series and collections
        return "group"
    for root, name in _CLASS_ROOTS:
        if senses(root)[0] in ancestors(synset):
            return name
    return _TOPIC_CLASSES.get(int(_nouns().topics[synset]), "abstraction")


@lru_cache(WORDS_REMEMBERED)
def distance(first: str, second: str) -> int | None:
    """The fewest is-a links between any senses of two nouns: 0 for synonyms, None if unknown."""
    one, other = noun_ancestors(first), noun_ancestors(second)
    return min((one[shared] + other[shared] for shared in one.keys() & other.keys()), default=None)


def subsumes(general: str, specific: str) -> bool:
    """Whether a sense of `general` is, or is above, a sense of `specific`."""
    return not noun_ancestors(specific).keys().isdisjoint(senses(general))
