"""The commands that correct an archive."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, BadParameter, Exit, Option, Typer

import bywhom
from bywhom.cli import options as opt
from bywhom.cli import table_columns
from bywhom.cli.filters import StatementFilters
from bywhom.cli.output import Output, say, warn
from bywhom.results import Correction
from bywhom.wording import counted

commands = Typer()

_Value = Annotated[str | None, Option(metavar="VALUE", help="The right one, or '' to clear it.")]
_Party = Annotated[str | None, Option(metavar="WHO", help="A person, or else topic:WORDS.")]


def _report(archive: Path, correction: Correction) -> None:
    say(f"{correction.summary} To take it back: bywhom undo {archive} {correction.id}")


@commands.command()
def merge(archive: opt.ArchivePath, person: opt.PersonName, other: opt.PersonName) -> None:
    """Make two people one. The first keeps their id, and the other's leads to it."""
    _report(archive, bywhom.Archive(archive).merge(person, other))


@commands.command()
def split(archive: opt.ArchivePath, person: opt.PersonName, articles: opt.ArticleIds) -> None:
    """Move a person's mentions in these articles to a new person."""
    _report(archive, bywhom.Archive(archive).split(person, articles))


@commands.command()
def confirm(archive: opt.ArchivePath, person: opt.PersonName, articles: opt.ArticleIds) -> None:
    """Confirm that it is this person in these articles."""
    _report(archive, bywhom.Archive(archive).confirm(person, articles))


@commands.command()
def separate(archive: opt.ArchivePath, person: opt.PersonName, other: opt.PersonName) -> None:
    """Confirm that two people are different, so that they are never joined."""
    _report(archive, bywhom.Archive(archive).separate(person, other))


@commands.command()
def reassign(
    archive: opt.ArchivePath,
    statement: Annotated[str, Argument(metavar="STATEMENT", help="A statement's id.")],
    person: opt.AnyPerson = None,
    nobody: Annotated[bool, Option("--nobody", help="Name no speaker.")] = False,
) -> None:
    """Give a statement to another speaker, or to nobody."""
    if (person is None) != nobody:
        raise BadParameter("give either a PERSON or --nobody")
    _report(archive, bywhom.Archive(archive).reassign(statement, person))


@commands.command()
def add_statement(
    archive: opt.ArchivePath,
    article: Annotated[str, Argument(metavar="ARTICLE", help="An article's id.")],
    words: Annotated[str, Argument(metavar="WORDS", help="What was said, as the article has it.")],
    person: opt.PersonName,
) -> None:
    """Give a speaker to a quotation that the models missed."""
    _report(archive, bywhom.Archive(archive).add_statement(article, words, person))


@commands.command()
def rename(
    archive: opt.ArchivePath,
    person: opt.PersonName,
    name: Annotated[str, Argument(metavar="NAME", help="The name to show.")],
) -> None:
    """Set the name that is shown for a person."""
    _report(archive, bywhom.Archive(archive).rename(person, name))


@commands.command()
def dismiss(
    archive: opt.ArchivePath,
    subject: Annotated[
        str, Argument(metavar="ID", help="A person, or the id of a statement or opinion.")
    ],
) -> None:
    """Mark a person as not a person, or a statement or an opinion as not one."""
    _report(archive, bywhom.Archive(archive).dismiss(subject))


@commands.command()
def amend(
    archive: opt.ArchivePath,
    opinion: Annotated[str, Argument(metavar="OPINION", help="An opinion's id.")],
    holder: _Party = None,
    target: _Party = None,
    polarity: Annotated[
        Literal["positive", "negative"] | None, Option(help="Whether it is for or against.")
    ] = None,
) -> None:
    """Correct who holds an opinion, whom it is about, or which way it goes."""
    opened = bywhom.Archive(archive)
    _report(archive, opened.amend(opinion, holder=holder, target=target, polarity=polarity))


