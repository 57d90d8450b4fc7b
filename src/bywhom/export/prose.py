"""Leaving out the user's own fields that would give an article's text away."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from more_itertools import sliding_window

_KEPT = ("title", "url", "author", "outlet", "story")
_LONGEST_CODE = 200  # characters; a longer field is likely an abstract
_RUN = 5  # so many words in a row are a copy, where fewer may be a topic that the text mentions
_UNSPACED_RUN = 20  # the same in characters, for scripts that have no spaces
_NOT_WORD = re.compile(r"<[^<>]*>|[^\w\s]")


def without_prose(fields: Mapping[str, Any], text: str) -> dict[str, Any]:
    return {
        name: value
        for name, value in fields.items()
        if name in _KEPT
        or (len(str(value)) <= _LONGEST_CODE and not _copies(" ".join(_strings(value)), text))
    }


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)


def _copies(value: str, text: str) -> bool:
    words = _words(value.casefold())
    if len(words) < _RUN:
        unspaced = any(len(word) >= _UNSPACED_RUN and not word.isascii() for word in words)
        if unspaced or len(text) <= _LONGEST_CODE:
            whole = _words(text.casefold())
            return words == whole or (unspaced and " ".join(words) in " ".join(whole))
        return False
    wanted, written = set(sliding_window(words, _RUN)), _words(text)
    folded = sliding_window(map(str.casefold, written), _RUN)
    return any(
        run in wanted and not _is_name(written[at : at + _RUN]) for at, run in enumerate(folded)
    )


def _words(text: str) -> list[str]:
    return _NOT_WORD.sub("", text).split()


def _is_name(words: list[str]) -> bool:
    """Such as "Department of Health and Human Services", which may well be a code."""
    return all(word.istitle() or word in ("of", "and", "for", "the", "on") for word in words)
