"""Opinions as a discourse network: who agrees or disagrees with what, and when."""

from typing import TextIO

from bywhom.export.spreadsheet import write_csv
from bywhom.store.extracts import Extract
from bywhom.store.tidy_rows import discourse_rows

_COLUMNS = (
    *("person", "organisation", "target", "agreement", "date", "role", "party", "outlet"),
    *("article", "holder_id", "target_id", "confidence", "id", "sentence"),
)


def write_discourse(extract: Extract, file: TextIO, text: bool) -> None:
    write_csv(file, _COLUMNS if text else _COLUMNS[:-1], discourse_rows(extract))


def is_exported_discourse(file: TextIO) -> bool:
    return file.readline(500).strip("\ufeff\r\n") in map(",".join, (_COLUMNS, _COLUMNS[:-1]))
