"""Which of the patterns' matches are legitimate: a person's whole name, and a concept that fits.

As in Fleischman, Hovy & Echihabi 2003, each pattern has its own bagged decision trees.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bywhom.language import census, wordnet
from bywhom.language.names import is_title
from bywhom.language.wordlists import word_set
from bywhom.link.concepts.words import FOLDER
from bywhom.papers.fleischman_hovy.extraction.bagging import BaggedTrees
from bywhom.papers.fleischman_hovy.extraction.patterns import PATTERNS, Match, Pattern

THRESHOLD = 0.9

_SUFFIXES = (
    "er", "or", "ess", "ist", "man", "person", "ant", "ial", "ate", "ary", "iot", "ing",
)  # fmt: skip
_KINDS = ("person", "worker", "leader", "organization", "company")  # two stand for "occupation"

HeadCounts = Mapping[Pattern, Mapping[str, int]]


def count_heads(matches: Sequence[Match]) -> HeadCounts:
    return {p: Counter(match.head for match in matches if match.pattern == p) for p in PATTERNS}


def match_features(match: Match, head_counts: HeadCounts) -> dict[str, float]:
    name = match.words[match.name.start : match.name.stop]
    concept = match.words[match.concept.start : match.concept.stop]
    return {
        **_shape(match),
        **_concept(match.head, concept),
        **{f"head_in_{pattern}": head_counts[pattern].get(match.head, 0) for pattern in PATTERNS},
        **_name(name),
        **_case("name", name),
        **_case("concept", concept),
        **_case("both", [*name, *concept]),
    }


def _shape(match: Match) -> dict[str, float]:
    tags = match.tags[match.concept.start : match.concept.stop]
    shape = 4 * ("NNP" in tags[:-1]) + 2 * ("VBG" in tags) + ("JJ" in tags)
    before = min(match.name.start, match.concept.start) - 1
    outside = match.tags[before] if before >= 0 else ""
    return {
        **{f"shape_{number:03b}": shape == number for number in range(8)},
        "concept_has_determiner": tags[0] in ("DT", "PRP$"),
        "after_determiner": outside == "DT",  # "the National Rifle Association"
        "after_preposition": outside == "IN",  # "a friend of Ida Holm, the mayor's driver,"
        "after_comma": outside in (",", "CC"),  # in a list
        "after_proper_noun": outside == "NNP",
    }


def _concept(head: str, words: Sequence[str]) -> dict[str, float]:
    return {
        **{f"head_ends_{suffix}": head.endswith(suffix) for suffix in _SUFFIXES},
        **{f"head_is_{kind}": wordnet.share_under(head, kind) for kind in _KINDS},
        "head_is_title": is_title(head),
        "head_is_general": head in word_set("general_concepts"),
        "head_is_no_word": not wordnet.senses(head),
        "concept_has_digit": any(map(str.isdigit, "".join(words))),
    }


def _name(words: Sequence[str]) -> dict[str, float]:
    given = [census.given_name_frequency(word) for word in words]
    family = [census.surname_frequency(word) for word in words]
    # A word of the dictionary that nobody is called: "Association"
    plain = [
        wordnet.is_common_noun(word) and len(word) > 2 and not given[at] and family[at] < 1e-5
        for at, word in enumerate(words)
    ]
    return {
        "name_tokens": len(words),
        "name_has_title": any(map(is_title, words)),
        "name_ends_in_title": is_title(words[-1]),
        "name_has_common_name": any(given) or any(family),
        "name_begins_with_given_name": given[0],
        "name_ends_in_surname": family[-1],
        "name_ends_in_determiner": words[-1].lower() in ("the", "a", "an"),
        "name_plain_words": sum(plain),
        "name_begins_plainly": plain[0],
        "name_ends_plainly": plain[-1],
        "name_is_place": wordnet.can_be_a(" ".join(words), "location"),
        # Scraped pages run a link's text into the name: "Ida Holm Ida Marie HolmMayor wins"
        "name_ends_in_given_name": given[-1] > family[-1],
        "name_repeats_word": len(set(words)) < len(words),
        "name_inner_capitals": sum(not word[3:].islower() for word in words if len(word) > 4),
    }


def _case(part: str, words: Sequence[str]) -> dict[str, float]:
    capitalised = sum(word[0].isupper() for word in words)
    capitals = sum(word.isupper() for word in words)
    return {
        f"{part}_capitalised": capitalised,
        f"{part}_in_capitals": capitals,
        f"{part}_all_capitalised": capitalised == len(words),
        f"{part}_all_in_capitals": capitals == len(words),
    }


@dataclass(frozen=True)
class PairFilter:
    trees: Mapping[Pattern, BaggedTrees]
    head_counts: HeadCounts  # over all matches in a large corpus, legitimate or not

    @classmethod
    def fit(cls, labelled: Sequence[tuple[Match, bool]], head_counts: HeadCounts) -> "PairFilter":
        trees = {}
        for pattern in PATTERNS:
            own = [(match, label) for match, label in labelled if match.pattern == pattern]
            rows = [match_features(match, head_counts) for match, _ in own]
            table = [list(row.values()) for row in rows]
            trees[pattern] = BaggedTrees.fit(table, [label for _, label in own], list(rows[0]))
        return cls(trees, head_counts)

    def probabilities(self, matches: Sequence[Match]) -> NDArray[np.float64]:
        found = np.zeros(len(matches))
        for pattern, trees in self.trees.items():
            own = [at for at, match in enumerate(matches) if match.pattern == pattern]
            rows = (match_features(matches[at], self.head_counts) for at in own)
            found[own] = trees.probabilities([[row[f] for f in trees.features] for row in rows])
        return found

    def keeps(self, matches: Sequence[Match]) -> list[bool]:
        return (self.probabilities(matches) > THRESHOLD).tolist()

    def save(self, folder: Path) -> None:
        for pattern, trees in self.trees.items():
            trees.save(folder / f"filter_{pattern}.npz")
        text = json.dumps(self.head_counts, indent=0, sort_keys=True)
        (folder / "head_counts.json").write_text(text + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "PairFilter":
        trees = {p: BaggedTrees.load(folder / f"filter_{p}.npz") for p in PATTERNS}
        return cls(trees, json.loads((folder / "head_counts.json").read_bytes()))


@cache
def pair_filter() -> PairFilter:
    """The shipped filter."""
    return PairFilter.load(FOLDER)
