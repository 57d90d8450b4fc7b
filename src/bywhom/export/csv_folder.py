"""Tidy CSV tables of articles, people, statements and opinions."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from sqlite3 import Cursor
from typing import Any, TextIO

from bywhom.errors import InputError
from bywhom.export.files import check_replaceable, writing
from bywhom.export.prose import without_prose
from bywhom.export.spreadsheet import ENCODING, fitted, write_csv
from bywhom.store.articles import source_files
from bywhom.store.extracts import Extract
from bywhom.store.fields import code_fields, own_fields
from bywhom.store.tidy_rows import article_rows, opinion_rows, statement_rows

Table = tuple[Sequence[str], Iterable[Mapping[str, Any]]]

_WORDING = ("cue", "denial", "text", "text_is_cut", "sentence")
_LONGEST_TEXT = 32_000  # characters, to fit a cell of Excel's
_LEADING_COLUMNS = 4


def write_tables(extract: Extract, folder: Path, text: bool) -> None:
    db = extract.db
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {folder} ({error.strerror}). "
            "The CSV export is four files, so name a folder for them."
        ) from error
    people = extract.quoted()
    tables: dict[str, Table] = {
        "articles": _articles(extract, text),
        "people": (people.columns, people.to_dicts()),
        "statements": _table(statement_rows(extract)),
        "opinions": _table(opinion_rows(extract)),
    }
    for name, (columns, _) in tables.items():
        check_replaceable(folder / f"{name}.csv", partial(_is_exported, columns), source_files(db))
    with ExitStack() as files:  # none is replaced until all are written
        for name, (columns, rows) in tables.items():
            file = files.enter_context(writing(folder / f"{name}.csv", ENCODING))
            write_csv(file, [c for c in columns if text or c not in _WORDING], rows)
            file.flush()


def _is_exported(columns: Sequence[str], file: TextIO) -> bool:
    """A table with a column that we would not write again holds somebody's work."""
    opening = "\ufeff" + ",".join(columns[:_LEADING_COLUMNS])
    if not (header := file.readline(csv.field_size_limit())).startswith(opening):
        return False
    found = next(csv.reader([header[1:]]))
    return all(name in columns or name.removeprefix("'") in columns for name in found)


def _table(cursor: Cursor) -> Table:
    return [column[0] for column in cursor.description], map(dict, cursor)


def _articles(extract: Extract, text: bool) -> Table:
    columns, rows = _table(article_rows(extract))
    ours = [column for column in columns if column not in ("fields", "text")]
    names = [*own_fields(extract.db), *code_fields(extract.db, "outlet_codes")]
    renamed = {name: f"own_{name}" if name in columns else name for name in names}

    def flattened() -> Iterator[dict[str, Any]]:
        for row in rows:
            fields = json.loads(row["fields"])
            kept = fields if text else without_prose(fields, row["text"])
            own = {renamed[name]: value for name, value in kept.items()}
            shown = fitted(row["text"], _LONGEST_TEXT)
            yield {**own, **row, "text": shown, "text_is_cut": int(shown != row["text"])}

    return [*ours, *renamed.values(), "text_is_cut", "text"], flattened()
