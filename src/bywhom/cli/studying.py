"""The commands that put many answers together."""

from dataclasses import asdict, fields
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from bywhom.cli import options as opt
from bywhom.cli import table_columns
from bywhom.cli.asking import open_to_ask
from bywhom.cli.filters import Filters, StatementFilters
from bywhom.cli.output import Output, print_json, say, warn
from bywhom.results import Dossier, Listing, Person
from bywhom.wording import counted

commands = Typer()

_DOSSIER_ROWS = 10


@commands.command()
def report(
    archive: opt.ArchivePath,
    *,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE.html", help="Where to write.")],
    by: opt.By = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The page's heading.")] = None,
    filters: StatementFilters,
) -> None:
    """Write a study as one HTML page, with intervals, charts, examples and its method.

    Each field of speakers, such as role, is set against each field of articles, such as outlet.
    Without --by, it is role by outlet.
    """
    open_to_ask(archive).report(output, by=opt.listed(by), title=title, **filters)
    if output.is_file():
        warn(f"Wrote {output}. Open it in a browser, and print it from there for a PDF.")


@commands.command()
def dossier(
    archive: opt.ArchivePath,
    person: opt.PersonName,
    *,
    filters: Filters,
    limit: Annotated[
        int | None,
        Option(min=0, max=opt.LARGEST, metavar="N", help="Most rows in each list; 0 for all."),
    ] = None,
    json: opt.Json = False,
) -> None:
    """Show a person's dated roles, subjects, and whom they praise or blame and are judged by."""
    most = _DOSSIER_ROWS if limit is None and not json else limit or None
    found = open_to_ask(archive).dossier(person, limit=most, **filters)
    if json:
        lists = {each.name: getattr(found, each.name) for each in fields(found)[1:]}
        print_json({"person": asdict(found.person)} | {k: v.to_dicts() for k, v in lists.items()})
    else:
        _show_dossier(found, archive, most)


def _show_dossier(found: Dossier, archive: Path, most: int | None) -> None:
    output, person = Output(), found.person
    counts = f"{counted(person.articles, 'article')}, {counted(person.statements, 'statement')}"
    say(f"{person.name} ({person.id}): {counts}")
    if person.aliases:
        say(f"Also called: {'; '.join(person.aliases)}")
    if others := found.may_also_be:
        say("\nThese records may be the same person. Nothing of theirs is counted below.")
        output.show(Listing(Person, others[:most], len(others)), table_columns.PEOPLE, "records")
        say(f"If one is: bywhom merge {archive} {person.id} ID. If not: bywhom separate")
    say("\nRoles")
    output.show(found.roles, table_columns.TENURES, "roles")
    say("\nSpeaks about")
    output.show(found.subjects, table_columns.SUBJECTS, "subjects")
    for heading, opinions in (
        ("Praises or blames", found.opinions_by),
        ("Is praised or blamed by", found.opinions_about),
    ):
        say(f"\n{heading}")
        output.show(opinions, table_columns.opinions(opinions), "opinions")
