"""Counts of articles, statements and quoted people, by group, with how sure each share is."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import compress, product
from math import prod
from sqlite3 import Connection

from bywhom.errors import InputError
from bywhom.filters import StatementFilters
from bywhom.results import FEWEST_PEOPLE, FEWEST_STORIES, NOBODY, Listing, Matches, Tally
from bywhom.store.cells import Cell, Key, Tallies, fill_cells, summed
from bywhom.store.fields import Of
from bywhom.store.intervals import share_intervals, spread_over_stories
from bywhom.store.listings import select_statements
from bywhom.store.selection import STATEMENTS, Selection
from bywhom.store.sql import check_page

Parts = Mapping[Key, Mapping[str, float]]  # how much of each cell each story holds

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_DATE = re.compile(r"\d{4}(-\d\d){0,2}")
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
    if ci:
        [rows] = count_each(selection, [by], limit)
    else:
        rows = _table(selection, summed(selection), None, limit)
    rows.matched = words_matched(selection)
    return rows


def words_matched(selection: Selection) -> Matches:
    if selection.narrows_speakers:
        return selection.matched(f"{STATEMENTS} WHERE {selection.statements(keep_nameless=True)}")
    return selection.matched(f"articles a WHERE {selection.own_articles()}")


def count_each(
    whole: Selection, groupings: Sequence[Sequence[str]], limit: int | None = None
) -> list[Listing[Tally]]:
    """A table with intervals for each list of fields. Those of the same rows are read together."""
    selections = [whole.grouped(by) for by in groupings]
    alike = defaultdict(list)
    for selection in selections:
        alike[selection.uses_totals, selection.lifted_defaults].append(selection)
    cells: dict[Selection, dict[Key, Cell]] = {}
    for batch in alike.values():
        cells |= zip(batch, fill_cells(whole, batch), strict=True)
    return [
        _table(each, {key: cell.tally() for key, cell in cells[each].items()}, cells[each], limit)
        for each in selections
    ]


def _table(
    selection: Selection, tallies: Tallies, cells: dict[Key, Cell] | None, limit: int | None
) -> Listing[Tally]:
    if not selection.narrows_speakers:  # the articles in which nobody speaks count too
        for key, articles in _articles(selection, selection.own_articles()).items():
            tallies.setdefault(key, {})["articles"] = articles
    _complete(selection, tallies)
    owners = [each.of for each in selection.groups.values()]
    _add_shares(tallies, has_unknowns=owners[-1:] == [Of.PERSON])
    if cells and owners:
        _add_intervals(tallies, cells)
    rows = [
        Tally(**tallies[key], group=dict(zip(selection.groups, key, strict=True)))
        for key in _ordered(tallies)[:limit]
    ]
    return Listing(Tally, rows, len(tallies))


def _articles(selection: Selection, condition: str) -> dict[Key, int]:
    """How many there are for each set of values of the group fields that are of articles."""
    own = [each.sql for each in selection.groups.values() if each.of is Of.ARTICLE]
    columns = "".join(f"CAST({sql} AS TEXT), " for sql in own)
    rows = selection.run(
        f"SELECT {columns} count(*) FROM articles a WHERE {condition} GROUP BY {columns} NULL"
    )
    return {tuple(values): articles for *values, articles in rows}


def _complete(selection: Selection, tallies: Tallies) -> None:
    """Add the cells that are zero, and all the articles of each.

    An outlet that has no article in some year has no zero there: nothing is known.
    """
    of_articles = [each.of is Of.ARTICLE for each in selection.groups.values()]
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
        if has_unknowns:
            unknown = tallies.get((*key[:-1], None), {}).get("people", 0)
            tally["known"] = _share(base, base + unknown)
            tally["at_least"] = _share(own, base + unknown)
            tally["at_most"] = _share(own + unknown, base + unknown)


def _add_intervals(tallies: Tallies, cells: dict[Key, Cell]) -> None:
    people: Parts = {key: spread_over_stories(cell.voices) for key, cell in cells.items()}
    statements: Parts = {key: cell.by_story for key, cell in cells.items()}
    siblings = defaultdict(list)
    for key in filter(_is_known, tallies):
        siblings[key[:-1]].append(key)
    for keys in siblings.values():
        for prefix, parts in (("", people), ("statement_", statements)):
            intervals = share_intervals({key: parts.get(key, {}) for key in keys})
            for key, (low, high) in intervals.items():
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
