"""Choosing the writer for a format, and checking the place that it is to write."""

from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from sqlite3 import Connection
from typing import Literal, TextIO

from bywhom.errors import InputError
from bywhom.export.csv_folder import write_tables
from bywhom.export.discourse import is_exported_discourse, write_discourse
from bywhom.export.files import check_replaceable, writing
from bywhom.export.graph import is_exported_graph, write_graph
from bywhom.export.jsonl import is_exported_jsonl, records, write_jsonl
from bywhom.export.spreadsheet import ENCODING
from bywhom.filters import Values
from bywhom.store.annotated import corrected_article_keys
from bywhom.store.articles import source_files
from bywhom.store.extracts import Extract

_NAMES = {"jsonl": "JSON Lines", "graphml": "GraphML", "dna": "CSV"}
_ENDINGS = {
    "jsonl": (".jsonl", ".ndjson", ".json"),
    "graphml": (".graphml", ".xml"),
    "dna": (".csv",),
    "table": (".tsv", ".xlsx", ".xls", ".ods", ".parquet"),
    "other": (".html", ".pdf", ".docx", ".zip", ".db", ".sqlite", ".gexf", ".bz2", ".xz", ".zst"),
}


def format_of(path: Path | None) -> Literal["jsonl", "graphml"]:
    """The format to write where none is asked for."""
    return "graphml" if path and _ending(path) in _ENDINGS["graphml"] else "jsonl"


def check_output(path: Path, format: str, inputs: Iterable[Path]) -> None:
    """Refuse a file that would be lost, or whose name promises another format."""
    recognisers = {"graphml": is_exported_graph, "dna": is_exported_discourse}
    check_replaceable(path, recognisers.get(format, is_exported_jsonl), inputs)
    ending = _ending(path)
    if any(ending in endings for other, endings in _ENDINGS.items() if other != format):
        advice = f"End the name in {_ENDINGS[format][0]}."
        if ending in _ENDINGS["table"] + _ENDINGS["dna"]:
            advice += " For tables: bywhom export ARCHIVE --format csv -o FOLDER"
        raise InputError(f"{path} would hold {_NAMES[format]}, which is not {ending}. {advice}")


def _ending(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).suffix.lower()


def export(
    db: Connection, output: Path | TextIO, format: str, text: bool, labels: bool, subset: Values
) -> None:
    if format not in ("csv", *_NAMES):
        raise InputError(f"There is no format {format!r}. Choose jsonl, csv, graphml or dna.")
    if labels and format != "jsonl":
        raise InputError("Training labels are written as JSON Lines. Leave out --format.")
    extract = Extract(db, subset)
    if format == "csv":
        if not isinstance(output, Path):
            raise InputError("The CSV export is four files. Name a folder for them: -o FOLDER")
        write_tables(extract, output, text)
        return
    if isinstance(output, Path):
        check_output(output, format, source_files(db))
        if labels and set(extract.article_keys()).isdisjoint(corrected_article_keys(db)):
            raise InputError(
                f"No article has been corrected, so there are no labels, and {output} was not "
                "written. Correct or confirm some statements first."
            )
    encoding = ENCODING if format == "dna" else "utf-8"
    with writing(output, encoding) if isinstance(output, Path) else nullcontext(output) as file:
        if format == "graphml":
            write_graph(extract, file, text)
        elif format == "dna":
            write_discourse(extract, file, text)
        else:
            write_jsonl(file, records(extract, text, labels))
