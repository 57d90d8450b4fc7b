"""Rebuild the shipped namesakes model.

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
from bywhom.training.namesakes.embedding import find_passages, learn_embedding
from bywhom.training.namesakes.examples import Name, Seen, labelled_names, see
from bywhom.training.namesakes.pseudonyms import Cast
from bywhom.training.namesakes.vocabulary import learn_vocabulary

OURS = "labels"  # stands for the file below
LABELS = Path(__file__).with_name("labels") / "namesakes.jsonl"
# The weight of a name in each. Search results are the least like an archive.
LABELLED = {"news-namesakes/dev": 2.0, OURS: 0.3, "weps1/train": 1.0, "weps-snippets/train": 0.4}
SHARED_WEIGHT = 4  # of our names, since five in six have only one bearer
# The people whom these name, but do not label, are given pseudonyms.
CAST = ("news-namesakes/dev", OURS, "weps1/train")
PSEUDONYMS, PSEUDONYM_WEIGHT = 250, 0.3
BACKGROUND = "unlabelled/allsides"
MORE_PASSAGES = ("unlabelled/wikinews", "worldwide/train", "ecbplus/train")
HELD_OUT = slice(3, 18_000, 9)  # 2,000 of the background's articles, for checking a whole archive


def documents_of(corpora: Path, name: str) -> list[Labelled]:
    if name == OURS:
        return read_excerpts(LABELS, corpora)
    return read_corpus(corpora / f"{name}.jsonl.gz")


@cache
def corpus(corpora: Path, name: str) -> tuple[list[Labelled], list[Seen]]:
    documents = documents_of(corpora, name)
    return documents, see(documents)


def training_names(corpora: Path) -> list[Name]:
    names = []
    for source, weight in LABELLED.items():
        for name in labelled_names(corpus(corpora, source)[1]):
            more = SHARED_WEIGHT if source == OURS and len(set(name.people)) > 1 else 1
            names.append(replace(name, weight=weight * more * name.weight))
    cast = Cast(one for source in CAST for one in corpus(corpora, source)[1] if not one.person)
    return names + cast.pseudonyms(PSEUDONYMS, PSEUDONYM_WEIGHT)


def vocabulary_of(corpora: Path) -> Vocabulary:
    """Its embedding learns from no labelled name, or the weights would trust it too much."""
    texts = [document.text for document in documents_of(corpora, BACKGROUND)]
    vocabulary = learn_vocabulary(texts)
    del texts[HELD_OUT]
    texts += [document.text for name in MORE_PASSAGES for document in documents_of(corpora, name)]
    labelled = (d for name in ("news-namesakes/dev", OURS) for d in documents_of(corpora, name))
    names = (mention.fields["query"].split() for d in labelled for mention in d.mentions)
    passages = find_passages(texts, without={f"{words[0]} {words[-1]}" for words in names})
    vocabulary.embedding = learn_embedding(passages, vocabulary)
    return vocabulary


def main(corpora: Path) -> None:
    learn(training_names(corpora), vocabulary_of(corpora)).save(SHIPPED / "namesakes")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
