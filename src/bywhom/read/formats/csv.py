"""CSV and TSV. A broken row costs that row and no other."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bywhom.read import limits
from bywhom.read.encoding import TextFile
from bywhom.read.headers import (
    HEADER_WITHIN,
    LOOKED_AT,
    Header,
    find_header,
    header_score,
    header_within_limit,
)
from bywhom.read.items import Item
from bywhom.read.rows import Row, RowReader, Rows
from bywhom.read.source import CHUNK

DELIMITERS = ",;\t|"
_NONE = "\x1f"  # for a table of one column, whose commas need no quotation marks
_SNIFFED = 4096
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n')

csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.RECORD_CHARACTERS))


def delimiter_of_known_table(file: TextFile) -> str | None:
    """The delimiter under which some early row is a header with known names."""
    if hint := _EXCEL_HINT.match(file.head):
        return hint[1] if hint[1] in DELIMITERS else None
    scores = {}
    for delimiter in DELIMITERS:
        rows = _first_rows(file, delimiter)
        table = rows[(above := find_header(rows, file.source.options)) :]
        is_table = _is_regular(table) and (above < HEADER_WITHIN or len(table) > 2)
        if table and len(table[0]) > 1 and (is_table or _is_named_as_table(file)):
            scores[delimiter] = header_score(table[0], file.source.options)
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] > 1 else None


def delimiter_of_any_table(file: TextFile) -> str | None:
    """The delimiter of a file that is a table by its name or its shape."""
    try:
        delimiter = csv.Sniffer().sniff(file.head[:_SNIFFED], DELIMITERS).delimiter
    except csv.Error:
        delimiter = max(DELIMITERS, key=file.head.lstrip().partition("\n")[0].count)
    rows = _first_rows(file, delimiter)[:HEADER_WITHIN]
    # Short paragraphs with a comma each have blank lines between them, and spaces after it.
    is_prose = [] in rows[:3] or ", " in file.head.partition("\n")[0]
    is_shaped = len(rows) > 2 and not is_prose and _is_regular(rows, share=1)
    return delimiter if is_shaped or _is_named_as_table(file) else None


def _is_named_as_table(file: TextFile) -> bool:
    return file.source.has_extension(".csv", ".tsv")


def _is_regular(rows: list[list[str]], share: float = 0.5) -> bool:
    """Short names over rows of the same width, which prose with commas does not have."""
    names, *rest = [row for row in rows if row] or [[]]
    if len(names) < 2 or any(len(name.split()) > 4 or name.endswith(".") for name in names):
        return False
    rest = rest[:-1] if len(rest) > 1 and share < 1 else rest  # the last may be cut
    return sum(len(row) == len(names) for row in rest) >= share * len(rest)


def _first_rows(file: TextFile, delimiter: str) -> list[list[str]]:
    rows: list[list[str]] = []
    reader = csv.reader(io.StringIO(file.head), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        rows.extend(islice(reader, LOOKED_AT))
    return rows[:-1] if len(file.head) >= CHUNK - 1 and rows[1:] else rows  # the last is cut


def read(file: TextFile, delimiter: str) -> Iterator[Item]:
    def rows() -> Rows:
        return _rows(file, delimiter)

    source = file.source
    return RowReader(source.name, source.options, rows, exact=False).read(rows())


def _rows(file: TextFile, delimiter: str) -> Rows:
    lines = _Lines(file.lines())
    above = header_within_limit(_first_rows(file, delimiter), file.source.options)
    lenient = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    header = Header(next(islice(lenient, above, None), []))
    width = len(header.names)
    in_broken_row = False
    for number, cells in _cells(lines, delimiter if width > 1 else _NONE, width):
        place = f"line {number}"
        if isinstance(cells, str):
            if not in_broken_row:
                yield file.source.failure(cells, place)
            in_broken_row = True
        elif header.is_filler(cells) or (in_broken_row and len(cells) != width):
            continue
        elif any(cell.strip() for cell in cells[width:]):
            reason = (
                f"{len(cells)} cells under {width} names; put quotes around text with {delimiter!r}"
            )
            yield file.source.failure(reason, place)
        else:
            in_broken_row = False
            yield Row(place, header.values(cells))


def _cells(lines: "_Lines", delimiter: str, width: int) -> Iterator[tuple[int, list[str] | str]]:
    """Each row's first line, and its cells or what is wrong with it."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        number = lines.start_row()
        try:
            cells = next(reader)
            if lines.are_rows_of(delimiter, width):
                raise csv.Error("an unclosed quotation mark swallowed them")
            yield number, cells
        except StopIteration:
            return
        except csv.Error as error:
            # Many programs quote nothing, so a text can start with a quotation mark of its own.
            cells = lines.keep_first_only().rstrip("\n").split(delimiter)
            if "limit" in str(error):
                yield number, limits.RECORD_TOO_LONG
            elif len(cells) == width and (delimiter == "\t" or "end of data" not in str(error)):
                yield number, cells
            else:
                yield (
                    number,
                    "a quoted cell is cut short, or has a quotation mark that is not doubled",
                )


class _Lines:
    """Lines, counted, of which those that a broken row swallowed can be read once more."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._again: deque[str] = deque()
        self._row: list[str] = []
        self._size = 0
        self._number = 0
        self._repeated_until = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else next(self._lines)
        self._row.append(line)
        self._number += 1
        self._size += len(line)
        if self._size > limits.RECORD_CHARACTERS + 1:
            raise csv.Error("past the limit")
        # A space after the last quoted cell would be an error to a strict reader.
        return line.rstrip(" \n") + "\n" if line.endswith('" \n') else line

    def start_row(self) -> int:
        self._row, self._size = [], 0
        return self._number + 1

    def are_rows_of(self, delimiter: str, width: int) -> bool:
        """Whether this row has several lines, each as wide as the table and none like prose."""
        rest = self._row[1:]
        is_wide = all(line.count(delimiter) == width - 1 for line in self._row)
        return bool(rest) and width > 1 and is_wide and not any(f"{delimiter} " in x for x in rest)

    def keep_first_only(self) -> str:
        first, *rest = self._row
        if self._number > self._repeated_until:  # or a file of stray quotes would take for ever
            self._repeated_until = self._number
            self._again.extendleft(reversed(rest))
            self._number -= len(rest)
        return first
