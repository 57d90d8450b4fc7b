"""Print how often speakers are right, by confidence: python scripts/confidence_table.py CORPUS

CORPUS must label voices, or name its statements' speakers.
"""

import sys
from itertools import pairwise
from pathlib import Path
from statistics import mean

from bywhom.analyse.statements import StatementsModel
from bywhom.analyse.statements.speakers import LEAST_CONFIDENCE
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import read_corpus
from bywhom.training.statements.speakers import questions, trials

BANDS = (LEAST_CONFIDENCE, 0.7, 0.8, 0.85, 0.95, 1.01)


def main(corpus: Path) -> None:
    model = StatementsModel.load(SHIPPED / "statements")
    rated = trials(model.speakers, list(questions(model, read_corpus(corpus))))
    print("| Confidence | Statements | Mean confidence | Right | Right, from here up |")
    print("| --- " * 5 + "|")
    for least, below in pairwise(BANDS):
        if band := [(chance, right) for chance, right in rated if least <= chance < below]:
            above = mean(right for chance, right in rated if chance >= least)
            shares = (*(mean(column) for column in zip(*band, strict=True)), above)
            cells = " | ".join(f"{100 * share:.1f}" for share in shares)
            print(f"| {least:.2f} to {min(below, 1):.2f} | {len(band)} | {cells} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
