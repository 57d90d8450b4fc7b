"""Rebuild the shipped namesakes model.

pip install ".[encoder]"
python scripts/rebuild_namesakes.py CORPORA_FOLDER
"""

import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from bywhom.link.vocabulary import Vocabulary
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import Labelled, read_corpus
from bywhom.training.corpora.excerpts import read_excerpts
from bywhom.training.namesakes import learn
from bywhom.training.namesakes.examples import Name, Seen, labelled_names, see, see_labelled
from bywhom.training.namesakes.passages import find_passages
from bywhom.training.namesakes.pseudonyms import Cast

LABELS = Path(__file__).with_name("labels")
OURS = ("namesakes", "common_names")  # files in that folder
NEWS = ("news-namesakes/dev", *OURS)
# The weight of a name in each. The common names are the one set that was drawn without regard to
# whether a name is shared, and search results are the least like an archive.
LABELLED = {
    "news-namesakes/dev": 2.0,
    "namesakes": 0.5,
    "common_names": 1.0,
    "weps1/train": 3.0,
    "weps-snippets/train": 0.4,
}
IN_PART = (*OURS, "weps1/train")  # analysed only around their labels
PSEUDONYMS, PSEUDONYM_WEIGHT = 250, 0.1  # of labelled people, and as many of others
BACKGROUND = "unlabelled/allsides"
MORE_PASSAGES = ("unlabelled/wikinews", "worldwide/train", "ecbplus/train", "weps1/train")
HELD_OUT = slice(3, 18_000, 9)  # 2,000 of the background's articles, for checking a whole archive


def documents_of(corpora: Path, name: str) -> list[Labelled]:
    if "/" not in name:
        return read_excerpts(LABELS / f"{name}.jsonl", corpora)
    return read_corpus(corpora / f"{name}.jsonl.gz")


@cache
def corpus(corpora: Path, name: str) -> tuple[list[Labelled], list[Seen]]:
    documents = documents_of(corpora, name)
    return documents, see_labelled(documents) if name in IN_PART else see(documents)


def training_names(corpora: Path) -> list[Name]:
    names = [
        replace(name, weight=weight * name.weight)
        for source, weight in LABELLED.items()
        for name in labelled_names(corpus(corpora, source)[1])
    ]
    seen = [one for source in (*NEWS, "weps1/train") for one in corpus(corpora, source)[1]]
    for is_labelled in (True, False):
        cast = Cast(one for one in seen if bool(one.person) == is_labelled)
        names += cast.pseudonyms(PSEUDONYMS, PSEUDONYM_WEIGHT)
    return names


def vocabulary_of(corpora: Path) -> Vocabulary:
    """Its network learns from no labelled name, or the weights would trust it too much."""
    from bywhom.training.namesakes.network import learn_network
    from bywhom.training.namesakes.vocabulary import learn_vocabulary

    texts = [document.text for document in documents_of(corpora, BACKGROUND)]
    del texts[HELD_OUT]
    texts += [document.text for name in MORE_PASSAGES for document in documents_of(corpora, name)]
    vocabulary = learn_vocabulary(texts)
    labelled = (d for name in LABELLED for d in documents_of(corpora, name))
    queries = {m.fields.get("query") or d.meta["query"] for d in labelled for m in d.mentions}
    names = map(str.split, queries)
    people = find_passages(texts, without={f"{words[0]} {words[-1]}" for words in names})
    vocabulary.network = learn_network(people, vocabulary)
    return vocabulary


def main(corpora: Path) -> None:
    learn(training_names(corpora), vocabulary_of(corpora)).save(SHIPPED / "namesakes")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
