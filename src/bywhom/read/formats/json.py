"""JSON and JSON Lines: records one after another, in an array, or in an API's envelope."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.columns import usual_role
from bywhom.read.encoding import TextFile
from bywhom.read.items import Item
from bywhom.read.rows import Row, RowReader, Rows
from bywhom.read.source import CHUNK, CUT_SHORT

_LISTS = (
    "results",
    "articles",
    "items",
    "stories",
    "docs",
    "documents",
    "records",
    "data",
    "posts",
)
_LIST_START = re.compile(rf'"(?:{"|".join(_LISTS)})"\s*:\s*(?=\[\s*\{{)')
_BETWEEN_RECORDS = re.compile(r"(?:[\s,\ufeff]+|//.*\n)*+")
_FIRST_KEY = re.compile(r'\{\s*("[^"\n]{1,80}")')
_DECODER = json.JSONDecoder(strict=False)


def read(file: TextFile) -> Iterator[Item]:
    source = file.source
    return RowReader(source.name, source.options, lambda: _rows(file)).read(_rows(file))


def _rows(file: TextFile) -> Rows:
    with file.open() as stream:
        scanner = _Scanner(stream)
        number, last_line = 0, 0
        for line, value in scanner.values():
            records = [value] if isinstance(value, InputError) else _records(value)
            for record in records:
                number += 1
                place = f"line {line}" + (f", record {number}" if line == last_line else "")
                last_line = line
                if isinstance(record, InputError):
                    yield file.source.failure(str(record), place)
                else:
                    yield Row(place, record)


def _records(value: Any) -> list[Any]:
    """The records in a value: itself, unless it is an envelope or a table of columns."""
    if not isinstance(value, dict):
        return [value]
    texts = [inner for key, inner in value.items() if usual_role(key) == "text"]
    if any(isinstance(text, str) for text in texts):
        return [value]
    if isinstance(response := value.get("response"), dict):
        return _records(response.get("content", response))
    for key in _LISTS:
        if isinstance(inner := value.get(key), list) and all(isinstance(r, dict) for r in inner):
            return inner
    if value and all(isinstance(inner, dict) for inner in value.values()):
        if texts and all(column.keys() == texts[0].keys() for column in value.values()):
            # As pandas writes it.
            return [{key: column[row] for key, column in value.items()} for row in texts[0]]
        if all("text" in map(usual_role, inner) for inner in value.values()):
            return [{"id": key, **inner} for key, inner in value.items()]
    return [value]


class _Scanner:
    """Decodes one record at a time, and finds the next one after a record that is broken."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._text = ""
        self._at = 0
        self._line = 1
        self._in_array = False
        self._in_envelope = False
        self._damage: InputError | None = None

    def values(self) -> Iterator[tuple[int, Any]]:
        """Each value or InputError, with the line where it starts."""
        while character := self._next_character():
            line = self._line
            if character == "[" and not self._in_array:
                self._in_array = True
                self._move_to(self._at + 1)
            elif character == "]" and self._in_array:
                self._in_array = False
                self._move_to(self._at + 1)
                if self._in_envelope:
                    self._in_envelope = False
                    self._skip_to(re.compile(r"\n(?=\{)"))
            else:
                try:
                    yield line, self._decode()
                except InputError as error:
                    if not self._enter_envelope():
                        self._skip_record()
                        yield line, self._damage_at_end() or error
        if error_at_end := self._damage_at_end() or (self._in_array and InputError(CUT_SHORT)):
            yield self._line, error_at_end

    def _damage_at_end(self) -> InputError | None:
        if self._at < len(self._text):
            return None
        damage, self._damage = self._damage, None
        return damage

    def _decode(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                unfinished = error.msg.startswith("Unterminated") or error.pos > len(self._text) - 9
                if unfinished and len(self._text) - self._at > limits.RECORD_CHARACTERS:
                    raise InputError(limits.TOO_LONG) from None
                if not (unfinished and self._read_more()):
                    cause = error.msg.removesuffix(" at").removesuffix(" starting")
                    raise InputError(f"truncated or invalid JSON ({cause})") from None
            except (RecursionError, ValueError):
                raise InputError("JSON that is nested too deeply, or has a huge number") from None
            else:
                self._move_to(end)
                return value

    def _enter_envelope(self) -> bool:
        """An envelope that is broken or very large still has good records inside."""
        if self._in_array or self._text[self._at] != "{":
            return False
        start = self._text[self._at : self._at + 1000].partition("\n{")[0]
        if not (match := _LIST_START.search(start)) or '"text"' in start[: match.start()]:
            return False
        self._in_envelope = True
        self._move_to(self._at + match.end())
        return True

    def _skip_record(self) -> None:
        pattern = r"\n(?=\{)" if self._text.startswith("{\n", self._at) else r"\n"
        if self._in_array:
            key = _FIRST_KEY.match(self._text, self._at)
            pattern = rf"(?=\{{\s{{0,80}}{re.escape(key[1]) if key else ''})"
        self._move_to(self._at + 1)
        if not self._skip_to(re.compile(pattern)):
            self._in_array = False  # the end of the file needs no second report

    def _skip_to(self, pattern: re.Pattern[str]) -> bool:
        while not (match := pattern.search(self._text, self._at)):
            self._move_to(max(self._at, len(self._text) - 200))
            if not self._read_more():
                self._move_to(len(self._text))
                return False
        self._move_to(match.end())
        return True

    def _next_character(self) -> str:
        while True:
            gap = _BETWEEN_RECORDS.match(self._text, self._at)
            self._move_to(gap.end() if gap else self._at)
            if len(self._text) - self._at > 200 or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _move_to(self, position: int) -> None:
        self._line += self._text.count("\n", self._at, position)
        self._at = position

    def _read_more(self) -> bool:
        """Double what is in hand, so that a long record is decoded only a few times."""
        pieces = [self._text[self._at :]]
        wanted = min(max(CHUNK, len(pieces[0])), limits.RECORD_CHARACTERS // 2)
        try:
            while wanted > 0 and not self._stream.closed and (line := self._stream.readline(CHUNK)):
                pieces.append(line)
                wanted -= len(line)
        except InputError as damage:
            self._damage = damage
            self._stream.close()
        if len(pieces) > 1:
            self._text, self._at = "".join(pieces), 0
        return len(pieces) > 1
