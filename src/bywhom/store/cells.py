"""What is in each cell of a table of counts."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from bywhom.store.articles import STORY
from bywhom.store.selection import Selection
from bywhom.store.totals import WORDS

Key = tuple[str | None, ...]
Tallies = dict[Key, dict[str, Any]]  # the fields of each group's Tally

_SOURCE_TYPES = {
    "named": "person",
    "organisations": "organisation",
    "unnamed": "unnamed",
    "no_source": "none",
}
_BATCH = 10_000


def summed(selection: Selection) -> Tallies:
    """The quickest way to one table with no intervals."""
    chosen, unique = selection.totals(keep_nameless=True)
    words = "s.words" if selection.uses_totals else WORDS
    by_type = ", ".join(
        f"""count(DISTINCT iif(s.source_type = '{value}', s.original, NULL))
            + sum(iif(s.source_type = '{value}', {unique}, 0)) AS {name}"""
        for name, value in _SOURCE_TYPES.items()
    )
    rows = selection.run(f"""
        SELECT {selection.group_columns("s.person", "s.person IS NULL")} {by_type},
            count(DISTINCT a.key) AS articles, count(DISTINCT s.person) AS people,
            count(DISTINCT {STORY}) AS stories, sum(iif(s.original, 0, {words})) AS words,
            json_group_object(CAST(s.original AS TEXT), {words}) FILTER (WHERE s.original)
                AS words_by_original
        FROM {chosen} GROUP BY {selection.group_names} NULL""")
    return {
        tuple(selection.group_of(row).values()): {
            **{name: row[name] for name in (*_SOURCE_TYPES, "articles", "stories", "people")},
            "statements": sum(row[name] for name in _SOURCE_TYPES),
            "words": row["words"] + sum(json.loads(row["words_by_original"]).values()),
        }
        for row in rows
    }


@dataclass(slots=True)
class Cell:
    articles: set[int] = field(default_factory=set)
    originals: set[int] = field(default_factory=set)
    by_story: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    by_source: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    voices: dict[tuple[str, str], None] = field(default_factory=dict)  # each person in each story
    words: int = 0

    def tally(self) -> dict[str, Any]:
        return {name: self.by_source[source] for name, source in _SOURCE_TYPES.items()} | {
            "articles": len(self.articles),
            "statements": sum(self.by_source.values()),
            "people": len({person for person, _ in self.voices}),
            "stories": len(self.by_story),
            "words": self.words,
        }


def fill_cells(whole: Selection, selections: Sequence[Selection]) -> list[dict[Key, Cell]]:
    """With each story's part, for several tables in one pass. SQLite would sort for each."""
    names = list(dict.fromkeys(name for each in selections for name in each.groups))
    together = whole.grouped(names)
    chosen, unique = together.totals(keep_nameless=True)
    rows = together.run(f"""
        SELECT {together.group_columns("s.person", "s.person IS NULL")} a.key, {STORY}, s.person,
            s.source_type, s.original, {unique}, {"s.words" if together.uses_totals else WORDS}
        FROM {chosen}""")
    rows.row_factory = None
    tables: list[dict[Key, Cell]] = [defaultdict(Cell) for _ in selections]
    while batch := rows.fetchmany(_BATCH):
        columns = list(zip(*batch, strict=True))
        for selection, cells in zip(selections, tables, strict=True):
            values = [columns[names.index(name)] for name in selection.groups]
            keys = zip(*values, strict=True) if values else [()] * len(batch)
            _add(cells, zip(keys, *columns[len(names) :], strict=True))
    return tables


def _add(cells: dict[Key, Cell], rows: Iterable[tuple[Any, ...]]) -> None:
    for key, article, story, person, source, original, number, words in rows:
        cell = cells[key]
        cell.articles.add(article)
        if original:
            if original in cell.originals:
                continue
            cell.originals.add(original)
            number = 1
        cell.by_story[story] += number
        cell.by_source[source] += number
        cell.words += words
        if person:
            cell.voices[person, story] = None
