"""Arguments and flags that several commands share."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option
from typer.core import TyperCommand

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
