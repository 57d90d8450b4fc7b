"""Choosing the writer for a format."""

from contextlib import nullcontext
from pathlib import Path
from sqlite3 import Connection
from typing import TextIO

from bywhom.errors import InputError
from bywhom.export.files import writing
from bywhom.export.graph import write_graph
from bywhom.export.jsonl import records, write_jsonl
from bywhom.export.tables import write_tables


def export(db: Connection, output: Path | TextIO, format: str, text: bool, labels: bool) -> None:
    if format not in ("jsonl", "csv", "graphml"):
        raise InputError(f"There is no format {format!r}. Choose jsonl, csv or graphml.")
    if labels and format != "jsonl":
        raise InputError("Training labels are written as JSON Lines. Leave out --format.")
    if format == "csv":
        if not isinstance(output, Path):
            raise InputError("The CSV export is four files. Name a folder for them: -o FOLDER")
        write_tables(db, output, text)
        return
    with writing(output) if isinstance(output, Path) else nullcontext(output) as file:
        if format == "graphml":
            write_graph(db, file, text)
        else:
            write_jsonl(file, records(db, text, labels))
