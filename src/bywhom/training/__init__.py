"""Corpus readers, trainers and scoring. `train` and `score` are the ways in.

Each imports its work when it is called, since the command line must start quickly.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import assert_never

from bywhom.model_files import Kind, replacing

# Takes the corpora, the one to tune on, the learner's name, and the folder to save in.
Trainer = Callable[[Sequence[Path], Path | None, str | None, Path], None]


def train(
    kind: Kind,
    corpora: Sequence[Path],
    output: Path,
    *,
    dev: Path | None = None,
    learner: str | None = None,
) -> None:
    """Save a model in `output`, for `--model`."""
    trainer = _trainer(kind)
    with replacing(output / kind) as folder:
        trainer(corpora, dev, learner, folder)


def score(
    task: str,
    gold: Path,
    predicted: Path | None = None,
    *,
    model: Path | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> dict[str, float]:
    """The task's figures for a prediction or, without one, for what the models find."""
    from bywhom.training.corpora import read_corpus
    from bywhom.training.evaluate import evaluate, predict, task_named

    keep_mentions = task_named(task).keep_mentions
    if predicted:
        return evaluate(task, gold, predicted)
    documents = read_corpus(gold)
    return evaluate(task, documents, predict(documents, keep_mentions, model, jobs, progress))


def _trainer(kind: Kind) -> Trainer:
    match kind:
        case "sources":
            from bywhom.training.coreference import train
        case "statements":
            from bywhom.training.statements import train
        case "opinions":
            from bywhom.training.opinions import train
        case "namesakes":
            from bywhom.training.namesakes import train
        case _:
            assert_never(kind)
    return train
