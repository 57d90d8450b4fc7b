"""Which column holds the text, the title and the rest."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from bywhom.language.wordlists import word_groups
from bywhom.read.cleaning import label_key
from bywhom.read.options import ReadOptions

# Factiva splits the text into its lead paragraphs and the rest.
SPLIT_TEXT = ("lp", "td")


@cache
def _usual_names() -> dict[str, tuple[str, int]]:
    return {
        label_key(name): (role, rank)
        for role, names in word_groups("columns").items()
        for rank, name in enumerate(names)
    } | {name: ("text", 1000 + rank) for rank, name in enumerate(SPLIT_TEXT)}


@lru_cache(maxsize=1024)
def _usual(name: str) -> tuple[str, int]:
    """A time zone in brackets does not count: "Published date (GMT)"."""
    bare = re.sub(r"(?i)[(（](?:gmt|utc|[a-z]{1,3}t)[)）]$", "", name)
    return _usual_names().get(label_key(bare), ("", 0))


def usual_role(name: str) -> str | None:
    """What a column of this name usually holds: "text" for "Full Text"."""
    return _usual(name)[0] or None


@lru_cache(maxsize=256)
def find_columns(names: tuple[str, ...], options: ReadOptions) -> dict[str, list[str]]:
    """For each role, the columns that may fill it, best first.

    A column that the user named stands alone. Where it is missing the usual names apply, since
    one flag has to serve a folder of unlike files.
    """
    chosen = {
        role: found
        for role in word_groups("columns")
        if (wanted := options.column(role)) and (found := _named(wanted, names))
    }
    taken = {name for found in chosen.values() for name in found}
    usual = sorted((_usual(n), n) for n in names if usual_role(n) and n not in taken)
    columns: dict[str, list[str]] = {}
    for (role, _), name in usual:
        columns.setdefault(role, []).append(name)
    return columns | chosen


def _named(wanted: str, names: Iterable[str]) -> list[str]:
    alike = [name for name in names if label_key(name) == label_key(wanted)]
    return [wanted] if wanted in alike else alike[:1]


def missing_columns(names: Iterable[str], options: ReadOptions) -> list[str]:
    """The roles whose named column is not among these."""
    return [
        role
        for role in word_groups("columns")
        if (wanted := options.column(role)) and not _named(wanted, names)
    ]
