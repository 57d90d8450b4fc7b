"""Rows to articles, with the judgements that need a whole file: its columns and order of dates."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import tee
from typing import Any, NamedTuple

from bywhom.errors import InputError
from bywhom.read.columns import missing_columns, usual_role
from bywhom.read.dates import numeric_readings, parse_date, settled_date
from bywhom.read.items import FileStarted, Item, Note
from bywhom.read.misreadings import watched
from bywhom.read.options import ReadOptions
from bywhom.read.record import Record
from bywhom.read.source import checked
from bywhom.records import IN_MEMORY, Article, Skipped

LISTS = ("results", "articles", "items", "stories", "docs", "documents", "records", "data", "posts")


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
        records = records_in({str(key): value for key, value in records.items()})
    (rows,) = tee((Row(f"record {n}", record) for n, record in enumerate(records, 1)), 1)
    yield FileStarted(IN_MEMORY)
    reader = RowReader(IN_MEMORY, options or ReadOptions(), lambda: copy.copy(rows))
    yield from watched(IN_MEMORY, reader.read(rows))


def has_text(value: dict[str, Any]) -> bool:
    return any(isinstance(v, str) and usual_role(key) == "text" for key, v in value.items())


def records_in(value: Any) -> list[Any]:
    """The records in a JSON value: itself, unless it is an envelope or a table of columns."""
    if not isinstance(value, dict) or has_text(value):
        return [value]
    if isinstance(response := value.get("response"), dict):
        return records_in(response.get("content", response))
    for key in LISTS:
        if isinstance(inner := value.get(key), list) and all(isinstance(r, dict) for r in inner):
            return inner
    columns = list(value.values())
    shapes = {(type(c), len(c)) if isinstance(c, list | dict) else None for c in columns}
    if (
        len(shapes) == 1
        and None not in shapes
        and len(columns) > 1
        and "text" in map(usual_role, value)
    ):
        # As pandas writes it, by index or by position.
        rows = columns[0] if isinstance(columns[0], dict) else range(len(columns[0]))
        with suppress(KeyError):
            return [{key: column[row] for key, column in value.items()} for row in rows]
    if value and all(isinstance(c, dict) and "text" in map(usual_role, c) for c in columns):
        return [{"id": key, **inner} for key, inner in value.items()]
    return [value]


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
        self._orders = options.date_orders  # those that fit every date in the file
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
            reason = _no_text_column(list(self._names), self._options)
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
            self._narrow_orders(record.values)
            date = self._date(record.written_date, row.place) if record.has_text_column else None
            return checked(record.article(date, exact=self._exact), self._file, row.place)
        except InputError as error:
            return Skipped(self._file, row.place, str(error))
        except RecursionError:
            return Skipped(self._file, row.place, "its values are nested too deeply")

    def _date(self, written: str | None, place: str) -> str | None:
        if written is None:
            return None
        if self._look_ahead and numeric_readings(written) and not parse_date(written):
            with suppress(InputError, RecursionError):
                for row in self._look_ahead():
                    if isinstance(row, Row) and isinstance(row.values, Mapping):
                        self._narrow_orders(row.values)
            self._look_ahead = None
        date, warning = settled_date(written, self._orders)
        if warning:
            self._notes.setdefault("dotted date", warning)
        if date is None:
            self._notes.setdefault(
                "unread date",
                f'{place}: "{written[:40]}" is not a date, so it and any like it are kept as '
                "fields; write dates as 2021-03-04, or name another column with --date-column",
            )
        return date

    def _narrow_orders(self, values: Mapping[Any, Any]) -> None:
        """31/01/2024, in any column, shows how the file writes 03/04/2024."""
        meta = values.get("meta")
        for value in (*values.values(), *(meta.values() if isinstance(meta, Mapping) else ())):
            if isinstance(value, str) and len(value) < 40 and not self._options.date_order:
                self._orders &= set(numeric_readings(value) or self._orders)


def _no_text_column(names: list[str], options: ReadOptions) -> str:
    listed = ", ".join(name[:30] for name in names[:20]) or "none"
    if options.text_column:
        return f'no column "{options.text_column}" for --text-column (columns: {listed})'
    reason = f"no text column (columns: {listed}); name it with --text-column"
    if {"title", "url"} <= set(map(usual_role, names)):
        reason += ", or export again with the full text if the file holds only titles and URLs"
    return reason
