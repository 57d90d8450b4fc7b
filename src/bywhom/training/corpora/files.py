"""Reading a corpus's files so that every complaint names a file and a line."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

from bywhom.errors import InputError
from bywhom.records import Span

_GZIP = b"\x1f\x8b"


@contextmanager
def opened(path: Path) -> Iterator[BufferedIOBase]:
    """The file's bytes, unpacked if it is gzipped."""
    try:
        with path.open("rb") as file:
            yield gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path} is cut short or damaged ({error}). Copy it again.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from error


@contextmanager
def at_line(path: Path, number: int) -> Iterator[None]:
    """Put the place before the message of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}, line {number}: {error}") from error


def numbered_lines(path: Path, fallback_encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Each line, without its ending, and its number."""
    with opened(path) as file:
        for number, raw in enumerate(file, 1):
            try:
                line = raw.decode("utf-8-sig")
            except UnicodeDecodeError as error:
                if not fallback_encoding:
                    raise InputError(
                        f"{path}, line {number}: this is not UTF-8. Save the file as UTF-8."
                    ) from error
                line = raw.decode(fallback_encoding)
            yield number, line.rstrip("\r\n")


def check_span(start: int, end: int, length: int) -> Span:
    if not 0 <= start <= end <= length:
        raise InputError(
            f"the span from {start} to {end} does not fit a text of length {length}. "
            "Check that the text was not changed after it was labelled."
        )
    return Span(start, end)


def trimmed(span: Span, text: str) -> Span | None:
    """The span without white space at its ends, or None if nothing is left."""
    wording = span.of(text)
    start = span.end - len(wording.lstrip())
    return Span(start, start + len(wording.strip())) if wording.strip() else None
