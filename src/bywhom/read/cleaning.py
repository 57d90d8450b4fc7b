"""Making text fit to store."""

import re
import unicodedata
from collections.abc import Iterable

from bywhom.language.garbling import repaired
from bywhom.language.paragraphs import find_paragraphs
from bywhom.read import limits
from bywhom.wording import one_line

_SURROGATE = re.compile("[\ud800-\udfff]")
_COLOUR = re.compile("\x1b\\[[0-9;]*m")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff]")


def storable(text: str) -> str:
    """Replace what SQLite and UTF-8 cannot hold, one code point for one, so that offsets stay."""
    try:
        text.encode()
    except UnicodeEncodeError:
        text = _SURROGATE.sub("\ufffd", text)
    return text.replace("\0", " ")


def visible(text: str) -> str:
    """Without control codes, soft hyphens and the like."""
    return text if text.isprintable() else _INVISIBLE.sub("", _COLOUR.sub("", text))


def _normalised(text: str) -> str:
    return unicodedata.normalize("NFC", storable(visible(repaired(text)))).replace("\xa0", " ")


def tidy_line(text: str) -> str:
    """On one line, repaired, in NFC, and without what cannot be seen or stored."""
    return one_line(_normalised(text))


def joined(paragraphs: Iterable[str]) -> str:
    """The text of an article whose paragraphs are known."""
    return "\n\n".join(filter(None, map(tidy_line, paragraphs)))


def unwrapped(text: str) -> str:
    """The text with its hard-wrapped lines joined, and all other line ends left alone."""
    if len(text) > limits.ARTICLE_CHARACTERS:
        return text
    text = _normalised(text.replace("\r\n", "\n").replace("\r", "\n"))
    text = "\n".join(line.rstrip() for line in text.strip().split("\n"))
    pieces, end = [], 0
    for paragraph in find_paragraphs(text):
        lines = paragraph.of(text).split("\n")
        pieces += [text[end : paragraph.start], " ".join(line.strip() for line in lines)]
        end = paragraph.end
    return "".join(pieces)


def label_key(name: str) -> str:
    """A name without case, accents, spaces or punctuation: "Full text:" is "fulltext"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
