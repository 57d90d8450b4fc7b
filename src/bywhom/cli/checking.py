"""The commands for checking what an archive claims."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import bywhom
from bywhom.cli import options as opt
from bywhom.cli import tables
from bywhom.cli.asking import open_to_ask
from bywhom.cli.filters import with_filters
from bywhom.cli.output import Output, print_json, say
from bywhom.filters import PassageFilters, StatementFilters
from bywhom.results import Audit
from bywhom.wording import one_line

commands = Typer()

_VERDICTS = {
    **dict.fromkeys(("y", "yes", "1", "true", "right", "correct"), True),
    **dict.fromkeys(("n", "no", "0", "false", "wrong", "incorrect"), False),
}


@commands.command()
def why(
    archive: opt.ArchivePath,
    subject: Annotated[str, Argument(metavar="ID", help="A statement's id, or a person.")],
    other: Annotated[str | None, Argument(metavar="[ID]", help="A second person.")] = None,
    model: opt.Model = None,
    json: opt.Json = False,
) -> None:
    """Show the evidence for a speaker, for a person, or for keeping two people apart."""
    explanation = open_to_ask(archive).why(subject, other, model=model)
    if json:
        print_json(asdict(explanation))
        return
    say(explanation.summary)
    for heading, reasons in (("For", explanation.supporting), ("Against", explanation.opposing)):
        if reasons:
            say("\n  ".join([f"\n{heading}:", *reasons]))
    for passage in explanation.passages:
        say(f"\n{passage.note}: “{one_line(passage.words)}” [{passage.article}]")
        if passage.sentence != passage.words:
            say(f"  {one_line(passage.sentence)}")


@commands.command()
@with_filters
def review(
    archive: opt.ArchivePath,
    *,
    filters: StatementFilters,
    limit: opt.Limit = None,
    json: opt.Json = False,
    csv: opt.Csv = False,
) -> None:
    """List doubtful decisions, with those that affect the most statements first."""
    output = Output(json, csv)
    doubts = open_to_ask(archive).review(limit=output.limit(limit), **filters)
    output.show(doubts, tables.DOUBTS, "doubts")


@commands.command()
@with_filters
def audit(
    archive: opt.ArchivePath,
    *,
    size: Annotated[
        int, Option(min=1, max=opt.LARGEST, metavar="N", help="Statements in the sample.")
    ] = 100,
    seed: Annotated[int, Option(metavar="N", help="The same seed draws the same sample.")] = 1,
    filters: PassageFilters,
    min_confidence: opt.MinConfidence = None,
    verdicts: Annotated[
        Path | None,
        Option(metavar="FILE", help="The output of --csv, with yes or no under `correct`."),
    ] = None,
    json: opt.Json = False,
    csv: opt.Csv = False,
) -> None:
    """Judge a random sample of statements, to learn the precision on your own archive.

    It asks about each one, and remembers your answers. With --csv or --json it prints those that
    are still to be judged instead.
    """
    output, opened = Output(json, csv), open_to_ask(archive)

    def draw() -> Audit:
        return opened.audit(size=size, seed=seed, min_confidence=min_confidence or 0, **filters)

    if verdicts:
        _read_verdicts(opened, verdicts)
    if not output.is_table:
        unjudged = draw().unjudged
        rows = [{"correct": None, **row} for row in unjudged.to_dicts()]
        output.show_rows(["correct", *unjudged.columns], rows)
        return
    if not verdicts:
        _ask_verdicts(opened, draw())
    result = draw()
    say(f"Judged {result.judged} of the {result.size} statements drawn with seed {seed}.")
    if result.interval:
        low, high = result.interval
        say(
            f"{result.correct} are right: precision {result.precision:.1%} "
            f"(95% interval {low:.1%} to {high:.1%})."
        )


def _read_verdicts(archive: "bywhom.Archive", path: Path) -> None:
    from bywhom.read.sheets import read_sheet

    verdicts = {}
    for cells in read_sheet(path, ["correct"]):
        row = {name.casefold(): value for name, value in cells.items()}
        if answer := row.get("correct", "").casefold():
            if answer not in _VERDICTS or not row.get("id"):
                raise bywhom.InputError(
                    f"{path}: cannot use the verdict {answer!r} on {row.get('id') or 'a row'}. "
                    "Each row needs the statement's `id`, and yes or no under `correct`."
                )
            verdicts[row["id"]] = _VERDICTS[answer]
    for statement, correct in verdicts.items():
        archive.judge(statement, correct=correct)


def _ask_verdicts(archive: "bywhom.Archive", sample: Audit) -> None:
    for number, said in enumerate(sample.unjudged, start=sample.judged + 1):
        say(f"\n{number} of {sample.size}: {said.id}, in {said.title or said.article}")
        for sentence in dict.fromkeys(p.sentence for p in archive.why(said.id).passages[::-1]):
            say(f"  {one_line(sentence)}")
        say(f"Is {said.speaker} the source of: {said.text}")
        answer = None
        while answer not in (*_VERDICTS, "q"):
            try:
                answer = input("y, n, or q to stop for now: ").strip().casefold()
            except EOFError:
                answer = "q"
        if answer == "q":
            say()
            return
        archive.judge(said.id, correct=_VERDICTS[answer])


@commands.command()
def serve(
    archive: opt.ArchivePath,
    port: Annotated[
        int | None,
        Option(min=0, max=65535, metavar="N", help="By default 8000, or any free one if taken."),
    ] = None,
    no_browser: Annotated[
        bool, Option("--no-browser", help="Only print the address, and do not open it.")
    ] = False,
) -> None:
    """Do the whole job in a web browser, on this machine only. The archive may be new."""
    from bywhom.web import serve as run

    if not archive.parent.is_dir():
        raise bywhom.InputError(f"There is no folder {archive.parent}. Make it first.")
    run(bywhom.Archive(archive), port, browser=not no_browser)
