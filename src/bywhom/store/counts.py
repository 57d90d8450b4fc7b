"""Counts of articles, statements and quoted people, by group, with how sure each share is."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress, product
from math import prod
from sqlite3 import Connection
from typing import Any

from bywhom.errors import InputError
from bywhom.filters import StatementFilters
from bywhom.results import FEWEST_PEOPLE, FEWEST_STORIES, NOBODY, Listing, Tally
from bywhom.store.fields import Of
from bywhom.store.intervals import share_intervals, spread_over_stories
from bywhom.store.listings import select_statements
from bywhom.store.selection import STATEMENTS, Selection
from bywhom.store.sql import check_page
from bywhom.store.totals import WORDS

Key = tuple[str | None, ...]
Tallies = dict[Key, dict[str, Any]]  # the fields of each group's Tally

_SOURCE_TYPES = {
    "named": "person",
    "organisations": "organisation",
    "unnamed": "unnamed",
    "no_source": "none",
}
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_DATE = re.compile(r"\d{4}(-\d\d){0,2}")
_STORY = "coalesce(a.story, a.id)"
# Nobody wants a row for each person whom an article does not quote.
_WITHOUT_ZEROS = {"person", "source", "article", "story", "title", "url"}
_MOST_CELLS = 20_000


def count_statements(
    db: Connection,
    person: str | None,
    by: Sequence[str],
    limit: int | None,
    filters: StatementFilters,
    ci: bool = False,
) -> Listing[Tally]:
    check_page(limit)
    if ci and not by:
        raise InputError("An interval is for a share, so --ci needs groups. Add --by FIELD.")
    selection = select_statements(db, person, filters, by)
    chosen = f"{STATEMENTS} WHERE {selection.statements(keep_nameless=True)}"
    tallies = _tallies(selection)
    if not selection.narrows_speakers:  # the articles in which nobody speaks count too
        chosen = f"articles a WHERE {selection.own_articles()}"
        for key, articles in _articles(selection, selection.own_articles()).items():
            tallies.setdefault(key, {})["articles"] = articles
    _complete(selection, tallies)
    _add_shares(tallies, has_unknowns=bool(by) and selection.groups[by[-1]].of is Of.PERSON)
    if ci:
        _add_intervals(selection, tallies)
    rows = [
        Tally(**tallies[key], group=dict(zip(selection.groups, key, strict=True)))
        for key in _ordered(tallies)[:limit]
    ]
    return Listing(Tally, rows, len(tallies), matched=selection.matched(chosen))


def _tallies(selection: Selection) -> Tallies:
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
            count(DISTINCT {_STORY}) AS stories, sum(iif(s.original, 0, {words})) AS words,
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


def _articles(selection: Selection, condition: str) -> dict[Key, int]:
    """How many there are for each set of values of the group fields that are of articles."""
    own = [field.sql for field in selection.groups.values() if field.of is Of.ARTICLE]
    columns = "".join(f"CAST({sql} AS TEXT), " for sql in own)
    rows = selection.run(
        f"SELECT {columns} count(*) FROM articles a WHERE {condition} GROUP BY {columns} NULL"
    )
    return {tuple(values): articles for *values, articles in rows}


def _complete(selection: Selection, tallies: Tallies) -> None:
    """Add the cells that are zero, and all the articles of each.

    An outlet that has no article in some year has no zero there: nothing is known.
    """
    of_articles = [field.of is Of.ARTICLE for field in selection.groups.values()]
    frames = _articles(selection, selection.frame())
    others = [
        {key[at] for key in tallies} - {None, NOBODY}
        for at, is_own in enumerate(of_articles)
        if not is_own
    ]
    names = {name.strip().casefold() for name in selection.groups}
    cells = len(frames) * prod(map(len, others))
    if tallies and names.isdisjoint(_WITHOUT_ZEROS) and cells <= _MOST_CELLS:
        for frame, rest in product(frames, product(*others)):
            own, other = iter(frame), iter(rest)
            tallies.setdefault(tuple(next(own if is_own else other) for is_own in of_articles), {})
    for key, tally in tallies.items():
        tally["all_articles"] = frames[tuple(compress(key, of_articles))]


def _is_known(key: Key) -> bool:
    return not key or key[-1] not in (None, NOBODY)


def _add_shares(tallies: Tallies, has_unknowns: bool) -> None:
    """Among the rows that differ only in the last field. Those where it is unknown have none."""
    known = {key: tally for key, tally in tallies.items() if _is_known(key)}
    people: Counter[Key] = Counter()
    statements: Counter[Key] = Counter()
    for key, tally in known.items():
        people[key[:-1]] += tally.get("people", 0)
        statements[key[:-1]] += tally.get("statements", 0)
    for key, tally in known.items():
        own, base = tally.get("people", 0), people[key[:-1]]
        tally["share"] = _share(own, base)
        tally["statement_share"] = _share(tally.get("statements", 0), statements[key[:-1]])
        tally["small"] = tally.get("stories", 0) < FEWEST_STORIES or (
            bool(key) and 0 < base < FEWEST_PEOPLE
        )
        unknown = tallies.get((*key[:-1], None), {}).get("people", 0) if key else 0
        if has_unknowns or unknown:
            tally["known"] = _share(base, base + unknown)
            tally["at_least"] = _share(own, base + unknown)
            tally["at_most"] = _share(own + unknown, base + unknown)


def _add_intervals(selection: Selection, tallies: Tallies) -> None:
    chosen, unique = selection.totals(keep_nameless=True)
    statements: dict[Key, dict[str, float]] = {key: defaultdict(float) for key in tallies}
    stories_of: dict[Key, dict[str, list[str]]] = {key: defaultdict(list) for key in tallies}
    for *values, story, person, number in selection.run(f"""
            SELECT {selection.group_columns("s.person", "s.person IS NULL")} {_STORY} AS told_in,
                s.person, count(DISTINCT s.original) + sum({unique})
            FROM {chosen} GROUP BY {selection.group_names} told_in, s.person"""):
        statements[key := tuple(values)][story] += number
        if person:
            stories_of[key][person].append(story)
    people = {key: spread_over_stories(stories) for key, stories in stories_of.items()}
    siblings = defaultdict(list)
    for key in filter(_is_known, tallies):
        siblings[key[:-1]].append(key)
    for keys in siblings.values():
        for prefix, parts in (("", people), ("statement_", statements)):
            for key, (low, high) in share_intervals({key: parts[key] for key in keys}).items():
                tallies[key] |= {f"{prefix}low": round(low, 3), f"{prefix}high": round(high, 3)}


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 3) if whole else None


def _ordered(tallies: Tallies) -> list[Key]:
    """Field by field: dates and numbers in their own order, others largest first, unknown last."""
    sizes: Counter[Key] = Counter()
    for key, tally in tallies.items():
        for depth in range(len(key)):
            sizes[key[: depth + 1]] += tally.get("statements", 0)
    columns = [{*column} - {None, NOBODY} for column in zip(*tallies, strict=True)]
    are_dates = [all(_DATE.fullmatch(str(value)) for value in column) for column in columns]
    are_numbers = [all(_NUMBER.fullmatch(str(value)) for value in column) for column in columns]

    def rank(key: Key, depth: int) -> tuple[int, float, str]:
        if (value := key[depth]) is None or value == NOBODY:
            return 1, 0, value or ""
        if are_dates[depth]:
            return 0, 0, value
        return 0, float(value) if are_numbers[depth] else -sizes[key[: depth + 1]], value

    return sorted(tallies, key=lambda key: [rank(key, depth) for depth in range(len(key))])
