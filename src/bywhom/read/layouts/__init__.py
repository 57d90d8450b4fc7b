"""How news databases lay out their exports, whatever the kind of file."""

from collections.abc import Iterable, Iterator
from types import ModuleType

from bywhom.read.items import Item
from bywhom.read.layouts import factiva, lexisnexis, nexis_uni, plain, proquest
from bywhom.read.layouts.lines import Line, peek
from bywhom.read.source import Source

# A cover that lists five hundred titles can come before the first article.
_ENOUGH_TO_RECOGNISE = 500_000


def find_layout(lines: Iterable[Line]) -> tuple[ModuleType | None, Iterator[Line]]:
    """The database's layout, if the document has one, and the same lines again."""
    first, lines = peek(lines, _ENOUGH_TO_RECOGNISE)
    texts = [text for line in first if (text := line.text.strip())]
    layouts = (proquest, nexis_uni, factiva, lexisnexis)
    if layout := next((layout for layout in layouts if layout.recognises(texts)), None):
        return layout, lines
    return (nexis_uni if nexis_uni.has_bookmarks(first) else None), lines


def read_document(source: Source, lines: Iterable[Line]) -> Iterator[Item]:
    """The articles of a database's export, or else the document as one article."""
    layout, lines = find_layout(lines)
    return (layout or plain).read(source, lines)
