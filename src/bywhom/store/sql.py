"""Putting a query together. Users' values and field names only ever go in as parameters."""

import json
from collections.abc import Callable, Iterable
from itertools import count
from sqlite3 import Connection, Cursor, Row
from typing import Any

from bywhom.errors import InputError

_numbers = count()


class Sql:
    """The parameters and functions of some queries that are built from the same pieces."""

    def __init__(self, db: Connection) -> None:
        self.db = db
        self._values: dict[str, object] = {}

    def bind(self, value: object) -> str:
        name = f"v{len(self._values)}"
        self._values[name] = value
        return f":{name}"

    def listed(self, values: Iterable[object]) -> str:
        """For the right of an IN, however many there are."""
        return f"(SELECT value FROM json_each({self.bind(json.dumps(list(values)))}))"

    def function(self, call: Callable[..., Any]) -> str:
        name = f"f{next(_numbers)}"  # SQLite will not redefine one while a query is under way
        self.db.create_function(name, -1, call)
        return name

    def run(self, query: str) -> Cursor:
        return self.db.execute(query, self._values)


def all_of(conditions: Iterable[str]) -> str:
    return " AND ".join(f"({condition})" for condition in conditions) or "1"


def check_page(limit: int | None, offset: int = 0) -> None:
    if (least := min(limit or 0, offset)) < 0:
        raise InputError(f"A limit or offset cannot be {least}. For every row, leave it out.")


def page(limit: int | None, offset: int = 0) -> str:
    check_page(limit, offset)
    return f"LIMIT {-1 if limit is None else int(limit)} OFFSET {int(offset)}"


def page_and_total(
    run: Callable[[str], Cursor], query: str, limit: int | None, offset: int = 0
) -> tuple[list[Row], int]:
    """For a query with a column `total`, which an empty page has no row to show."""
    rows = run(f"{query} {page(limit, offset)}").fetchall()
    if not rows and (offset or limit == 0):
        return [], page_and_total(run, query, 1)[1]
    return rows, rows[0]["total"] if rows else 0
