"""ProQuest's HTML: the fields of its text layout, and the body in a <text> element."""

import re

from bywhom.read.formats.markup import fragment_lines
from bywhom.read.layouts import proquest
from bywhom.records import Article

START = re.compile(r"""(?i)<a\s[^<>]{0,200}?name=["']?DocID_[A-Z]+_\w""")


def article(markup: str) -> Article | None:
    """From the markup between one anchor and the next. None if it is cut short."""
    *before, after = re.split(r"(?i)</text\s*>", markup)
    opening, closing = ([x.text for x in fragment_lines(part)] for part in ("".join(before), after))
    texts = opening + closing
    if not proquest.has_citation(texts):
        return None
    return proquest.article(texts, len(opening) or None)
