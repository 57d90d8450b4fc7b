"""Rebuild the shipped namesakes model.

python scripts/rebuild_namesakes.py CORPORA_FOLDER
"""

import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from bywhom.analyse.coreference import CoreferenceModel
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import Labelled, read_corpus
from bywhom.training.namesakes import learn
from bywhom.training.namesakes.examples import Name, Seen, labelled_names, see
from bywhom.training.namesakes.pseudonyms import Cast
from bywhom.training.namesakes.vocabulary import learn_vocabulary

# The weight of a name in each. Search results are the least like an archive.
LABELLED = {"news-namesakes/dev": 1.5, "weps1/train": 1.0, "weps-snippets/train": 0.4}
# The people whom these name, but do not label, are given pseudonyms. Real namesakes are seldom in
# one line of work, so most must come from outside politics.
CAST = ("news-namesakes/dev", "unlabelled/wikinews", "ecbplus/train", "weps1/train")
PSEUDONYMS, PSEUDONYM_WEIGHT = 450, 0.15
BACKGROUND = "unlabelled/allsides"


@cache
def corpus(corpora: Path, name: str) -> tuple[list[Labelled], list[Seen]]:
    documents = read_corpus(corpora / f"{name}.jsonl.gz")
    return documents, see(documents, CoreferenceModel.load(SHIPPED / "sources"))


def training_names(corpora: Path) -> list[Name]:
    names = [
        replace(name, weight=weight * name.weight)
        for source, weight in LABELLED.items()
        for name in labelled_names(corpus(corpora, source)[1])
    ]
    cast = Cast(one for source in CAST for one in corpus(corpora, source)[1] if not one.person)
    return names + cast.pseudonyms(PSEUDONYMS, PSEUDONYM_WEIGHT)


def main(corpora: Path) -> None:
    background = read_corpus(corpora / f"{BACKGROUND}.jsonl.gz")
    vocabulary = learn_vocabulary([document.text for document in background])
    learn(training_names(corpora), vocabulary).save(SHIPPED / "namesakes")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