@commands.command()
def merge_outlets(
    archive: opt.ArchivePath,
    outlet: Annotated[str, Argument(metavar="OUTLET", help="The name to keep.")],
    others: Annotated[list[str], Argument(metavar="OTHER...", help="Its other names.")],
) -> None:
    """List the articles of several outlets under one name."""
    opened = bywhom.Archive(archive)
    for other in others:
        _report(archive, opened.merge_outlets(outlet, other))


@commands.command()
def recode(
    archive: opt.ArchivePath,
    person: opt.PersonName,
    articles: Annotated[
        list[str] | None,
        Argument(metavar="[ARTICLE...]", help="Only in these articles. By default, in all."),
    ] = None,
    role: _Value = None,
    organisation: _Value = None,
    party: _Value = None,
) -> None:
    """Correct a person's role, organisation or party."""
    values = {"role": role, "organisation": organisation, "party": party}
    _report(archive, bywhom.Archive(archive).recode(person, articles or (), **values))


@commands.command()
def merge_spellings(
    archive: opt.ArchivePath,
    field: Annotated[str, Argument(metavar="FIELD", help="organisation or party.")],
    name: Annotated[str, Argument(metavar="NAME", help="The name to keep.")],
    others: Annotated[list[str], Argument(metavar="OTHER...", help="Its other names.")],
) -> None:
    """List several spellings of an organisation or a party under one name."""
    opened = bywhom.Archive(archive)
    for other in others:
        _report(archive, opened.merge_spellings(field, name, other))


@commands.command()
def undo(
    archive: opt.ArchivePath,
    correction: Annotated[
        int | None,
        Argument(
            min=1,
            max=opt.LARGEST,
            metavar="[CORRECTION]",
            help="Its number; by default the latest.",
        ),
    ] = None,
) -> None:
    """Take back a correction."""
    opened = bywhom.Archive(archive)
    undone = opened.undo(correction)
    say(f"Undid correction {undone.id}: {undone.summary}")
    for later in opened.history() if undone.kind == "split" else ():
        if not later.undone and undone.value in (later.subject, later.value):
            warn(f"Note: correction {later.id} names the person that it made: {later.summary}")


@commands.command()
def history(archive: opt.ArchivePath, *, output: opt.Format) -> None:
    """List every correction."""
    output.show(bywhom.Archive(archive).history(), table_columns.HISTORY, "corrections")


@commands.command()
def code_sheet(
    archive: opt.ArchivePath,
    field: Annotated[str, Argument(metavar="FIELD", help="pronoun, role, or a code of your own.")],
    *,
    outlets: Annotated[bool, Option("--outlets", help="For outlets, and not people.")] = False,
    filters: StatementFilters,
    limit: opt.Limit = None,
    json: opt.Json = False,
) -> None:
    """Print a CSV of the quoted people whose FIELD is unknown, to fill in for import-codes."""
    found = bywhom.Archive(archive).code_sheet(
        field, outlets=outlets, limit=limit or None, **filters
    )
    if outlets or (found and found[0].id is None):
        columns = ["outlet", field, "articles", "statements"]
    else:
        columns = ["id", "name", field, *found.columns[2:]]
    rows = [row | {"outlet": row["name"]} for row in found.to_dicts()]
    Output(json, not json).show_rows(columns, [{c: row.get(c) for c in columns} for row in rows])
    warn(f"{len(found):,} of {found.total:,} to fill in. Then: bywhom import-codes {archive} FILE")


@commands.command()
def import_codes(
    archive: opt.ArchivePath,
    table: Annotated[
        Path,
        Argument(metavar="CSV", help="A column `id`, `name` or `outlet`, and one for each code."),
    ],
) -> None:
    """Give people or outlets your own codes, such as sector or leaning, for --where and --by."""
    from bywhom.read.sheets import read_sheet

    rows = read_sheet(table, ["id", "name", "person", "outlet"])
    problems = bywhom.Archive(archive).import_codes(rows)
    for problem in problems:
        warn(f"Skipped: {table}: {problem}")
    say(f"Used {len(rows) - len(problems):,} of {counted(len(rows), 'row')}.")
    raise Exit(1 if problems else 0)
