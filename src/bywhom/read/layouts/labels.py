"""The labelled fields of an export: "BYLINE: Ida Holm", in any interface language."""

import html
import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from bywhom.language.wordlists import word_groups
from bywhom.read.cleaning import folded, joined, tidy_line
from bywhom.read.dates import parse_date
from bywhom.records import Article

_LABEL = re.compile(r"\s*([^\W\d_][^:\n]{0,45}):(?!//)")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-f]{1,6}|amp|lt|gt|quot|apos|nbsp);", re.I)
_PAGE = re.compile(r"(?:^|[;,] ?)(?:Pg\.|S\.|Blz\.|p\.) ?\w.*")
_KEPT_AS_FIELDS = ("dateline", "language", "publication_type", "subject")


class Field(NamedTuple):
    kind: str  # "author"
    label: str  # "BYLINE"
    value: str


def labelled(text: str, database: str) -> Field | None:
    """The field that the text starts with, if its label is in the database's word list."""
    match = _LABEL.match(text)
    kind = _kinds(database).get(folded(match[1])) if match else None
    return Field(kind, match[1], text[match.end() :].strip()) if match and kind else None


@cache
def _kinds(database: str) -> dict[str, str]:
    groups = word_groups(f"{database}-labels")
    return {folded(label): kind for kind, labels in groups.items() for label in labels}


def article_from(details: dict[str, str], paragraphs: Iterable[str]) -> Article:
    """An article from its paragraphs and the values of its fields, by kind."""
    values = {kind: tidy_line(_unescaped(value)) for kind, value in details.items()}
    dates = (parse_date(values.get(kind, "")) for kind in ("date", "year", "load_date"))
    return Article(
        joined(map(_unescaped, paragraphs)),
        id=values.get("id") or None,
        title=values.get("title") or None,
        date=next(filter(None, dates), None),
        outlet=values.get("outlet") or None,
        author=values.get("author") or None,
        url=values.get("url") or None,
        section=_PAGE.sub("", values.get("section", "")).strip(" ;") or None,
        fields={kind: values[kind] for kind in _KEPT_AS_FIELDS if values.get(kind)},
    )


def _unescaped(text: str) -> str:
    # Not `html.unescape` alone, which finds an entity in "?id=1&copy=2".
    return _ENTITY.sub(lambda match: html.unescape(match[0].lower()), text)
