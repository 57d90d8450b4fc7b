"""Rebuild the shipped opinions model: python scripts/rebuild_opinions.py CORPORA_FOLDER

It judges the stance encoder's candidates.
"""

import logging
import sys
import zlib
from dataclasses import replace
from pathlib import Path

from bywhom.analyse.opinions.model import OpinionsModel
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import Labelled, read_corpus
from bywhom.training.corpora.excerpts import read_excerpts
from bywhom.training.opinions.fitting import calibrated, collect_rows, fit_part

LABELS = Path(__file__).with_name("labels")
# Log odds. A wrong opinion costs more than a missed one.
CAUTION = 0.3


def is_set_aside(document: Labelled) -> bool:
    return zlib.crc32(document.id.encode()) % 5 == 0


def own_labels(corpora: Path) -> list[Labelled]:
    names = ("stances", "voices", "doubts", "opinions")
    return [d for name in names for d in read_excerpts(LABELS / f"{name}.jsonl", corpora)]


def main(corpora: Path) -> None:
    # This model must learn how the encoder errs on articles that it has not met.
    rows = collect_rows(filter(is_set_aside, own_labels(corpora)))
    dev = collect_rows(read_corpus(corpora / "newsroom/dev.jsonl.gz"))
    # The encoder learned from labels of this same standard, so its summaries add nothing.
    parts = {n: calibrated(fit_part(rows[n], may_use_summaries=False), dev[n]) for n in rows}
    parts = {name: replace(part, bias=part.bias - CAUTION) for name, part in parts.items()}
    OpinionsModel(**parts).save(SHIPPED / "opinions")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    main(Path(sys.argv[1]))
