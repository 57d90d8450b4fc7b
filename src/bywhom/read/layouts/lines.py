"""A document as lines, so that one layout is read alike from text, RTF, Word, HTML or PDF."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bywhom.errors import InputError
from bywhom.read import limits

_NAMES = r"(?:(?:[^\W\d_a-z][\w.'’-]*[,;]?|and|et|&|d[aeiu]|van|von|der|l[ae]|al|bin)(?: |$)){1,20}"
BYLINE = re.compile(rf"(?:By|BY) (?=\S+ \S){_NAMES}")
URL = re.compile(r"(?:https?://|www\.)\S+")
_COPYRIGHT = re.compile(r"\(?(?:Copyright|COPYRIGHT|©|\([Cc]\))(?:\W|\d)")


class Line(NamedTuple):
    """A line of plain text, or a paragraph of formatted text with its soft breaks."""

    text: str
    is_paragraph: bool = False
    bold: bool = False  # of its first word
    centred: bool = False
    bookmark: str = ""

    @property
    def blank(self) -> bool:
        return not self.text or self.text.isspace()


class Lines(list[Line]):
    """The lines of one record. Past the limit they are counted and not kept."""

    size = 0

    def add(self, line: Line) -> None:
        self.size += len(line.text) + 1
        if not self.too_long:
            self.append(line)

    @property
    def too_long(self) -> bool:
        return self.size > 2 * limits.ARTICLE_CHARACTERS  # leaving room for labels and padding


def split(lines: Iterable[Line], is_separator: Callable[[Line], object]) -> Iterator[Lines]:
    """What comes before each separator, and then what follows the last one."""
    record = Lines()
    for line in lines:
        if is_separator(line):
            yield record
            record = Lines()
        else:
            record.add(line)
    yield record


def blocks(lines: Iterable[Line]) -> list[Line]:
    """Paragraphs: those of formatted text as they are, and runs of plain lines joined."""
    runs: list[list[Line]] = [[]]
    for line in lines:
        if runs[-1] and (line.blank or line.is_paragraph):
            runs.append([])
        if not line.blank:
            runs[-1].append(line)
    return [run[0]._replace(text="\n".join(line.text for line in run)) for run in runs if run]


def peek(lines: Iterable[Line], characters: int) -> tuple[list[Line], Iterator[Line]]:
    """The first lines, and all the lines. Damage is met only by whoever reads that far."""
    rest = iter(lines)
    first: list[Line] = []
    damage = None
    try:
        for line in rest:
            first.append(line)
            if (characters := characters - len(line.text) - 1) < 0:
                break
    except InputError as error:
        damage = error

    def everything() -> Iterator[Line]:
        yield from first
        if damage:
            raise damage
        yield from rest

    return first, everything()


def is_copyright(text: str) -> bool:
    return bool(_COPYRIGHT.match(text.lstrip()))


def looks_like_names(text: str) -> bool:
    """As in "Ann Lee and Bo van Berg", which a sentence or an address does not."""
    text = re.sub(r"^(?:By|Par) ", "", text.strip())
    return bool(re.fullmatch(_NAMES, text)) and not re.search(r"[a-z]{3}\.$", text)


def looks_like_a_headline(text: str) -> bool:
    text = text.strip()
    return len(text) < 250 and not re.search(r"""[.,:]["”’')]*$|[!?]["”]$""", text)
