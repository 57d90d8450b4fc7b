"""The annotated format: one article a line, sorted by id, with no timestamps."""

import json
from collections.abc import Iterable, Iterator
from typing import TextIO

from bywhom.export.prose import without_prose
from bywhom.store.annotated import Record, annotated_record, corrected_article_keys
from bywhom.store.extracts import Extract

# JSON allows these raw, but many programs split lines at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def records(extract: Extract, text: bool = True, labels: bool = False) -> Iterator[Record]:
    """Labels keep all of an article's statements, or the rest would be learned as not said."""
    keys = extract.article_keys()
    if labels:
        corrected = set(corrected_article_keys(extract.db))
        keys = [key for key in keys if key in corrected]
    for key in keys:
        record = annotated_record(extract.db, key, only_corrected_people=labels)
        record = record if labels else extract.narrowed(record)
        if not text:
            record["meta"] = without_prose(record["meta"], record.pop("text"))
        yield record


def write_jsonl(file: TextIO, rows: Iterable[Record]) -> None:
    for row in rows:
        file.write(json.dumps(row, ensure_ascii=False).translate(_LINE_BREAKS) + "\n")


def is_exported_jsonl(file: TextIO) -> bool:
    """A labelled corpus has the same format, but only an export gives every article its story."""
    return all(map(_is_exported_line, file))


def _is_exported_line(line: str) -> bool:
    match json.loads(line):
        case {"id": _, "meta": {"story": _}, "mentions": _, "statements": _, "opinions": _}:
            return True
    return False
