"""The commands that ask an archive something."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option, Typer

import bywhom
from bywhom.cli import options as opt
from bywhom.cli import table_columns
from bywhom.cli.filters import Filters, In, PassageFilters, StatementFilters
from bywhom.cli.output import Column, Output, print_json, say, warn
from bywhom.filters import OPINION_CONFIDENCE
from bywhom.results import Listing, Row, Subset
from bywhom.wording import forms_matched, stale_note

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


def show(
    output: Output, listing: Listing[Row], columns: Sequence[Column[Row]], what: str, note: str = ""
) -> None:
    """With the forms that a query matched, which stay out of the way of JSON and CSV."""
    output.show(listing, columns, what)
    if listing and listing.matched:
        (say if output.is_table else warn)(forms_matched(listing.matched))
    if listing and note and output.is_table:
        say(note)


@commands.command()
def people(
    archive: opt.ArchivePath,
    name: Annotated[
        str | None, Argument(metavar="[NAME]", help="Only people with these words in a name.")
    ] = None,
    *,
    namesakes: Annotated[
        bool, Option("--namesakes", help="Only people who share their name with another.")
    ] = False,
    filters: StatementFilters,
    by: opt.By = None,
    output: opt.LimitAndFormat,
) -> None:
    """List people, most quoted first. With --by, the limit applies to each group."""
    opened = open_to_ask(archive)
    found = opened.people(
        name, namesakes=namesakes, by=opt.listed(by), limit=output.limit, **filters
    )
    if name and not found and output.is_table and not opened.people(name, limit=1):
        opened.person(name)  # its error suggests other spellings
    show(output, found, table_columns.PEOPLE, "people")


@commands.command()
def said(
    archive: opt.ArchivePath,
    person: opt.AnyPerson = None,
    *,
    filters: StatementFilters,
    output: opt.LimitAndFormat,
) -> None:
    """List statements in order of date, each once however often it was reprinted."""
    found = open_to_ask(archive).said(person, limit=output.limit, **filters)
    show(output, found, table_columns.SAID, "statements")


@commands.command()
def opinions(
    archive: opt.ArchivePath,
    person: Annotated[
        str | None, Argument(metavar="[PERSON]", help="The holder: a person or an organisation.")
    ] = None,
    *,
    about: Annotated[
        list[str] | None,
        Option(metavar="TARGET", help="A query for people, organisations, places and topics."),
    ] = None,
    between: Annotated[
        str | None,
        Option(metavar="FIELD", help="A row for each pair of groups of people, such as parties."),
    ] = None,
    filters: PassageFilters,
    min_confidence: opt.MinConfidence = OPINION_CONFIDENCE,
    by: opt.By = None,
    output: opt.LimitAndFormat,
) -> None:
    """Show who is for or against whom, with the evidence. An opinion counts once for each story."""
    found = open_to_ask(archive).opinions(
        person, about=about, between=between, by=opt.listed(by), min_confidence=min_confidence,
        limit=output.limit, evidence=None if output.json else _EVIDENCE_IN_TABLES, **filters,
    )  # fmt: skip
    if output.csv:
        rows = [row | {"evidence": _cited(row["evidence"])} for row in found.to_dicts()]
        output.show_rows(found.columns, rows)
        if found and found.matched:
            warn(forms_matched(found.matched))
    else:
        note = f"Holders and targets with no known {between} are left out." if between else ""
        show(output, found, table_columns.opinions(found), "opinions", note)


def _cited(evidence: list[dict[str, Any]]) -> str:
    return "\n".join(f"{each['sentence']} [{table_columns.citation(each)}]" for each in evidence)


@commands.command()
def count(
    archive: opt.ArchivePath,
    person: opt.AnyPerson = None,
    *,
    by: opt.By = None,
    ci: Annotated[
        bool, Option("--ci", help="Give each share a 95% interval, by resampling stories.")
    ] = False,
    filters: StatementFilters,
    output: opt.LimitAndFormat,
) -> None:
    """Count articles, statements and quoted people, by any field: in order, or largest first."""
    fields = opt.listed(by)
    opened = open_to_ask(archive)
    found = opened.count(person, by=fields, ci=ci, limit=output.limit, **filters)
    columns = table_columns.counts(found, fields, ci)
    note = table_columns.counts_note(found, fields)
    show(output, found, columns, "groups" if found else "statements", note)


@commands.command()
def articles(
    archive: opt.ArchivePath,
    person: opt.AnyPerson = None,
    *,
    filters: StatementFilters,
    output: opt.LimitAndFormat,
) -> None:
    """List articles in order of date: all, or those that name a person.

    A filter on statements keeps the articles that hold such a statement.
    """
    found = open_to_ask(archive).articles(person, limit=output.limit, **filters)
    show(output, found, table_columns.articles(found), "articles")


@commands.command()
def trace(
    archive: opt.ArchivePath,
    words: Annotated[str, Argument(metavar="WORDS", help="A quotation, or a statement's id.")],
    *,
    filters: Filters,
    output: opt.LimitAndFormat,
) -> None:
    """Follow a quotation, whole or shortened, through every story that has it, earliest first."""
    found = open_to_ask(archive).trace(words, limit=output.limit, **filters)
    show(output, found, table_columns.VERSIONS, "stories")


@commands.command()
def subset(
    archive: opt.ArchivePath,
    name: Annotated[str | None, Argument(metavar="[NAME]", help="The subset's name.")] = None,
    *,
    filters: StatementFilters,
    delete: Annotated[bool, Option("--delete", help="Forget it. Its articles stay.")] = False,
    output: opt.Format,
) -> None:
    """Save filters under a name, for --in. Articles that are added later and fit are in it too.

    With no filters it shows that subset, and with no name it lists them all.
    """
    opened = open_to_ask(archive)
    if name is None:
        if filters or delete:
            raise BadParameter("name the subset, as in: bywhom subset news.db guns --matching gun")
        output.show(opened.subsets(), table_columns.SUBSETS, "subsets")
    elif delete:
        if filters:
            raise BadParameter("give either filters or --delete")
        definition = opened.subset(name).definition
        opened.delete_subset(name)
        say(f"Deleted the subset {name}, which was: {definition}")
    else:
        earlier = name.strip().casefold() in map(str.casefold, opened.subset_names())
        replaced = opened.subset(name).definition if filters and earlier else None
        saved = opened.subset(name, **filters)
        output.show(Listing(Subset, [saved]), table_columns.SUBSETS, "subsets")
        if replaced and replaced != saved.definition:
            warn(f"It replaces the subset of that name, which was: {replaced}")


@commands.command()
def info(archive: opt.ArchivePath, json: opt.Json = False) -> None:
    """Show the counts and the versions of bywhom and its models, for a methods section."""
    facts = open_to_ask(archive).info()
    if facts["stale"]:
        warn(f"Note: {stale_note(facts['stale'], archive)}")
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
        Literal["jsonl", "csv", "graphml", "dna"] | None,
        Option(
            help="The annotated format, four tables, the opinion graph, or a row for each opinion "
            "for Discourse Network Analyzer. By default jsonl, "
            "or graphml if the file's name ends so."
        ),
    ] = None,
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
    subset: In = None,
) -> None:
    """Write everything out. Without -o, all but the four tables go to standard output."""
    from bywhom.export.formats import format_of

    opened, format = open_to_ask(archive), format or format_of(output)
    opened.export(
        output or sys.stdout, format=format, text=not no_text, labels=labels, subset=subset
    )
