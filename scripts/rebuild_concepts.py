"""Rebuild data/concepts: the pair filter, the concept statistics and the word frequencies.

Usage: pip install ".[papers,spacy]" && python scripts/rebuild_concepts.py CORPORA

The labels beside this script are model-labelled. A match is legitimate if its name is a person's
whole name and no more, and its concept describes that person and is not merely "man" or the like.
concept_matches.csv trains the filter. concept_audit.csv is a later random sample of the pairs that
the filter kept, from which nothing is learned.
"""

import argparse
import logging
from itertools import compress
from pathlib import Path

from bywhom.link.concepts.words import FOLDER, WordFrequencies
from bywhom.papers.fleischman_hovy.extraction.tagging import find_in_corpus
from bywhom.papers.fleischman_hovy.extraction.training import (
    count_statistics,
    read_labels,
    train_filter,
)
from bywhom.training.corpora import read_corpus
from bywhom.training.namesakes.text_index import TextIndex

LABELS = Path(__file__).parent / "labels"


def main(corpora: Path) -> None:
    articles = read_corpus(corpora / "unlabelled" / "allsides.jsonl.gz")
    texts = [article.text for article in articles]
    found = list(find_in_corpus(articles))

    pair_filter = train_filter(read_labels(LABELS / "concept_matches.csv", found), found)
    pairs = list(compress(found, pair_filter.keeps([f.match for f in found])))
    audit = [label for _, label in read_labels(LABELS / "concept_audit.csv", pairs)]
    print(f"{sum(audit)} of the {len(audit)} audited pairs are legitimate.")

    for table in (
        pair_filter,
        count_statistics(pairs, TextIndex(texts)),
        WordFrequencies.count(texts),
    ):
        table.save(FOLDER)


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    main(parser.parse_args().corpora)
