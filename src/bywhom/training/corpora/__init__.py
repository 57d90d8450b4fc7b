"""Labelled corpora, in the annotated format or as their makers publish them."""

from bywhom.training.corpora.annotated import labelled_from_record
from bywhom.training.corpora.formats import read_corpus
from bywhom.training.corpora.labelled import Labelled

__all__ = ["Labelled", "labelled_from_record", "read_corpus"]
