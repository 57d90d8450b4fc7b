"""The commands that train, score and rerun the papers' experiments."""

import logging
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from bywhom import training
from bywhom.cli import options as opt
from bywhom.cli.output import print_json, say
from bywhom.errors import InputError, needing_extras
from bywhom.model_files import PAIRWISE_LEARNERS, Kind, replacing

commands = Typer()

Paper = Literal["sources", "namesakes"]


def _show_progress() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("bywhom").setLevel(logging.INFO)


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
    _show_progress()
    if kind == "sources" and learner and learner in PAIRWISE_LEARNERS:
        with needing_extras(f"The learner {learner}"), replacing(output / kind) as folder:
            from bywhom.papers.stoyanov_cardie.training import train as train_pairwise

            train_pairwise(corpora, dev, learner, folder)
    else:
        training.train(kind, corpora, output, dev=dev, learner=learner)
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
    print_json(training.score(task, gold, predicted, model=model, jobs=jobs, progress=True))


@commands.command()
def reproduce(
    paper: Annotated[
        Paper, Argument(help="sources: Stoyanov & Cardie 2006. namesakes: Fleischman & Hovy 2004.")
    ],
    corpora: Annotated[Path, Argument(metavar="CORPORA", help="The folder of corpora.")],
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="Where to write tables and plots.")
    ] = Path("reproduction"),
    labels: Annotated[
        Path | None,
        Option(metavar="FILE", help="More names for namesakes: scripts/labels/namesakes.jsonl."),
    ] = None,
) -> None:
    """Rerun a paper's experiments, and write its tables and plots."""
    if labels and paper != "namesakes":
        raise InputError(f"--labels is only for namesakes. Leave it out for {paper}.")
    _show_progress()
    with needing_extras("Rerunning the experiments"):
        if paper == "sources":
            from bywhom.papers.stoyanov_cardie.experiments import reproduce as sources

            sources(corpora, output)
        else:
            from bywhom.papers.fleischman_hovy.experiments import reproduce as namesakes

            namesakes(corpora, output, labels)
    say(f"Wrote the results to {output}")
