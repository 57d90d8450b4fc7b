"""Rebuild the shipped model of roles: python scripts/rebuild_roles.py CORPORA_FOLDER"""

import logging
import sys
from pathlib import Path

from bywhom.analyse.coreference import Ranker, resolve
from bywhom.analyse.statements import Document, StatementsModel, find_attributions
from bywhom.language.parsing import parse_text
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import read_corpus
from bywhom.training.corpora.excerpts import read_excerpts
from bywhom.training.roles import fit_roles


def main(corpora: Path) -> None:
    documents = read_corpus(corpora / "newsroom/train.jsonl.gz")
    documents += read_excerpts(Path(__file__).with_name("labels") / "voices.jsonl", corpora)
    statements = StatementsModel.load(SHIPPED / "statements")
    sources = Ranker.load(SHIPPED / "sources")
    parsed = ((document, parse_text(document.text)) for document in documents if document.people)
    fit_roles(
        (
            document,
            parse,
            resolve(parse, find_attributions(Document(parse), statements), [], sources),
        )
        for document, parse in parsed
    ).save()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    main(Path(sys.argv[1]))
