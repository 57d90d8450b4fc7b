"""One file that is not packed, and what can be said about it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.items import Note
from bywhom.read.options import ReadOptions
from bywhom.records import Article, Skipped

CHUNK = 1 << 16
CUT_SHORT = "the file ends in the middle of it; download or copy the file again"


@dataclass(frozen=True, slots=True)
class Source:
    """A reader that raises InputError gives up on the rest of its source, and no more."""

    name: str
    path: Path  # of a temporary copy, if the file was packed
    options: ReadOptions

    def has_extension(self, *extensions: str) -> bool:
        return re.sub(r"\.(?:gz|bz2|xz)$", "", self.name.lower()).endswith(extensions)

    def chunks(self) -> Iterator[bytes]:
        with self.path.open("rb") as stream:
            yield from iter(lambda: stream.read(CHUNK), b"")

    def whole(self) -> bytes:
        if self.path.stat().st_size > limits.DOCUMENT_BYTES:
            raise InputError(limits.TOO_LARGE)
        return self.path.read_bytes()

    def note(self, message: str) -> Note:
        return Note(self.name, message)

    def failure(self, reason: str, place: str | None = None) -> Skipped:
        return Skipped(self.name, place, reason)

    def passed_over(self, reason: str, place: str | None = None) -> Skipped:
        return Skipped(self.name, place, reason, failed=False)

    def checked(self, article: Article, place: str | None = None) -> Article | Skipped:
        return checked(article, self.name, place)


def checked(article: Article, file: str, place: str | None) -> Article | Skipped:
    """The article, or the reason why it cannot go in."""
    title = f' ("{article.title[:80]}")' if article.title else ""
    if len(article.text) > limits.ARTICLE_CHARACTERS:
        return Skipped(file, place, limits.TOO_LONG + title)
    if not article.text or article.text.isspace():
        return Skipped(file, place, f"no text{title}", failed=False)
    return article


@contextmanager
def damage_reported(what: str) -> Iterator[None]:
    """Around a library that parses a file: each has many errors of its own for a broken one."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        detail = str(error)[:100] or type(error).__name__
        raise InputError(
            f"{what} is truncated or damaged ({detail}); download or copy the file again"
        ) from error
