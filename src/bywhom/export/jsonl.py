"""The annotated format: one article a line, sorted by id, with no timestamps."""

import json
from collections.abc import Iterable, Iterator, Mapping
from sqlite3 import Connection
from typing import Any, TextIO

from bywhom.store.annotated import Record, annotated_record, article_keys, corrected_article_keys

_LONGEST_CODE = 200  # characters; a longer field is likely an abstract or a copy of the text
# JSON allows these raw, but many programs split lines at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def records(db: Connection, text: bool = True, labels: bool = False) -> Iterator[Record]:
    for key in corrected_article_keys(db) if labels else article_keys(db):
        record = annotated_record(db, key, only_corrected_people=labels)
        if not text:
            del record["text"]
            record["meta"] = without_prose(record["meta"])
        yield record


def without_prose(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in fields.items()
        if name in ("title", "url", "author") or len(str(value)) <= _LONGEST_CODE
    }


def write_jsonl(file: TextIO, rows: Iterable[Record]) -> None:
    for row in rows:
        file.write(json.dumps(row, ensure_ascii=False).translate(_LINE_BREAKS) + "\n")
