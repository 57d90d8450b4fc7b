"""Rebuild the shipped statements model: python scripts/rebuild_statements.py CORPORA_FOLDER

With --confidence-only it keeps the weights and refits the calibration, which is all that a new
sources model calls for.
"""

import logging
import sys
from dataclasses import replace
from pathlib import Path

from bywhom.analyse.statements import StatementsModel
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import read_corpus
from bywhom.training.statements import train
from bywhom.training.statements.calibration import calibrate

FOLDER = SHIPPED / "statements"
STATEMENTS = "polnear/train.jsonl.gz"
SPEAKERS = "speakers/dev.jsonl.gz"

if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    match sys.argv[1:]:
        case [corpora]:
            train([Path(corpora, STATEMENTS)], Path(corpora, SPEAKERS), None, FOLDER)
        case [corpora, "--confidence-only"]:
            model = StatementsModel.load(FOLDER)
            calibration = calibrate(model, read_corpus(Path(corpora, SPEAKERS)))
            replace(model, calibration=calibration).save(FOLDER)
        case _:
            sys.exit(__doc__)
