"""The commands that ask an archive something."""

import sys
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option, Typer

import bywhom
from bywhom.cli import options as opt
from bywhom.cli import tables
from bywhom.cli.output import Output, print_json, say, warn
from bywhom.filters import OPINION_CONFIDENCE

commands = Typer()

_EVIDENCE_IN_TABLES = 2


def open_to_ask(path: Path) -> "bywhom.Archive":
    archive = bywhom.Archive(path)
    if archive.unfinished:
        warn(
            f"Note: {path} is incomplete, because an `add` is still running or was stopped. "
            "If it was stopped, run it again."
        )
    return archive


@commands.command()
def people(
    archive: opt.ArchivePath,
    name: Annotated[
        str | None, Argument(metavar="[NAME]", help="Only people with these words in a name.")
    ] = None,
    namesakes: Annotated[
        bool, Option("--namesakes", help="Only people who share their name with another.")
    ] = False,
    about: opt.About = None,
    since: opt.Since = None,
    until: opt.Until = None,
    outlet: opt.Outlet = None,
    where: opt.Where = None,
    direct: opt.Direct = False,
    kind: opt.Kind = None,
    min_confidence: opt.MinConfidence = None,
    by: opt.By = None,
    limit: opt.Limit = None,
    json: opt.Json = False,
    csv: opt.Csv = False,
) -> None:
    """List people, most quoted first. With --by, the limit applies to each group."""
    output, opened = Output(json, csv), open_to_ask(archive)
    found = opened.people(
        name, namesakes=namesakes, by=opt.listed(by), limit=output.limit(limit),
        about=about, direct=direct, kinds=opt.listed(kind), min_confidence=min_confidence,
        **opt.filters(since, until, outlet, where),
    )  # fmt: skip
    if name and not found and output.is_table and not opened.people(name, limit=1):
        opened.person(name)  # its error suggests other spellings
    output.show(found, tables.PEOPLE, "people")


@commands.command()
def said(
    archive: opt.ArchivePath,
    person: opt.AnyPerson = None,
    about: opt.About = None,
    since: opt.Since = None,
    until: opt.Until = None,
    outlet: opt.Outlet = None,
    where: opt.Where = None,
    direct: opt.Direct = False,
    kind: opt.Kind = None,
    min_confidence: opt.MinConfidence = None,
    limit: opt.Limit = None,
    json: opt.Json = False,
    csv: opt.Csv = False,
) -> None:
    """List statements in order of date, each once however often it was reprinted."""
    output = Output(json, csv)
    found = open_to_ask(archive).said(
        person, limit=output.limit(limit),
        about=about, direct=direct, kinds=opt.listed(kind), min_confidence=min_confidence,
        **opt.filters(since, until, outlet, where),
    )  # fmt: skip
    output.show(found, tables.SAID, "statements")


@commands.command()
def opinions(
    archive: opt.ArchivePath,
    person: Annotated[
        str | None, Argument(metavar="[PERSON]", help="The holder: a person or an organisation.")
    ] = None,
    about: Annotated[
        str | None, Option(metavar="TARGET", help="A person, organisation, place or topic.")
    ] = None,
    since: opt.Since = None,
    until: opt.Until = None,
    outlet: opt.Outlet = None,
    where: opt.Where = None,
    min_confidence: opt.MinConfidence = OPINION_CONFIDENCE,
    by: opt.By = None,
    limit: opt.Limit = None,
    json: opt.Json = False,
    csv: opt.Csv = False,
) -> None:
    """Show who is for or against whom, with the evidence."""
    output = Output(json, csv)
    found = open_to_ask(archive).opinions(
        person, about=about, by=opt.listed(by), min_confidence=min_confidence,
        limit=output.limit(limit), evidence=None if json else _EVIDENCE_IN_TABLES,
        **opt.filters(since, until, outlet, where),
    )  # fmt: skip
    if csv:
        rows = [row | {"evidence": _cited(row["evidence"])} for row in found.to_dicts()]
        output.show_rows(found.columns, rows)
    else:
        output.show(found, tables.OPINIONS, "opinions")


def _cited(evidence: list[dict[str, Any]]) -> str:
    return "\n".join(f"{each['sentence']} [{each['article']}]" for each in evidence)


@commands.command()
def count(
    archive: opt.ArchivePath,
    person: opt.AnyPerson = None,
    by: opt.By = None,
    about: opt.About = None,
    since: opt.Since = None,
    until: opt.Until = None,
    outlet: opt.Outlet = None,
    where: opt.Where = None,
    direct: opt.Direct = False,
    kind: opt.Kind = None,
    min_confidence: opt.MinConfidence = None,
    json: opt.Json = False,
    csv: opt.Csv = False,
) -> None:
    """Count articles, statements and quoted people, by any field."""
    found = open_to_ask(archive).count(
        person, by=opt.listed(by),
        about=about, direct=direct, kinds=opt.listed(kind), min_confidence=min_confidence,
        **opt.filters(since, until, outlet, where),
    )  # fmt: skip
    Output(json, csv).show(found, tables.COUNTS, "statements")


@commands.command()
def articles(
    archive: opt.ArchivePath,
    person: opt.AnyPerson = None,
    since: opt.Since = None,
    until: opt.Until = None,
    outlet: opt.Outlet = None,
    where: opt.Where = None,
    limit: opt.Limit = None,
    json: opt.Json = False,
    csv: opt.Csv = False,
) -> None:
    """List articles in order of date: all, or those that name a person."""
    output = Output(json, csv)
    found = open_to_ask(archive).articles(
        person, limit=output.limit(limit), **opt.filters(since, until, outlet, where)
    )
    output.show(found, tables.ARTICLES, "articles")


@commands.command()
def info(archive: opt.ArchivePath, json: opt.Json = False) -> None:
    """Show the counts and the versions of bywhom and its models, for a methods section."""
    facts = open_to_ask(archive).info()
    if json:
        print_json(facts)
        return
    analysed = [
        (f"analysed {models.pop('articles'):,}", [" ".join(pair) for pair in models.items()])
        for models in facts.pop("analysed_by")
    ]
    for name, value in (*facts.items(), *analysed):
        shown = ", ".join(value) if isinstance(value, list) else value
        shown = f"{shown:,}" if isinstance(shown, int) else shown or "none"
        label = name.replace("_", " ").capitalize().replace("english", "English")
        say(f"{label:18}{shown}")


@commands.command()
def export(
    archive: opt.ArchivePath,
    format: Annotated[
        Literal["jsonl", "csv", "graphml"],
        Option(help="The annotated format, four tables, or the opinion graph."),
    ] = "jsonl",
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="PATH", help="A file, or for csv a folder."),
    ] = None,
    no_text: Annotated[
        bool, Option("--no-text", help="Leave out the articles' text, for sharing.")
    ] = False,
    labels: Annotated[
        bool, Option("--labels", help="Only the articles that you corrected, for `bywhom train`.")
    ] = False,
) -> None:
    """Write everything out. Without -o, JSON Lines and GraphML go to standard output."""
    opened = open_to_ask(archive)
    opened.export(output or sys.stdout, format=format, text=not no_text, labels=labels)
