"""CSV that opens correctly in Excel, R and pandas, and never as a formula."""

import csv
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO

ENCODING = "utf-8-sig"  # without the mark, Excel reads UTF-8 as a local code page
_EXCEL_CELL = 32_767  # characters; Excel spills a longer cell over the rows below
_CUT = " [cut]"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    writer = csv.writer(file)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = "; ".join(value)
    elif isinstance(value, list | tuple | dict):
        value = json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and value.lstrip(" \n").startswith(_FORMULA_STARTS):
        value = "'" + value
    if isinstance(value, str) and len(kept := fitted(value, _EXCEL_CELL)) < len(value):
        return fitted(kept, _EXCEL_CELL - len(_CUT)) + _CUT
    return value


def fitted(text: str, room: int) -> str:
    """As much as fits. Excel counts in UTF-16, where an emoji takes the room of two."""
    if len(text) <= room // 2:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * room].decode("utf-16-le", "ignore")
