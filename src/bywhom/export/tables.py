"""Tidy CSV tables of articles, people, statements and opinions."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from sqlite3 import Connection, Cursor
from typing import Any

from bywhom.errors import InputError
from bywhom.export.files import writing
from bywhom.export.jsonl import without_prose
from bywhom.export.spreadsheet import ENCODING, write_csv
from bywhom.store.fields import own_fields
from bywhom.store.listings import list_people
from bywhom.store.tables import article_rows, opinion_rows, statement_rows

Table = tuple[Sequence[str], Iterable[Mapping[str, Any]]]

_WORDING = ("cue", "denial", "text", "sentence")
_EXCEL_CELL = 32_000  # characters; Excel spills a longer cell over the rows below


def write_tables(db: Connection, folder: Path, text: bool) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {folder} ({error.strerror}). "
            "The CSV export is four files, so name a folder for them."
        ) from error
    people = list_people(db, None, False, (), None, {})
    tables: dict[str, Table] = {
        "articles": _articles(db, text),
        "people": (people.columns, people.to_dicts()),
        "statements": _table(statement_rows(db)),
        "opinions": _table(opinion_rows(db)),
    }
    for name, (columns, rows) in tables.items():
        with writing(folder / f"{name}.csv", ENCODING) as file:
            write_csv(file, [c for c in columns if text or c not in _WORDING], rows)


def _table(cursor: Cursor) -> Table:
    return [column[0] for column in cursor.description], map(dict, cursor)


def _articles(db: Connection, text: bool) -> Table:
    columns, rows = _table(article_rows(db))
    ours = [column for column in columns if column not in ("fields", "text")]
    renamed = {name: f"own_{name}" if name in columns else name for name in own_fields(db)}

    def flattened() -> Iterator[dict[str, Any]]:
        for row in rows:
            fields = json.loads(row["fields"])
            kept = fields if text else without_prose(fields)
            own = {renamed[name]: value for name, value in kept.items()}
            cut = len(row["text"]) > _EXCEL_CELL
            yield {**own, **row, "text": row["text"][:_EXCEL_CELL], "text_is_cut": int(cut)}

    return [*ours, *renamed.values(), *(["text_is_cut", "text"] if text else [])], flattened()
