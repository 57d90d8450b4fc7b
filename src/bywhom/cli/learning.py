"""The commands that train, score and rerun the papers' experiments."""

import logging
from importlib import import_module
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

import bywhom
from bywhom.cli import options as opt
from bywhom.cli.output import print_json, say

commands = Typer()

Kind = Literal["sources", "namesakes", "statements", "opinions"]
Paper = Literal["sources", "namesakes"]


def _show_progress() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("bywhom").setLevel(logging.INFO)


def _make_folder(folder: Path) -> None:
    """Before the long work, not after it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"Cannot make the folder {folder}: {error.strerror}. Name another with -o."
        raise bywhom.InputError(message) from error


@commands.command()
def train(
    kind: Annotated[Kind, Argument(help="The model to train.")],
    corpora: Annotated[list[Path], Argument(metavar="CORPUS...", help="Labelled articles.")],
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="Where to save it, for --model.")
    ],
    dev: Annotated[Path | None, Option(metavar="CORPUS", help="Tune the settings on this.")] = None,
    learner: Annotated[
        str | None, Option(metavar="NAME", help="Another learner than the default, such as strip.")
    ] = None,
) -> None:
    """Train a model on labelled articles."""
    from bywhom.model_files import PAIRWISE_LEARNERS, replacing

    _show_progress()
    _make_folder(output)
    with replacing(output / kind) as folder:
        if kind == "sources" and learner is not None and learner in PAIRWISE_LEARNERS:
            from bywhom.papers.stoyanov_cardie import training

            training.train(corpora, dev, learner, folder)
        else:
            import_module(f"bywhom.training.{kind}").train(corpora, dev, learner, folder)
    say(f"Saved the {kind} model. To use it, give: --model {output}")


@commands.command()
def evaluate(
    task: Annotated[
        str,
        Argument(
            metavar="TASK",
            help="names, chains, pronouns, namesakes, entities, statements, speakers, voices, "
            "roles, stance, stances or opinions.",
        ),
    ],
    gold: Annotated[Path, Argument(metavar="GOLD", help="The labelled corpus.")],
    predicted: Annotated[
        Path | None,
        Argument(metavar="[PREDICTED]", help="From `bywhom annotate`. If left out, it is made."),
    ] = None,
    model: opt.Model = None,
    jobs: opt.Jobs = None,
) -> None:
    """Score a prediction, or the models themselves, against labelled articles."""
    from bywhom.training.corpora import labelled_from_record, read_corpus
    from bywhom.training.evaluate import TASKS, evaluate, unlabelled

    if task not in TASKS:
        raise bywhom.InputError(f"There is no task {task!r}. Choose one of: {', '.join(TASKS)}.")
    if predicted:
        print_json(evaluate(task, gold, predicted))
        return
    documents, keep = read_corpus(gold), TASKS[task].keep_mentions
    records = bywhom.annotate(
        unlabelled(documents, keep), keep_mentions=keep, model=model, jobs=jobs, progress=True
    )
    print_json(evaluate(task, documents, list(map(labelled_from_record, records))))


@commands.command()
def reproduce(
    paper: Annotated[
        Paper, Argument(help="sources: Stoyanov & Cardie 2006. namesakes: Fleischman & Hovy 2004.")
    ],
    corpora: Annotated[Path, Argument(metavar="CORPORA", help="The folder of corpora.")],
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="Where to write tables and plots.")
    ] = Path("reproduction"),
) -> None:
    """Rerun a paper's experiments, and write its tables and plots."""
    _show_progress()
    if paper == "sources":
        from bywhom.papers.stoyanov_cardie import experiments

        experiments.reproduce(corpora, output)
    else:
        import_module(f"bywhom.training.{paper}.experiments").reproduce(corpora, output)
    say(f"Wrote the results to {output}")
