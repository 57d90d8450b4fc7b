"""Print precision and recall by confidence: python scripts/confidence_table.py CORPUS

CORPUS must name its statements' speakers. The first table uses the shipped calibration. In the
second, each article's confidences come from a calibration that was fitted on all the others.
"""

import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mean

from bywhom.analyse.statements import StatementsModel
from bywhom.analyse.statements.speakers import LEAST_CONFIDENCE, confidence_of
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import read_corpus
from bywhom.training.statements.calibration import Trial, fit_weights, run_trials

THRESHOLDS = (LEAST_CONFIDENCE, 0.7, 0.8, 0.9, 0.95)
COLUMNS = (
    "At least", "Named", "Precision", "Strict precision", "Recall", "F1",
    "Up to next row", "Mean confidence", "Right",
)  # fmt: skip

Rated = tuple[float, Trial]


def main(corpus: Path) -> None:
    documents = read_corpus(corpus)
    wanted = sum(bool(s.fields.get("speaker")) for d in documents for s in d.statements)
    if not wanted or len(documents) < 2:
        sys.exit(f"{corpus} needs at least two articles, with statements that have a speaker.")
    model = StatementsModel.load(SHIPPED / "statements")
    articles = run_trials(model, documents)
    fitted = [(confidence_of(t.evidence, model.calibration), t) for own in articles for t in own]
    print_table("Shipped calibration", fitted, wanted)
    print_table("Cross-validated by article", cross_validate(articles), wanted)


def cross_validate(articles: Sequence[Sequence[Trial]]) -> list[Rated]:
    rated = []
    for own in articles:
        weights = fit_weights([trial for other in articles if other is not own for trial in other])
        rated += [(confidence_of(trial.evidence, weights), trial) for trial in own]
    return rated


def print_table(title: str, rated: Sequence[Rated], wanted: int) -> None:
    print(f"\n{title}\n\n| {' | '.join(COLUMNS)} |\n|{' --- |' * len(COLUMNS)}")
    for least, below in pairwise([*THRESHOLDS, 2]):
        named = [trial for confidence, trial in rated if confidence >= least]
        band = [pair for pair in rated if least <= pair[0] < below]
        right = sum(trial.right for trial in named)
        precision = right / max(1, sum(trial.matched for trial in named))
        recall = right / wanted
        f1 = 2 * precision * recall / (precision + recall or 1)
        shares = (precision, right / max(1, len(named)), recall, f1)
        honesty = (mean(c for c, _ in band), mean(t.right for _, t in band)) if band else (0, 0)
        cells = (f"{least:.2f}", len(named), *percent(shares), len(band), *percent(honesty))
        print(f"| {' | '.join(map(str, cells))} |")


def percent(shares: Sequence[float]) -> list[str]:
    return [f"{100 * share:.1f}" for share in shares]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
