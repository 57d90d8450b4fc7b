"""The labelled fields of an export: "BYLINE: Ida Holm", in any interface language."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from bywhom.language.wordlists import word_groups
from bywhom.read.cleaning import joined, label_key, tidy_line
from bywhom.read.dates import date_of_line, parse_date
from bywhom.records import Article

_LABEL = re.compile(r"\s*([^\W\d_][^:\n]{0,45}):(?!//)")
_PAGE = re.compile(r"(?:^|[;,] ?)(?:Pg\.|S\.|Blz\.|p\.) ?\w.*")
_KEPT_AS_FIELDS = ("aggregator", "dateline", "language", "publication_type", "subject")


class Field(NamedTuple):
    kind: str  # "author"
    label: str  # "BYLINE"
    value: str

    @property
    def is_date(self) -> bool:
        return len(self.value) < 50 and date_of_line(self.value) is not None


def labelled(text: str, database: str) -> Field | None:
    """The field that the text starts with, if its label is in the database's word list."""
    match = _LABEL.match(text) if ":" in text else None
    kind = _kinds(database).get(label_key(match[1])) if match else None
    return Field(kind, match[1], text[match.end() :].strip()) if match and kind else None


@cache
def _kinds(database: str) -> dict[str, str]:
    groups = word_groups(f"{database}-labels")
    return {label_key(label): kind for kind, labels in groups.items() for label in labels}


def article_from(details: dict[str, str], paragraphs: Iterable[str]) -> Article:
    """An article from its paragraphs and the values of its fields, by kind."""
    values = {kind: tidy_line(value) for kind, value in details.items()}
    dates = (parse_date(values.get(kind, "")) for kind in ("date", "year", "load_date"))
    return Article(
        joined(paragraphs),
        id=values.get("id") or None,
        title=values.get("title") or None,
        date=next(filter(None, dates), None),
        outlet=values.get("outlet") or None,
        author=values.get("author") or None,
        url=values.get("url") or None,
        section=_PAGE.sub("", values.get("section", "")).strip(" ;") or None,
        fields={kind: values[kind] for kind in _KEPT_AS_FIELDS if values.get(kind)},
    )
