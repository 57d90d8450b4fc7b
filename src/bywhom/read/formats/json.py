"""JSON and JSON Lines: records one after another, in an array, or in an API's envelope."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from io import StringIO
from itertools import islice
from typing import Any, TextIO

import ijson

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.cleaning import storable
from bywhom.read.encoding import TextFile
from bywhom.read.items import Item
from bywhom.read.rows import LISTS, Row, RowReader, Rows, has_text, records_in
from bywhom.read.source import CHUNK

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_WHOLE_STRINGS = re.compile(rf'(?:[^"]*+{_STRING})*+', re.S)
_LAX = re.compile(rf"{_STRING}|NaN|-?Infinity|,(?=\s*[]}}])|\ufeff", re.S)


def read(file: TextFile) -> Iterator[Item]:
    rows = _line_rows if _has_a_record_a_line(file) else _streamed_rows
    return RowReader(file.source.name, file.source.options, lambda: rows(file)).read(rows(file))


def _has_a_record_a_line(file: TextFile) -> bool:
    lines = [line.rstrip(", \t\n") for line in islice(filter(str.strip, file.lines()), 5)]
    opens = any(line.startswith("[") or line.endswith(("[", "{")) for line in lines[:2])
    return not opens and len(lines) > 1 and any(x[:1] + x[-1:] == "{}" for x in lines)


def _line_rows(file: TextFile) -> Rows:
    """A broken line costs no other."""
    for number, line in enumerate(file.lines(), 1):
        try:
            for n, record in enumerate(_line_records(line), 1):
                yield Row(f"line {number}" + f", record {n}" * (n > 1), record)
        except InputError as error:
            yield file.source.failure(str(error), f"line {number}")


def _line_records(line: str) -> Iterator[Any]:
    if len(line) > limits.RECORD_CHARACTERS + 1:
        raise InputError(limits.RECORD_TOO_LONG)
    try:
        return iter(records_in(json.loads(line)))
    except (ValueError, RecursionError):
        line = line.strip().removesuffix(",")
        return _records(StringIO(line)) if line and not line.startswith("//") else iter(())


def _streamed_rows(file: TextFile) -> Rows:
    number = 0
    with file.open() as stream:
        try:
            for number, record in enumerate(_records(stream), 1):
                yield Row(f"record {number}", record)
        except InputError as error:
            yield file.source.failure(f"{error}, so the rest is unread", f"record {number + 1}")


def _records(stream: TextIO) -> Iterator[Any]:
    """Those of an array or envelope come one at a time, so that it may be huge, or cut short."""
    keys: list[str | None] = []  # of the open objects; None for an array
    outer, record, depth, size = ijson.ObjectBuilder(), None, 0, 0
    for event, value in _events(stream):
        if record is None and _starts_a_record(event, keys, outer):
            record, depth, size = ijson.ObjectBuilder(), len(keys), 0
        (record or outer).event(event, float(value) if isinstance(value, Decimal) else value)
        if event.startswith("start"):
            keys.append("" if event == "start_map" else None)
        elif event.startswith("end"):
            keys.pop()
        elif event == "map_key":
            keys[-1] = value
        if (size := size + len(str(value))) > limits.DOCUMENT_BYTES:
            raise InputError(limits.RECORD_TOO_LONG)
        if record and len(keys) == depth:
            yield from records_in(record.value)
            record = None
        elif not keys:
            yield from records_in(outer.value) if outer.value != [] else ()
            outer, size = ijson.ObjectBuilder(), 0


def _starts_a_record(event: str, keys: list[str | None], outer: Any) -> bool:
    match keys:
        case [None]:
            return event != "end_array"
        case [key, None] | ["response", key, None] if key in LISTS:
            return event == "start_map" and not has_text(outer.value)
    return False


def _events(stream: TextIO) -> Iterator[tuple[str, Any]]:
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True, allow_comments=True)
    try:
        for piece in _strict_pieces(stream):
            parser.send(piece.encode())
            yield from events
            events.clear()
        parser.close()
        yield from events
    except (ijson.JSONError, ValueError) as error:
        yield from events
        cause = re.split(r"\\n|\n", str(error))[0].rpartition("error: ")[2].rstrip(".")
        raise InputError(f"truncated or invalid JSON ({cause})") from None


def _strict_pieces(stream: TextIO) -> Iterator[str]:
    """Python writes NaN and half surrogates, and people a last comma. ijson takes none of them."""
    rest = ""
    while chunk := stream.read(max(CHUNK, len(rest))):
        if len(text := rest + chunk) > limits.DOCUMENT_BYTES:
            raise InputError(limits.RECORD_TOO_LONG)
        end = match.end() if (match := _WHOLE_STRINGS.match(text)) else 0
        yield " " + _LAX.sub(_strict, text[:end])  # an empty piece would mean the end
        rest = text[end:]
    yield _LAX.sub(_strict, rest.partition('"')[0]) + '"' * ('"' in rest) + " "


def _strict(token: re.Match[str]) -> str:
    if not token[0].startswith('"'):
        return "null" if len(token[0]) > 1 else ""
    is_lax = "\\ud" in token[0] or "\\uD" in token[0] or not token[0].isprintable()
    return json.dumps(storable(json.loads(token[0], strict=False))) if is_lax else token[0]
