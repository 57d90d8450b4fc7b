"""One file, wherever it lies: on disk, in a ZIP or under gzip."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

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
    open: Callable[[], IO[bytes]]  # from the start, as often as needed
    options: ReadOptions

    def has_extension(self, *extensions: str) -> bool:
        return re.sub(r"\.(?:gz|bz2|xz)$", "", self.name.lower()).endswith(extensions)

    def chunks(self) -> Iterator[bytes]:
        with self.open() as stream:
            # Unlike `read`, `read1` hands over the bytes that come before any damage.
            while chunk := stream.read1(CHUNK):  # type: ignore[attr-defined]
                yield chunk

    def head(self) -> bytes:
        """Enough of the start to recognise the format."""
        head, damage = self._read(CHUNK)
        if damage and not head:
            raise damage
        return head

    def whole(self) -> tuple[bytes, InputError | None]:
        """All that can be read, and the damage that stopped it, if any."""
        with suppress(InputError):
            size = 0
            for chunk in self.chunks():
                if (size := size + len(chunk)) > limits.DOCUMENT_BYTES:
                    break
        if size > limits.DOCUMENT_BYTES:
            megabytes = limits.DOCUMENT_BYTES // limits.MEGABYTE
            raise InputError(f"larger than the limit of {megabytes} MB; export fewer at a time")
        return self._read(limits.DOCUMENT_BYTES)

    def _read(self, enough: int) -> tuple[bytes, InputError | None]:
        data = bytearray()
        try:
            for chunk in self.chunks():
                data += chunk
                if len(data) >= enough:
                    break
        except InputError as damage:
            return bytes(data), damage
        return bytes(data), None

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
