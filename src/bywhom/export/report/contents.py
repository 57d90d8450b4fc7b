"""What goes into a report."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Any

from bywhom.errors import InputError
from bywhom.export.report.charts import article_chart, share_chart
from bywhom.filters import OPINION_CONFIDENCE, StatementFilters, as_flags, several
from bywhom.records import CAPACITY_FIELDS
from bywhom.results import NOBODY, TOO_SMALL, Listing, OpinionSummary, Tally
from bywhom.store import study
from bywhom.store.audit import audits_within
from bywhom.store.counts import count_each, words_matched
from bywhom.store.entries import list_corrections
from bywhom.store.fields import Of
from bywhom.store.info import model_sets, setting
from bywhom.store.listings import most_quoted
from bywhom.store.opinions import OpinionQuery, summarise_selected
from bywhom.store.pending import is_unfinished
from bywhom.store.selection import Selection
from bywhom.store.subsets import define_subset
from bywhom.version import VERSION

_ROWS = 30
_COLUMNS = 10  # as many as fit across a printed page
_PEOPLE = 15
_PAIRS = 12
_EXEMPLIFIED = 10


@dataclass(frozen=True)
class Table:
    """A `count`. With several fields, the values of the last are its columns."""

    by: Sequence[str]
    tallies: Sequence[Tally]
    rows: dict[tuple[str | None, ...], dict[str | None, Tally]]
    columns: Sequence[str]
    left_out: str
    command: str
    is_of_articles: bool
    unit: str  # what its chart and its columns are shares of
    chart: str

    @property
    def has_bounds(self) -> bool:
        return (
            any(tally.at_least != tally.at_most for tally in self.tallies) and self.unit == "people"
        )


def gather(
    db: Connection, by: Sequence[str], title: str | None, filters: StatementFilters
) -> dict[str, Any]:
    by = list({name.strip().casefold(): name.strip() for name in by}.values())
    selection = Selection(db, filters)
    fields = selection.grouped(by).groups
    groups = [name for name in by if fields[name].of is Of.ARTICLE]
    measures = [name for name in by if name not in groups]
    of_people = [name for name in measures if fields[name].of is Of.PERSON]
    crossings = list(_crossings(groups, measures))
    wholes, *counts = count_each(selection, [(), *crossings])
    if not wholes or not wholes[0].statements:
        raise InputError(
            "No statement passes these filters, so there is nothing to report. "
            "Try them with: bywhom count ARCHIVE FILTERS"
        )
    subsets = [define_subset(db, str(name)) for name in several(filters.get("subset"))]
    tables = [
        _table(tallies, names, filters, fields[names[-1]].of)
        for names, tallies in zip(crossings, counts, strict=True)
    ]
    exemplified = next(table for table in tables if list(table.by) == (measures or groups)[-1:])
    examples = study.draw_examples(selection, exemplified.by[0])
    values = [value for (value,) in exemplified.rows if value in examples][:_EXEMPLIFIED]
    corrections = [each for each in list_corrections(db) if not each.undone]
    about = " and ".join(subset.name for subset in subsets)
    return {
        "title": title or "Who is quoted" + f": {about}" * bool(about),
        "subsets": subsets,
        "own_filters": as_flags({**filters, "subset": None}),
        "command": _command("report", by, filters) + " -o report.html",
        "unfinished": is_unfinished(db),
        "is_speech": not selection.lifted_defaults,
        "read": study.describe_reading(selection),
        "whole": wholes[0],
        "matched": words_matched(selection),
        "tables": tables,
        "people": most_quoted(selection, _PEOPLE),
        "opinions": _opinions(selection, None),
        "between": {name: _opinions(selection, name) for name in of_people if name != "person"},
        "exemplified": exemplified.by[0],
        "examples": {value: examples[value] for value in values},
        "origins": {
            name: study.sources_of_values(selection, name.casefold())
            for name in of_people
            if name.casefold() in CAPACITY_FIELDS
        },
        "by": [name.casefold() for name in by],
        "corrections": corrections,
        "kinds_corrected": sorted(Counter(each.kind for each in corrections).items()),
        "audits": audits_within(selection, 0),
        "analysed_by": [(versions, articles) for _, versions, articles in model_sets(db)],
        "linked_by": setting(db, "namesakes model"),
        "version": VERSION,
        "least_opinion": OPINION_CONFIDENCE,
        "too_small": TOO_SMALL,
        "nobody": NOBODY,
    }


def _crossings(groups: list[str], measures: list[str]) -> Iterator[list[str]]:
    """Each field by itself, each of speakers against each of articles, and then all together."""
    yield from ([group] for group in groups)
    for measure in measures:
        yield [measure]
        yield from ([group, measure] for group in groups)
    if len(groups) > 1 or len(measures) > 1:
        yield groups + measures


def _command(name: str, by: Sequence[str], filters: StatementFilters) -> str:
    fields = shlex.join(word for field in by for word in ("--by", field))
    return f"bywhom {name} ARCHIVE {fields} {as_flags(filters)}".strip()


def _table(tallies: list[Tally], by: list[str], filters: StatementFilters, of: Of) -> Table:
    is_of_articles, unit = of is Of.ARTICLE, "statements" if of is Of.STATEMENT else "people"
    shares = list(map(_as_statements, tallies)) if of is Of.STATEMENT else tallies
    rows: dict[tuple[str | None, ...], dict[str | None, Tally]] = defaultdict(dict)
    sizes: Counter[str] = Counter()
    for tally in tallies if len(by) == 1 else shares:
        *outer, last = tally.group.values()
        rows[tuple(outer) or (last,)][last] = tally
        if last not in (None, NOBODY):
            sizes[str(last)] += tally.people
    notes = []
    columns = [value for value, _ in sizes.most_common(_COLUMNS)]
    columns = sorted(columns) if all(value[:1].isdecimal() for value in columns) else columns
    if len(by) > 1:
        quoting = {key: row for key, row in rows.items() if any(t.statements for t in row.values())}
        notes += [f"{len(rows) - len(quoting):,} rows with no statement"] * (quoting != rows)
        notes += [f"{len(sizes) - _COLUMNS:,} smaller columns"] * (len(sizes) > _COLUMNS)
        rows = quoting
    if len(rows) > _ROWS:
        # The unknown stay, however few they are.
        ranked = sorted(
            rows, key=lambda k: (k != (None,), -sum(t.statements for t in rows[k].values()))
        )
        notes.append(f"{len(rows) - _ROWS:,} smaller rows")
        rows = {key: row for key, row in rows.items() if key in ranked[:_ROWS]}
    chart = ""
    if len(by) == 1 and is_of_articles:
        chart = article_chart(tallies)
    elif len(by) < 3 and not is_of_articles:
        chart = share_chart(shares, columns)
    command = _command("count", by, filters) + " --ci --csv"
    return Table(
        by, tallies, dict(rows), columns, " and ".join(notes), command, is_of_articles, unit, chart
    )


def _as_statements(tally: Tally) -> Tally:
    """A kind or a source divides statements, and not people."""
    return replace(
        tally, people=tally.statements, share=tally.statement_share, low=tally.statement_low,
        high=tally.statement_high, known=None, at_least=None, at_most=None,
    )  # fmt: skip


def _opinions(selection: Selection, between: str | None) -> Listing[OpinionSummary]:
    query = OpinionQuery(limit=_PAIRS, evidence=1, between=between)
    return summarise_selected(selection.grouped(()), query)
