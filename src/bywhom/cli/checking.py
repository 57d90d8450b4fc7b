"""The commands for checking what an archive claims."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import bywhom
from bywhom.cli import options as opt
from bywhom.cli import table_columns
from bywhom.cli.asking import open_to_ask
from bywhom.cli.filters import PassageFilters, StatementFilters
from bywhom.cli.output import print_json, say
from bywhom.results.auditing import Audit, Audited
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
def review(
    archive: opt.ArchivePath,
    *,
    filters: StatementFilters,
    output: opt.LimitAndFormat,
) -> None:
    """List doubtful decisions, with those that affect the most statements first."""
    doubts = open_to_ask(archive).review(limit=output.limit, **filters)
    output.show(doubts, table_columns.DOUBTS, "doubts")


@commands.command()
def audit(
    archive: opt.ArchivePath,
    *,
    of: Annotated[
        Audited,
        Option(help="What to judge. For recall you read paragraphs, to see what was missed."),
    ] = "speakers",
    size: Annotated[
        int, Option(min=1, max=opt.LARGEST, metavar="N", help="Items in the sample.")
    ] = 100,
    seed: Annotated[int, Option(metavar="N", help="The same seed draws the same sample.")] = 1,
    coder: Annotated[
        str, Option(metavar="NAME", help="Who is judging. Two coders get their agreement.")
    ] = "",
    filters: PassageFilters,
    min_confidence: opt.MinConfidence = None,
    verdicts: Annotated[
        Path | None,
        Option(metavar="FILE", help="The output of --csv, with yes or no in its first column."),
    ] = None,
    output: opt.Format,
) -> None:
    """Judge a random sample, to learn the precision or the recall on your own archive.

    It asks about each item, and remembers your answers. With --csv or --json it prints those that
    are still to be judged instead.
    """
    opened = open_to_ask(archive)
    least = min_confidence or 0

    def draw() -> Audit:
        return opened.audit(
            of=of, size=size, seed=seed, coder=coder, min_confidence=least, **filters
        )

    if verdicts:
        coder = _read_verdicts(opened, verdicts, draw())
    if not output.is_table:
        drawn = draw()
        items = drawn.unjudged if of == "speakers" else drawn.questions
        own = {"answer" if of == "recall" else "correct": None} | (
            {"coder": coder} if coder else {}
        )
        output.show_rows([*own, *items.columns], [own | row for row in items.to_dicts()])
        return
    if not verdicts:
        _ask_verdicts(opened, draw())
    _show_audit(draw(), seed)


def _show_audit(result: Audit, seed: int) -> None:
    items = {"speakers": "statements", "recall": "paragraphs"}.get(result.of, result.of)
    say(f"Judged {result.judged} of the {result.size} {items} drawn with seed {seed}.")
    if result.interval:
        sure = "(95% interval {:.1%} to {:.1%}).".format(*result.interval)
        if result.of == "recall":
            say(
                f"{result.out_of} quote a named person, and bywhom names a speaker in "
                f"{result.correct}: recall {result.recall:.1%} {sure}"
            )
        else:
            say(f"{result.correct} are right: precision {result.precision:.1%} {sure}")
    if len(result.by_outlet) > 1:
        for outlet, (right, total) in result.by_outlet.items():
            say(f"  {outlet or '(no outlet)'}: {right} of {total}")
    for agreement in result.agreements:
        say(str(agreement))


def _read_verdicts(archive: "bywhom.Archive", path: Path, drawn: Audit) -> str:
    """Returns the coder, since a sheet says whose it is."""
    from bywhom.read.sheets import read_sheet

    verdicts, coder = {}, drawn.coder
    for cells in read_sheet(path, ["correct", "answer"]):
        row = {name.casefold(): value for name, value in cells.items()}
        if answer := (row.get("correct") or row.get("answer", "")).casefold():
            if answer not in _VERDICTS or not row.get("id"):
                raise bywhom.InputError(
                    f"{path}: cannot use the verdict {answer!r} on {row.get('id') or 'a row'}. "
                    "Each row needs its `id`, and yes or no under `correct` or `answer`."
                )
            coder = drawn.coder or row.get("coder", "")
            verdicts[row["id"], coder] = _VERDICTS[answer]
    sampled = {question.id for question in drawn.questions}
    for (item, by), correct in verdicts.items():
        sample = drawn.sample if item in sampled else None
        archive.judge(item, correct=correct, coder=by, sample=sample)
    return coder


def _ask_verdicts(archive: "bywhom.Archive", drawn: Audit) -> None:
    for number, item in enumerate(drawn.questions, start=drawn.judged + 1):
        say(f"\n{number} of {drawn.size}: {item.id}, in {item.title or item.article}")
        shown = [item.passage]
        if drawn.of == "speakers":  # with the mentions that lead from a "she" to the name
            shown = [each.sentence for each in archive.why(item.id).passages[::-1]]
        for sentence in dict.fromkeys(shown):
            say(f"  {one_line(sentence)}")
        say(item.question)
        answer = None
        while answer not in (*_VERDICTS, "q"):
            try:
                answer = input("y, n, or q to stop for now: ").strip().casefold()
            except EOFError:
                answer = "q"
        if answer == "q":
            say()
            return
        archive.judge(item.id, correct=_VERDICTS[answer], coder=drawn.coder, sample=drawn.sample)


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
