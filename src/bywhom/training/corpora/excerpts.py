"""Labels that are kept apart from their text, which may not be passed on."""

import json
from functools import cache
from pathlib import Path

from bywhom.errors import InputError
from bywhom.training.corpora.annotated import labelled_from_record
from bywhom.training.corpora.files import at_line, numbered_lines
from bywhom.training.corpora.formats import read_corpus
from bywhom.training.corpora.labelled import Labelled


def read_excerpts(labels: Path, corpora: Path) -> list[Labelled]:
    """Each line is an annotated record without its text. In its place are `corpus`, a file in the
    folder `corpora`, and `excerpt`, the span of that article from which the other offsets count."""

    @cache
    def texts(corpus: str) -> dict[str, str]:
        return {document.id: document.text for document in read_corpus(corpora / corpus)}

    documents = []
    for number, line in numbered_lines(labels):
        with at_line(labels, number):
            try:
                record = json.loads(line)
                text = texts(record["corpus"])[record["id"]][slice(*record["excerpt"])]
            except (ValueError, KeyError, TypeError) as error:
                raise InputError(
                    f"this points to no article in {corpora}. Each line must be a JSON object with "
                    "a `corpus` in that folder, the `id` of an article in it, and an `excerpt`."
                ) from error
            documents.append(labelled_from_record(record | {"text": text}))
    return documents
