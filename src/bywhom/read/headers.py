"""Finding the header of a table, under whatever has been typed above it."""

from collections.abc import Sequence
from typing import Any

from bywhom.errors import InputError
from bywhom.read.columns import find_columns
from bywhom.read.options import ReadOptions
from bywhom.wording import one_line

HEADER_WITHIN = 30  # rows
LOOKED_AT = 300  # so that a header which is too far down can be named


def _names(cells: Sequence[Any]) -> list[str]:
    return ["" if cell is None else one_line(str(cell)) for cell in cells]


def header_score(cells: Sequence[Any], options: ReadOptions) -> int:
    """How many columns of known use this row names. The text counts twice."""
    names = _names(cells)
    if any(len(name) > 200 for name in names):
        return 0
    roles = find_columns(tuple(names), options)
    return len(roles) + ("text" in roles)


def find_header(rows: Sequence[Sequence[Any]], options: ReadOptions) -> int:
    """The index of the row with most known names, or else of the first full one."""
    widths = [sum(map(bool, _names(row))) for row in rows]
    # "Source: LexisNexis" above a table is narrower than the table. So is the name of a lone text
    # column, if nobody put quotation marks around the commas under it.
    wide = [i for i, width in enumerate(widths) if width and width >= max(widths) / 2]
    named = [*wide, *(i for i, width in enumerate(widths[:3]) if width == 1)]
    best = max(named, key=lambda i: header_score(rows[i], options), default=0)
    if named and header_score(rows[best], options) > 1:
        return best
    return next((i for i in wide if widths[i] > 1), wide[0] if wide else 0)


def header_within_limit(rows: Sequence[Sequence[Any]], options: ReadOptions) -> int:
    header, late = find_header(rows[:HEADER_WITHIN], options), find_header(rows, options)
    if late >= HEADER_WITHIN and header_score(rows[header], options) < 2 <= header_score(
        rows[late], options
    ):
        raise InputError(
            f"the header is on row {late + 1}, past the limit of {HEADER_WITHIN}; "
            "delete the rows above it"
        )
    return header


class Header:
    def __init__(self, cells: Sequence[Any]) -> None:
        self._written = _names(cells)
        self.names: list[str] = []
        for number, name in enumerate(self._written, 1):
            self.names.append(
                name if name and name not in self.names else f"{name or 'column'} {number}"
            )

    def is_filler(self, cells: Sequence[Any]) -> bool:
        """An empty row, or the header again where two files were joined."""
        if all(cell is None or (isinstance(cell, str) and not cell.strip()) for cell in cells):
            return True
        return _names(cells[:1]) == self._written[:1] and _names(cells) == self._written

    def values(self, cells: Sequence[Any]) -> dict[str, Any]:
        """By name. A column without one is "column 7"."""
        values = dict.fromkeys(self.names)
        for i, cell in enumerate(cells):
            name = self.names[i] if i < len(self.names) else f"column {i + 1}"
            values[name] = cell.strip() if isinstance(cell, str) else cell
        return values
