"""Labelled corpora, in the annotated format or as their makers publish them."""

from pathlib import Path

from bywhom.training.corpora.annotated import read_annotated
from bywhom.training.corpora.labelled import Labelled


def read_corpus(path: Path) -> list[Labelled]:
    return list(read_annotated(path))
