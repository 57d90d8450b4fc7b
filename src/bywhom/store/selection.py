"""Filters and group fields as SQL. Users' values and field names only ever go in as parameters.

The tables go by fixed letters: `a` the article, `s` the statement, `o` the opinion, `c` the
source's chain, and `p` the person who speaks or holds the opinion.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from sqlite3 import Connection, Cursor, Row
from typing import get_args

from bywhom.errors import InputError
from bywhom.filters import Filters, StatementFilters
from bywhom.records import StatementKind
from bywhom.results import Group
from bywhom.store.outlets import merged_outlet
from bywhom.store.search import match_expression

SPEECH = ("direct", "indirect", "mixed")
CONFIDENCE = "iif(p.id IS NULL, NULL, iif(s.correction, 1.0, round(s.model_confidence, 2)))"

ARTICLE_FIELDS = {
    **{name: f"a.{name}" for name in ("outlet", "author", "section", "date", "title", "url")},
    **{name: f"a.{name}" for name in ("story", "file", "status")},
    "article": "a.id",
    "year": "substr(a.date, 1, 4)",
    "month": "substr(a.date, 1, 7)",
}
PERSON_FIELDS = {"person": "p.id", "pronoun": "p.pronoun"}
STATEMENT_FIELDS = {
    "kind": "s.kind",
    "polarity": "s.polarity",
    "hearsay": "iif(s.parent IS NULL, 'false', 'true')",
    # A name that the model was too unsure of, or that the user rejected, must not show here.
    "source": """CASE WHEN p.id IS NOT NULL THEN p.name
                      WHEN s.sighting IS NOT NULL THEN c.label
                      WHEN s.correction IS NULL AND NOT EXISTS (
                          SELECT 1 FROM sightings WHERE article = s.article AND chain = s.chain)
                      THEN c.label END""",
    "source_type": """CASE WHEN p.id IS NOT NULL THEN 'person'
                           WHEN c.kind IN ('organisation', 'place') THEN 'organisation'
                           WHEN c.kind IS NULL AND s.source_start IS NULL THEN 'none'
                           ELSE 'unnamed' END""",
}


class Selection:
    """The WHERE and GROUP BY clauses of one query."""

    def __init__(self, db: Connection, fields: Mapping[str, str]) -> None:
        self._db = db
        self._fields = fields
        self._conditions: list[str] = []
        self._values: dict[str, object] = {}
        self._groups: dict[str, str] = {}

    def bind(self, value: object) -> str:
        name = f"v{len(self._values)}"
        self._values[name] = value
        return f":{name}"

    def require(self, condition: str) -> None:
        self._conditions.append(f"({condition})")

    def run(self, query: str) -> Cursor:
        return self._db.execute(query, self._values)

    @property
    def is_everything(self) -> bool:
        return not self._conditions and not self._groups

    @property
    def where(self) -> str:
        return " AND ".join(self._conditions) or "1"

    def uses(self, table: str) -> bool:
        clauses = " ".join([*self._conditions, *self._groups.values()])
        return re.search(rf"\b{table}\.", clauses) is not None

    def group_by(self, names: Sequence[str]) -> None:
        self._groups = {name: f"CAST({self._field(name)} AS TEXT)" for name in names}

    @property
    def group_columns(self) -> str:
        """For a SELECT list. Each ends in a comma, as do the `group_names`."""
        return "".join(f"{sql} AS g{n}, " for n, sql in enumerate(self._groups.values()))

    @property
    def group_names(self) -> str:
        return "".join(f"g{n}, " for n in range(len(self._groups)))

    def group_of(self, row: Row) -> Group:
        return {name: row[f"g{n}"] for n, name in enumerate(self._groups)}

    def filter(self, filters: Filters, allowed: type = Filters) -> None:
        if unknown := set(filters).difference(allowed.__annotations__):
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        # A date given only as a month or year counts if any of its days would.
        if since := filters.get("since"):
            self.require(f"a.date || '~' > {self.bind(_iso_date(since, 'since'))}")
        if until := filters.get("until"):
            self.require(f"a.date < {self.bind(_iso_date(until, 'until') + '~')}")
        if outlet := filters.get("outlet"):
            self._require_value("outlet", outlet)
        for name, value in (filters.get("where") or {}).items():
            self._require_value(name, value)

    def filter_statements(self, filters: StatementFilters) -> None:
        self.filter(filters, StatementFilters)
        if about := filters.get("about"):
            match = self.bind(match_expression(about))
            self.require(f"+s.key IN (SELECT rowid FROM statement_index({match}))")
        if kinds := filters.get("kinds"):
            self.require(f"s.kind IN ({', '.join(map(self.bind, _kinds(kinds)))})")
        if filters.get("direct"):
            self.require("s.kind = 'direct'")
        self.require_confidence(CONFIDENCE, filters.get("min_confidence"))

    def require_confidence(self, confidence: str, least: float | None) -> None:
        if least is not None and not 0 <= least <= 1:
            raise InputError(f"A confidence is between 0 and 1, not {least}. For 90%, give 0.9.")
        if least:
            self.require(f"{confidence} >= {self.bind(least)}")

    def _require_value(self, name: str, wanted: object) -> None:
        values = list(wanted) if isinstance(wanted, list | tuple | set) else [wanted]
        if name.casefold() == "outlet":
            values += [merged_outlet(self._db, str(value)) for value in values if value]
        texts = (self.bind("" if value is None else str(value).casefold()) for value in values)
        self.require(f"coalesce(casefold({self._field(name)}), '') IN ({', '.join(texts)})")

    def _field(self, asked: str) -> str:
        """Case does not matter, since two exports often spell one column differently."""
        name = asked.casefold()
        if name in self._fields:
            return self._fields[name]
        codes = code_fields(self._db) if "person" in self._fields else []
        if name in map(str.casefold, codes):
            return f"""(SELECT value FROM codes
                        WHERE person = p.id AND casefold(field) = {self.bind(name)})"""
        own = own_fields(self._db)
        if spellings := [self.bind(field) for field in own if field.casefold() == name]:
            return f"""(SELECT iif(type IN ('true', 'false'), type, value) FROM json_each(a.fields)
                        WHERE key IN ({", ".join(spellings)}))"""
        known = ", ".join([*self._fields, *own, *codes])
        raise InputError(f"This listing has no field {asked!r}. It has: {known}.")


def code_fields(db: Connection) -> list[str]:
    return [row[0] for row in db.execute("SELECT DISTINCT field FROM codes ORDER BY 1")]


def own_fields(db: Connection) -> list[str]:
    query = "SELECT DISTINCT f.key FROM articles a, json_each(a.fields) f ORDER BY 1"
    return [row[0] for row in db.execute(query)]


def excerpt(prefix: str) -> str:
    """The part of the text `t` between the columns whose names are this, plus start and end."""
    return f"substr(t.text, {prefix}start + 1, {prefix}end - {prefix}start)"


def page(limit: int | None, offset: int = 0) -> str:
    return f"LIMIT {-1 if limit is None else int(limit)} OFFSET {int(offset)}"


def page_and_total(
    run: Callable[[str], Cursor], query: str, limit: int | None, offset: int = 0
) -> tuple[list[Row], int]:
    """For a query with a column `total`, which an empty page has no row to show."""
    rows = run(f"{query} {page(limit, offset)}").fetchall()
    if not rows and (offset or limit == 0):
        return [], page_and_total(run, query, 1)[1]
    return rows, rows[0]["total"] if rows else 0


def _iso_date(value: object, name: str) -> str:
    text = value.isoformat()[:10] if isinstance(value, date) else str(value).strip()
    if match := re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?", text):
        parts = [int(part) for part in match.groups() if part]
        year, month, day = (*parts, 1, 1)[:3]
        try:
            return date(year, month, day).isoformat()[: 1 + 3 * len(parts)]
        except ValueError:
            pass
    raise InputError(f"--{name} {text!r} is not a date. Write it as 2021-03-04, 2021-03 or 2021.")


def _kinds(kinds: str | Sequence[str]) -> list[str]:
    names = [kinds] if isinstance(kinds, str) else kinds
    chosen = [kind for name in names for kind in (SPEECH if name == "speech" else [name])]
    if unknown := set(chosen).difference(get_args(StatementKind)):
        raise InputError(
            f"{min(unknown)!r} is not a kind of statement. The kinds are "
            f"{', '.join(get_args(StatementKind))}; speech stands for the first three."
        )
    return chosen
