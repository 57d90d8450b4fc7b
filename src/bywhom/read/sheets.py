"""A user's CSV that is not articles, such as codes for people or verdicts on statements."""

import csv
from collections.abc import Collection
from pathlib import Path

from bywhom.errors import InputError
from bywhom.read.encoding import TextFile
from bywhom.read.formats.csv import DELIMITERS
from bywhom.read.options import ReadOptions
from bywhom.read.source import Source
from bywhom.wording import one_line


def read_sheet(path: Path, key_columns: Collection[str]) -> list[dict[str, str]]:
    """The rows under the header: the widest early line that names one of the key columns."""
    source = Source(str(path), path, ReadOptions())
    try:
        lines = list(TextFile.of(source).lines())
        tables = [list(csv.reader(lines, delimiter=d, skipinitialspace=True)) for d in DELIMITERS]
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the name.") from error
    except (csv.Error, InputError) as error:
        raise InputError(f"{path} is not CSV ({error}). Save it as CSV.") from error
    headers = [
        (len(row), -at, table[at:])
        for table in tables
        for at, row in enumerate(table[:20])
        if any(cell.strip().casefold() in key_columns for cell in row)
    ]
    if not headers:
        raise InputError(
            f"{path} has no column called {' or '.join(key_columns)}. "
            "Save it as CSV, with the names of the columns in the first row."
        )
    *_, table = max(headers, key=lambda header: header[:2])
    names, *rows = (list(map(one_line, row)) for row in table)
    if wide := next((row for row in rows if any(row[len(names) :])), None):
        raise InputError(
            f"{path}: the row that starts with {wide[0]!r} has more cells than the header. "
            "Put quotation marks around any text that holds the separator."
        )
    return [dict(zip(names, row, strict=False)) for row in rows if any(row) and row != names]
