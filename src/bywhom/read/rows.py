"""Rows to articles, with the judgements that need a whole file: its columns and order of dates."""

import copy
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import tee
from typing import Any, NamedTuple

from bywhom.errors import InputError
from bywhom.read.columns import missing_columns, usual_role
from bywhom.read.dates import numeric_readings, parse_date
from bywhom.read.items import FileStarted, Item, Note
from bywhom.read.options import DateOrder, ReadOptions
from bywhom.read.record import Record
from bywhom.read.source import checked
from bywhom.records import Article, Skipped

RECORDS = "records"  # stands for the file's name when there is no file


class Row(NamedTuple):
    place: str
    values: Any  # a mapping, unless the input is faulty


Rows = Iterable[Row | Skipped | Note]


def read_records(records: Any, options: ReadOptions | None = None) -> Iterator[Item]:
    """Read an iterable of dicts, or a pandas DataFrame.

    >>> list(read_records([{"Headline": "Bridge is late", "Body": "It is, said Ida Holm."}]))
    """
    if hasattr(records, "itertuples"):
        records = _frame_records(records)
    elif isinstance(records, Mapping):
        records = [records]
    (rows,) = tee((Row(f"record {n}", record) for n, record in enumerate(records, 1)), 1)
    yield FileStarted(RECORDS)
    yield from RowReader(RECORDS, options or ReadOptions(), lambda: copy.copy(rows)).read(rows)


def _frame_records(frame: Any) -> Iterator[dict[Any, Any]]:
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    for row in frame.itertuples(index=False, name=None):
        yield dict(zip(frame.columns, row, strict=True))


class RowReader:
    """Reads the rows of one file. `look_ahead` gives at least the unread ones a second time."""

    def __init__(
        self, file: str, options: ReadOptions, look_ahead: Callable[[], Rows], *, exact: bool = True
    ) -> None:
        self._file = file
        self._options = options
        self._look_ahead: Callable[[], Rows] | None = look_ahead
        self._exact = exact
        self._orders: set[DateOrder] = set()  # those that some date in the file proves
        self._names: dict[str, None] = {}
        self._notes: dict[str, str] = {}  # the first of each kind
        self._found_text = False

    def read(self, rows: Rows) -> Iterator[Item]:
        # Until some row has a text column, the fault may be the file's and not the rows'.
        textless: list[Skipped] = []
        for row in rows:
            item = self._read_row(row) if isinstance(row, Row) else row
            if isinstance(item, Skipped) and not item.failed and not self._found_text:
                textless.append(item)
                continue
            if self._found_text:
                yield from textless
                textless.clear()
            yield item
        if textless:
            reason = no_text_column(list(self._names), self._options)
            yield Skipped(self._file, None, reason, columns=tuple(self._names))
        elif self._found_text:
            for role in missing_columns(self._names, self._options):
                wanted = self._options.column(role)
                self._notes[role] = f'no column "{wanted}" for --{role}-column; usual names tried'
        yield from (Note(self._file, message) for message in self._notes.values())

    def _read_row(self, row: Row) -> Article | Skipped:
        if not isinstance(row.values, Mapping):
            found = type(row.values).__name__
            return Skipped(self._file, row.place, f'not a record like {{"text": ...}}, but {found}')
        try:
            record = Record(row.values, self._options)
            if len(self._names) < 100:
                self._names.update(dict.fromkeys(record.values))
            self._found_text |= record.has_text_column
            self._orders |= _proven_orders(record.values)
            date = self._date(record.written_date, row.place) if record.has_text_column else None
            return checked(record.article(date, exact=self._exact), self._file, row.place)
        except InputError as error:
            return Skipped(self._file, row.place, str(error))
        except RecursionError:
            return Skipped(self._file, row.place, "its values are nested too deeply")

    def _date(self, written: str | None, place: str) -> str | None:
        if written is None:
            return None
        readings = numeric_readings(written)
        if len(set(readings.values())) > 1:
            return readings[self._options.date_order or self._order(written, readings)]
        if (date := parse_date(written)) is None:
            self._notes.setdefault(
                "unread date",
                f'{place}: "{written[:40]}" is not a date, so it and any like it are kept as '
                "fields; write dates as 2021-03-04, or name another column with --date-column",
            )
        return date

    def _order(self, written: str, readings: dict[DateOrder, str]) -> DateOrder:
        if self._look_ahead:
            with suppress(InputError, RecursionError):
                for row in self._look_ahead():
                    if isinstance(row, Row) and isinstance(row.values, Mapping):
                        self._orders |= _proven_orders(row.values)
            self._look_ahead = None
        if len(self._orders) == 1:
            return next(iter(self._orders))
        if not self._orders and re.match(r"\d+\.", written):
            self._notes.setdefault(
                "dotted date",
                f"dates like {written} were read day first; if not, use --date-order mdy",
            )
            return "dmy"
        # Left out rather than added undated: adding it again with the flag would make it two.
        raise InputError(
            f"the date {written} is ambiguous; add the file again with "
            f"--date-order dmy ({readings['dmy']}) or --date-order mdy ({readings['mdy']})"
        )


def _proven_orders(values: Mapping[Any, Any]) -> set[DateOrder]:
    """31/01/2024, in any column, shows how the file writes 03/04/2024."""
    orders: set[DateOrder] = set()
    meta = values.get("meta")
    for value in (*values.values(), *(meta.values() if isinstance(meta, Mapping) else ())):
        if (
            isinstance(value, str)
            and len(value) < 40
            and len(found := numeric_readings(value)) == 1
        ):
            orders.update(found)
    return orders


def no_text_column(names: list[str], options: ReadOptions) -> str:
    listed = ", ".join(name[:30] for name in names[:20]) or "none"
    if options.text_column:
        return f'no column "{options.text_column}" for --text-column (columns: {listed})'
    reason = f"no text column (columns: {listed}); name it with --text-column"
    if {"title", "url"} <= set(map(usual_role, names)):
        reason += ", or export again with the full text if the file holds only titles and URLs"
    return reason
