"""Excel workbooks: every sheet is a table."""

import re
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape

from bywhom.read.columns import find_columns
from bywhom.read.headers import LOOKED_AT, Header, header_within_limit
from bywhom.read.items import Item
from bywhom.read.rows import Row, RowReader, Rows
from bywhom.read.source import Source, damage_reported

_FULL_CELL = 32_767  # characters


def read(source: Source) -> Iterator[Item]:
    with source.path.open("rb") as stream:  # given a path, openpyxl would go by its extension
        yield from _read_sheets(source, stream)


def _read_sheets(source: Source, stream: Any) -> Iterator[Item]:
    with damage_reported("the Excel file"):
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            sheets = load_workbook(stream, read_only=True, data_only=True).worksheets
        with_text = [sheet for sheet in sheets if _has_text(sheet, source)]
    for sheet in sheets:
        if with_text and sheet not in with_text:
            if any(_table(sheet, source)[0].names):
                yield source.passed_over("no text column", f'sheet "{sheet.title}"')
            continue
        rows = partial(_rows, sheet, source)
        yield from RowReader(source.name, source.options, rows, exact=False).read(rows())


def _has_text(sheet: Any, source: Source) -> bool:
    header, _ = _table(sheet, source)
    return "text" in find_columns(tuple(header.names), source.options)


def _table(sheet: Any, source: Source) -> tuple[Header, Iterator[tuple[int, Any]]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    rows = sheet.iter_rows(values_only=True)
    first = list(islice(rows, LOOKED_AT))
    above = header_within_limit(first, source.options)
    return Header(first[above] if first else ()), enumerate(
        chain(first[above + 1 :], rows), above + 2
    )


def _rows(sheet: Any, source: Source) -> Rows:
    with damage_reported("the Excel file"):
        header, rows = _table(sheet, source)
        dates = find_columns(tuple(header.names), source.options).get("date", ())
        for number, cells in rows:
            if header.is_filler(cells):
                continue
            place = f'sheet "{sheet.title}", row {number}'
            if any(isinstance(cell, str) and len(cell) == _FULL_CELL for cell in cells):
                yield source.note(f"{place}: a cell is full, so Excel may have cut its text short")
            values = header.values([unescape(c) if isinstance(c, str) else c for c in cells])
            for name in dates:  # a bare day number counts from 1904 in some workbooks
                if re.fullmatch(r"[1-6]\d{4}(?:\.\d+)?", str(values[name])):
                    values[name] = from_excel(float(values[name]), sheet.parent.epoch)
            yield Row(place, values)
