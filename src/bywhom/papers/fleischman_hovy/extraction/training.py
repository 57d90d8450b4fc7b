"""The filter and the statistics, learned from a corpus and some labelled matches in it."""

import csv
import logging
from collections import defaultdict
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

from bywhom.errors import InputError
from bywhom.learn.metrics import Score
from bywhom.link.concepts.statistics import ConceptStatistics, name_key
from bywhom.papers.fleischman_hovy.extraction.filter import HeadCounts, PairFilter, count_heads
from bywhom.papers.fleischman_hovy.extraction.patterns import PATTERNS, Match
from bywhom.papers.fleischman_hovy.extraction.tagging import Found
from bywhom.training.namesakes.text_index import TextIndex

log = logging.getLogger(__name__)

_FOLDS = 5


def read_labels(path: Path, found: Sequence[Found]) -> list[tuple[Match, bool]]:
    """The matches that a table of `article, start, pattern, legitimate` points to."""
    matches = {(f.article, f.start, f.match.pattern): f.match for f in found}
    with path.open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines))
    labelled = [
        (matches[key], row["legitimate"] == "1")
        for row in rows
        if (key := (row["article"], int(row["start"]), row["pattern"])) in matches
    ]
    if not labelled:
        raise InputError(f"No label in {path} points to a match. Use the corpus that it labels.")
    log.info("%s: found %d of its %d matches.", path.name, len(labelled), len(rows))
    return labelled


def train_filter(labelled: Sequence[tuple[Match, bool]], found: Sequence[Found]) -> PairFilter:
    head_counts = count_heads([f.match for f in found])
    for pattern, (precision, recall) in _cross_validate(labelled, head_counts).items():
        log.info("Filter for %s: precision %.3f, recall %.3f.", pattern, precision, recall)
    return PairFilter.fit(labelled, head_counts)


def _cross_validate(
    labelled: Sequence[tuple[Match, bool]], head_counts: HeadCounts
) -> dict[str, Score]:
    kept = [False] * len(labelled)
    for fold in range(_FOLDS):
        rest = [item for at, item in enumerate(labelled) if at % _FOLDS != fold]
        held_out = [match for match, _ in labelled[fold::_FOLDS]]
        kept[fold::_FOLDS] = PairFilter.fit(rest, head_counts).keeps(held_out)
    scores: dict[str, Score] = {}
    for pattern in PATTERNS:
        wanted = [label for match, label in labelled if match.pattern == pattern]
        chosen = [label for match, label in compress(labelled, kept) if match.pattern == pattern]
        scores[pattern] = Score.from_counts(sum(chosen), len(chosen), sum(wanted))
    return scores


def count_statistics(pairs: Sequence[Found], index: TextIndex) -> ConceptStatistics:
    spellings = defaultdict(set)
    for pair in pairs:
        spellings[name_key(pair.name)].add(pair.name)
    articles = {
        key: len(frozenset().union(*map(index.articles, {key, *names})))
        for key, names in spellings.items()
    }
    log.info("Counted %d pairs, with %d names.", len(pairs), len(articles))
    return ConceptStatistics.count(((name_key(p.name), p.match.head) for p in pairs), articles)
