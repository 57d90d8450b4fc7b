"""Rebuild the shipped opinions model: python scripts/rebuild_opinions.py CORPORA_FOLDER"""

import logging
import sys
from pathlib import Path

from bywhom.model_files import SHIPPED
from bywhom.training.opinions import train


def main(corpora: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    train(
        [corpora / "opinions" / "train.jsonl.gz", corpora / "newsmtsc" / "train.jsonl.gz"],
        corpora / "opinions" / "dev.jsonl.gz",
        None,
        SHIPPED / "opinions",
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
