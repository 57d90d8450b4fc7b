"""Rebuild the shipped statements model: python scripts/rebuild_statements.py CORPORA_FOLDER

With --speakers-only it refits just the choice of speakers, which is all that a new sources model
calls for.
"""

import logging
import sys
from dataclasses import replace
from pathlib import Path

from bywhom.analyse.statements import StatementsModel
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import read_corpus
from bywhom.training.corpora.excerpts import read_excerpts
from bywhom.training.statements import fit_finder
from bywhom.training.statements.examples import Lesson
from bywhom.training.statements.speakers import fit_speakers

FOLDER = SHIPPED / "statements"
LABELS = Path(__file__).with_name("labels")


def main(corpora: Path, speakers_only: bool) -> None:
    model = StatementsModel.load(FOLDER)
    invented = read_corpus(LABELS / "invented.jsonl")
    unseen = read_corpus(LABELS / "invented_speakers.jsonl")
    if not speakers_only:
        # Every second article, so that a third of them are ones that the encoder has not seen.
        documents = read_corpus(corpora / "polnear/train.jsonl.gz")[::2] + invented + unseen
        lessons = [lesson for lesson in map(Lesson, documents) if lesson.answers]
        model = StatementsModel(*fit_finder(lessons, prunes=True), model.speakers)
    # The encoder has seen neither these nor `unseen`, so they show how far to trust it.
    voices = read_excerpts(LABELS / "voices.jsonl", corpora)
    replace(model, speakers=fit_speakers(model, voices + invented + unseen)).save(FOLDER)


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    match sys.argv[1:]:
        case [corpora, *flags] if flags in ([], ["--speakers-only"]):
            main(Path(corpora), bool(flags))
        case _:
            sys.exit(__doc__)
