"""Arguments and flags that several commands share."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, BadParameter, Option
from typer.core import TyperCommand

import bywhom
from bywhom.cli.groups import Group
from bywhom.cli.output import Output

if TYPE_CHECKING:
    from bywhom.archive import JobOptions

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

By = Annotated[
    list[str] | None,
    Option(metavar="FIELD", help="Group by outlet, year, month or any field. Can be repeated."),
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
Order = Annotated[
    Literal["dmy", "mdy", "ymd"] | None, Option(help="How to read a date like 03/04/2021.")
]


def _format(json: Json = False, csv: Csv = False) -> Output:
    return Output(json, csv)


def _limited(limit: Limit = None, json: Json = False, csv: Csv = False) -> Output:
    return Output(json, csv, limit)


def _job(
    jobs: Jobs = None, cluster: Cluster = None, model: Model = None, background: Background = None
) -> "JobOptions":
    return {
        "jobs": jobs,
        "cluster": cluster,
        "model": model,
        "background": background,
        "progress": True,
    }


def _reading(
    text_column: Column = None,
    title_column: Column = None,
    date_column: Column = None,
    outlet_column: Column = None,
    author_column: Column = None,
    id_column: Column = None,
    date_order: Order = None,
    encoding: Encoding = None,
) -> "bywhom.ReadOptions":
    return bywhom.ReadOptions(**locals())


Format = Annotated[Output, Group(_format)]
LimitAndFormat = Annotated[Output, Group(_limited)]
Job = Annotated["JobOptions", Group(_job)]
Reading = Annotated["bywhom.ReadOptions", Group(_reading)]


class Command(TyperCommand):
    """Left to itself, a flag that takes one value would keep only the last of two."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for flag, times in Counter(given).items():
            if times > 1 and not flag.multiple and not getattr(flag, "is_flag", False):
                message = f"it takes one value, and was given {times}"
                raise BadParameter(message, ctx, param_hint=flag.opts[0])
        return super().parse_args(ctx, args)


def listed(values: list[str] | None) -> list[str]:
    """`--by outlet,year` is `--by outlet --by year`."""
    return [part.strip() for value in values or () for part in value.split(",")]
