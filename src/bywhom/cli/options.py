"""Arguments and flags that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, BadParameter, Option

from bywhom.filters import Filters

LARGEST = 2**62  # SQLite cannot hold a much larger number

ArchivePath = Annotated[Path, Argument(metavar="ARCHIVE", help="The archive's file.")]
PersonName = Annotated[str, Argument(metavar="PERSON", help="A person's id or name.")]
AnyPerson = Annotated[str | None, Argument(metavar="[PERSON]", help="A person's id or name.")]
ArticleIds = Annotated[list[str], Argument(metavar="ARTICLE...", help="The ids of articles.")]

Json = Annotated[bool, Option("--json", help="Print JSON.")]
Csv = Annotated[bool, Option("--csv", help="Print CSV.")]
Limit = Annotated[
    int | None,
    Option(
        min=0,
        max=LARGEST,
        metavar="N",
        help="Most rows; 0 for all. A table shows 50, JSON and CSV all.",
    ),
]

Since = Annotated[str | None, Option(metavar="DATE", help="From 2021, 2021-03 or 2021-03-04 on.")]
Until = Annotated[str | None, Option(metavar="DATE", help="Up to and including this date.")]
Outlet = Annotated[str | None, Option(metavar="NAME", help="Only this outlet.")]
Where = Annotated[
    list[str] | None,
    Option(metavar="FIELD=VALUE", help="Only where a field has this value. Can be repeated."),
]
By = Annotated[
    list[str] | None,
    Option(metavar="FIELD", help="Group by outlet, year, month or any field. Can be repeated."),
]
About = Annotated[str | None, Option(metavar="WORDS", help="Only statements with all these words.")]
Direct = Annotated[bool, Option("--direct", help="Only direct quotations.")]
Kind = Annotated[
    list[str] | None,
    Option(
        "--kind",
        metavar="KIND",
        help="Only direct, indirect, mixed, belief or intention; speech is the first three.",
    ),
]
MinConfidence = Annotated[
    float | None, Option(min=0, max=1, metavar="P", help="Only with at least this confidence.")
]

Jobs = Annotated[
    int | None,
    Option(min=1, metavar="N", help="Processes. By default, as the cores and memory allow."),
]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]
Model = Annotated[
    Path | None, Option(metavar="DIR", help="Use the models in this folder, from `bywhom train`.")
]
Background = Annotated[
    Path | None,
    Option(metavar="ARCHIVE", help="A larger archive, whose hit counts help tell namesakes apart."),
]

Inputs = Annotated[list[Path], Argument(metavar="INPUT...", help="Files, folders or ZIPs.")]
Column = Annotated[
    str | None, Option(metavar="NAME", help="The column that holds it, if not a usual one.")
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="Of files that are not Unicode.")]
Order = Annotated[Literal["dmy", "mdy"] | None, Option(help="How to read a date like 03/04/2021.")]


def filters(
    since: str | None, until: str | None, outlet: str | None, where: list[str] | None
) -> Filters:
    wanted: dict[str, list[str]] = {}
    for condition in where or ():
        field, equals, value = condition.partition("=")
        if not equals:
            raise BadParameter(f"write FIELD=VALUE, not {condition!r}", param_hint="--where")
        wanted.setdefault(field.strip(), []).append(value.strip())
    return Filters(since=since, until=until, outlet=outlet, where=wanted)


def listed(values: list[str] | None) -> list[str]:
    """`--by outlet,year` is `--by outlet --by year`."""
    return [part.strip() for value in values or () for part in value.split(",")]
