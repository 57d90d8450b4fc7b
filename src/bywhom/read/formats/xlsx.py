"""Excel workbooks: every sheet is a table."""

import warnings
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from bywhom.read.columns import find_columns
from bywhom.read.items import Item
from bywhom.read.rows import Row, RowReader, Rows
from bywhom.read.source import Source
from bywhom.read.tables import HEADER_WITHIN, Header, find_header
from bywhom.read.unpacking import damage_reported

_FULL_CELL = 32_767  # characters


def read(source: Source, stream: IO[bytes]) -> Iterator[Item]:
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
    first = list(islice(rows, HEADER_WITHIN))
    above = find_header(first, source.options)
    return Header(first[above] if first else ()), enumerate(
        chain(first[above + 1 :], rows), above + 2
    )


def _rows(sheet: Any, source: Source) -> Rows:
    with damage_reported("the Excel file"):
        header, rows = _table(sheet, source)
        for number, cells in rows:
            if header.is_filler(cells):
                continue
            place = f'sheet "{sheet.title}", row {number}'
            if any(isinstance(cell, str) and len(cell) == _FULL_CELL for cell in cells):
                yield source.note(f"{place}: a cell is full, so Excel may have cut its text short")
            yield Row(
                place, header.values([unescape(c) if isinstance(c, str) else c for c in cells])
            )
