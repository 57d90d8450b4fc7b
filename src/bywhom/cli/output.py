"""Printing listings as tables, JSON or CSV. Users' text is never taken for markup."""

import io
import json
import os
import re
import stat
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from typer import BadParameter

from bywhom.results import Listing, Row

if TYPE_CHECKING:
    from rich.console import Console

_TABLE_ROWS = 50
_PIPE_WIDTH = 130
_WIDEST_GROUP = 26
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # they would be commands to a terminal


@dataclass(frozen=True)
class Column(Generic[Row]):
    heading: str
    value: Callable[[Row], object]
    number: bool = False
    wraps: bool = True


@dataclass(frozen=True)
class Output:
    json: bool = False
    csv: bool = False
    asked_limit: int | None = None

    def __post_init__(self) -> None:
        if self.json and self.csv:
            raise BadParameter("choose one of --json and --csv")

    @property
    def is_table(self) -> bool:
        return not self.json and not self.csv

    @property
    def limit(self) -> int | None:
        if self.asked_limit is None and self.is_table:
            return _TABLE_ROWS
        return self.asked_limit or None

    def show(self, listing: Listing[Row], columns: Sequence[Column[Row]], what: str) -> None:
        if not self.is_table:
            self.show_rows(listing.columns, listing.to_dicts())
        elif not listing:
            say(f"No {what} found.")
        else:
            _print_table(listing, columns)
            if listing.total > len(listing):
                say(f"{len(listing):,} of {listing.total:,} {what}. For all: --limit 0")

    def show_rows(self, columns: Sequence[str], rows: Sequence[dict[str, Any]]) -> None:
        if self.json:
            print_json(rows)
            return
        from bywhom.export.spreadsheet import write_csv

        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")
        if _starts_a_file():
            sys.stdout.write("\ufeff")  # for Excel; a program at the end of a pipe does without
        write_csv(sys.stdout, columns, rows)


def _starts_a_file() -> bool:
    try:
        status = os.fstat(sys.stdout.fileno())
    except OSError:
        return False
    return stat.S_ISREG(status.st_mode) and not status.st_size


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=1))


def printable(text: object) -> str:
    return _CONTROLS.sub(" ", "" if text is None else str(text))


def say(text: str = "") -> None:
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def lines(*values: object) -> str:
    return "\n".join(str(value) for value in values if value is not None)


def _console() -> "Console":
    from rich.console import Console

    class Raising(Console):
        def on_broken_pipe(self) -> None:  # Rich would exit with 1
            raise BrokenPipeError

    return Raising(width=None if sys.stdout.isatty() else _PIPE_WIDTH, highlight=False)


def _print_table(listing: Listing[Row], columns: Sequence[Column[Row]]) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    def cell(value: object) -> Text:
        if isinstance(value, Text):
            return value
        return Text(f"{value:,}" if isinstance(value, int) else printable(value))

    groups = [dict(getattr(row, "group", {})) for row in listing]
    rows = [
        [
            *(cell("(unknown)" if value is None else value) for value in group.values()),
            *(cell(column.value(row)) for column in columns),
        ]
        for row, group in zip(listing, groups, strict=True)
    ]
    tall = any("\n" in text.plain for row in rows for text in row)
    table = Table(box=box.HORIZONTALS, show_edge=False, pad_edge=False, show_lines=tall)
    for field in groups[0]:
        table.add_column(cell(field.capitalize()), overflow="fold")
    for column in columns:
        justify: Any = "right" if column.number else "left"
        no_wrap = column.number or not column.wraps
        table.add_column(column.heading, justify=justify, no_wrap=no_wrap, overflow="fold")
    for row in rows:
        table.add_row(*row)
    # Rich would cut figures short to fit a narrow terminal.
    console = _console()
    if all(column.number for column in columns):
        for column_of_groups in table.columns[: len(groups[0])]:
            column_of_groups.max_width = _WIDEST_GROUP
        needed = console.measure(table, options=console.options.update_width(10_000)).maximum
        if needed > console.width:
            table.padding = (0, 0)
            needed -= 2 * (len(table.columns) - 1)
        console.width = max(console.width, needed)
    console.print(table)
