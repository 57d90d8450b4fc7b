"""Rebuild the shipped `sources` model: python scripts/rebuild_coreference.py CORPORA_FOLDER"""

import logging
import sys
from pathlib import Path

from bywhom.model_files import SHIPPED
from bywhom.training.coreference import examples_from, examples_from_news
from bywhom.training.coreference.ranker import fit_ranker
from bywhom.training.corpora import Labelled, read_corpus

WEIGHTS = {"gum": 1.0, "litbank": 0.5, "gap": 1.0, "ecbplus": 1.0}  # novels are least like news
NEWS_WEIGHT = 1.5
ALLSIDES_ARTICLES = 700
NON_COMMERCIAL_GENRES = {"essay", "fiction", "letter", "podcast", "whow"}


def labelled(corpora: Path, name: str) -> list[Labelled]:
    documents = read_corpus(corpora / name / "train.jsonl.gz")
    if name == "gum":
        return [d for d in documents if d.meta["genre"] not in NON_COMMERCIAL_GENRES]
    return documents


def news(corpora: Path, allsides_articles: int) -> list[str]:
    folder = corpora / "unlabelled"
    articles = read_corpus(folder / "allsides.jsonl.gz")[:allsides_articles]
    return [article.text for article in articles + read_corpus(folder / "wikinews.jsonl.gz")]


def main(corpora: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    examples = []
    for name, weight in WEIGHTS.items():
        examples += examples_from(labelled(corpora, name), weight)
    examples += examples_from_news(news(corpora, ALLSIDES_ARTICLES), NEWS_WEIGHT)
    fit_ranker(examples).save(SHIPPED / "sources")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
