"""The columns of each listing's table."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from bywhom.cli.output import Column, lines, printable
from bywhom.results import (
    NOBODY,
    TOO_SMALL,
    ArticleSummary,
    Correction,
    Doubt,
    OpinionSummary,
    Person,
    Said,
    Subject,
    Subset,
    Tally,
    Tenure,
    Version,
)
from bywhom.wording import one_line, places_of

if TYPE_CHECKING:
    from rich.text import Text


def marked(text: str, matched: Sequence[str], said: Sequence[tuple[int, int]] = ()) -> "Text":
    """«What was said» and the *matched* words, in signs that outlast a pipe, as styles do not."""
    from rich.text import Text

    # Where several fall at one place, those that close come first, and the inner ones inside.
    signs = [(end, 1, "»") for _, end in said] + [(start, 2, "«") for start, _ in said]
    for start, end in places_of(matched, text):
        signs += [(start, 3, "*"), (end, 0, "*")]
    for place, _, sign in sorted(signs, reverse=True):
        text = text[:place] + sign + text[place:]
    shown = Text(printable(one_line(text)))
    if said:
        shown.highlight_regex("«[^»]*»", "bold")
    shown.highlight_words([f"*{words}*" for words in matched], "reverse")
    return shown


def _who(row: Said | Version) -> str:
    return row.speaker or (f"({row.source})" if row.source else "(nobody named)")


def _speaker(said: Said) -> str:
    sure = None if said.confidence is None else f"confidence {said.confidence:.2f}"
    remarks = [said.kind, "hearsay" * said.hearsay, f"printed {said.printed}×" * (said.printed > 1)]
    denial = said.denial and f"denial: {one_line(said.denial)}"
    return lines(_who(said), said.capacity or None, sure, ", ".join(filter(None, remarks)), denial)


def citation(evidence: Mapping[str, Any]) -> str:
    reporter = evidence["reported_by"] and f"reported by {evidence['reported_by']}"
    parts = (reporter, evidence["date"], evidence["outlet"], evidence["article"])
    return ", ".join(filter(None, parts))


def _evidence(summary: OpinionSummary) -> "Text":
    from rich.text import Text

    return Text("\n").join(
        Text.assemble(
            "+ " if each.polarity == "positive" else "− ",
            marked(each.sentence, each.matched),
            printable(f" [{citation(vars(each))}] {each.id}"),
        )
        for each in summary.evidence
    )


def _version(version: Version) -> "Text":
    sentence = one_line(version.sentence)
    start = sentence.find(version.wording)
    return marked(sentence, (), [(start, start + len(version.wording))])


def _attestation(tenure: Tenure) -> "Text":
    if not (shown := tenure.evidence):
        return marked(tenure.source, ())
    return marked(f"{shown.sentence} [{tenure.source}]", [one_line(shown.words)])


def _percent(share: float | None) -> str | None:
    return None if share is None else f"{share:.1%}"


def opinions(rows: Sequence[OpinionSummary]) -> list[Column[OpinionSummary]]:
    parties = {(row.holder_id, row.holder) for row in rows}
    bearers = Counter(name for _, name in parties | {(row.target_id, row.target) for row in rows})

    def party(name: str, party_id: str) -> str:
        return f"{name} ({party_id})" if bearers[name] > 1 else name

    return [
        Column("Holder", lambda row: party(row.holder, row.holder_id)),
        Column("Target", lambda row: marked(party(row.target, row.target_id), row.matched)),
        Column("For", lambda row: row.positive, number=True),
        Column("Against", lambda row: row.negative, number=True),
        Column("Stance", lambda row: row.stance, wraps=False),
        Column("Evidence", _evidence),
    ]


def articles(rows: Sequence[ArticleSummary]) -> list[Column[ArticleSummary]]:
    columns: list[Column[ArticleSummary]] = [
        Column("Id", lambda article: article.id),
        Column("Date", lambda article: article.date, wraps=False),
        Column("Outlet", lambda article: article.outlet),
        Column("Title", lambda article: marked(article.title or "", article.matched)),
        Column("Reprint of", lambda each: None if each.story == each.id else each.story),
    ]
    if any(article.matched for article in rows):
        columns.append(Column("Matched", lambda article: ", ".join(article.matched)))
    return columns


def _range(low: float | None, high: float | None) -> str | None:
    return None if low is None or high is None else f"{100 * low:.1f}–{100 * high:.1f}"


def counts(rows: Sequence[Tally], by: Sequence[str], ci: bool) -> list[Column[Tally]]:
    """Only the columns that tell something, since all of them would not fit a screen."""
    is_narrowed = any(tally.all_articles != tally.articles for tally in rows)
    has_bounds = any(tally.at_least != tally.at_most for tally in rows)
    # By a field of people, the other sources have a row of their own.
    has_sources = not ci and any(
        t.named != t.statements and NOBODY not in t.group.values() for t in rows
    )
    columns: list[tuple[object, str, Callable[[Tally], object]]] = [
        (True, "Articles", lambda t: t.articles),
        (is_narrowed, "Of all", lambda t: t.all_articles),
        (True, "State-\nments", lambda t: t.statements),
        (True, "Words", lambda t: t.words),
        (by, "Share of\nstate-\nments", lambda t: _percent(t.statement_share)),
        (ci, "95%\ninterval", lambda t: _range(t.statement_low, t.statement_high)),
        (has_sources, "By\nnamed\npeople", lambda t: t.named),
        (has_sources, "By\norgani-\nsations", lambda t: t.organisations),
        (has_sources, "By\nunnamed\nsources", lambda t: t.unnamed),
        (has_sources, "With\nno\nsource", lambda t: t.no_source),
        (True, "People\nquoted", lambda t: t.people),
        (by, "Share\nof\npeople", lambda t: _percent(t.share)),
        (ci, "95%\ninterval", lambda t: _range(t.low, t.high)),
        (has_bounds, "Known\nfor", lambda t: _percent(t.known)),
        (has_bounds, "Bounds", lambda t: _range(t.at_least, t.at_most)),
        (by and any(tally.small for tally in rows), "", lambda t: "†" * t.small),
    ]
    return [Column(heading, value, number=True) for shown, heading, value in columns if shown]


def counts_note(rows: Sequence[Tally], by: Sequence[str]) -> str:
    if not by:
        return ""
    within = f", within each {' and '.join(by[:-1])}" * (len(by) > 1)
    notes = [f"Shares are of the rows whose {by[-1]} is known{within}."]
    if any(tally.at_least != tally.at_most for tally in rows):
        notes.append("Bounds: the share of people if none, or all, of the unknown belonged here.")
    if any(tally.small for tally in rows):
        notes.append(f"† {TOO_SMALL}")
    return "\n".join(notes)


PEOPLE: list[Column[Person]] = [
    Column("Id", lambda person: person.id, wraps=False),
    Column("Name", lambda person: person.name),
    Column("Described as", lambda person: "; ".join(person.descriptions[:2])),
    Column("Role and party", lambda person: ", ".join(person.roles[:1] + person.parties[:1])),
    Column("Articles", lambda person: person.articles, number=True),
    Column("Statements", lambda person: person.statements, number=True),
]
SAID: list[Column[Said]] = [
    Column("Date and id", lambda said: lines(said.date, said.id), wraps=False),
    Column("Outlet and article", lambda said: lines(said.outlet, said.article)),
    Column("Speaker", _speaker),
    Column("Sentence", lambda said: marked(said.sentence, said.matched, said.content_in_sentence)),
]
VERSIONS: list[Column[Version]] = [
    Column("Date", lambda version: version.date, wraps=False),
    Column("Outlet and article", lambda version: lines(version.outlet, version.article)),
    Column("Speaker", lambda version: lines(_who(version), version.statement)),
    Column("Words", lambda version: f"{version.overlap:.0%}", number=True),
    Column("Printed", lambda version: version.printed, number=True),
    Column("Sentence", _version),
]
TENURES: list[Column[Tenure]] = [
    Column("Field", lambda tenure: tenure.field, wraps=False),
    Column("Value", lambda tenure: tenure.value),
    Column("From", lambda tenure: tenure.first, wraps=False),
    Column("To", lambda tenure: tenure.last, wraps=False),
    Column("Articles", lambda tenure: tenure.articles or None, number=True),
    Column("Evidence", _attestation),
]
SUBJECTS: list[Column[Subject]] = [
    Column("Word", lambda subject: subject.word, wraps=False),
    Column("Statements", lambda subject: subject.statements, number=True),
    Column("First", lambda subject: subject.example.date, wraps=False),
    Column("Example", lambda s: marked(f"{s.example.text} [{s.example.id}]", [s.word])),
]
SUBSETS: list[Column[Subset]] = [
    Column("Name", lambda subset: subset.name),
    Column("Filters", lambda subset: subset.definition),
    Column("Articles", lambda subset: subset.articles, number=True),
    Column("Statements", lambda subset: subset.statements, number=True),
]
DOUBTS: list[Column[Doubt]] = [
    Column("Question", lambda doubt: doubt.question),
    Column("Risk", lambda doubt: f"{doubt.risk:.2f}", number=True),
    Column("Statements", lambda doubt: doubt.statements, number=True),
    Column("Ids", lambda doubt: lines(doubt.person, doubt.other)),
]
HISTORY: list[Column[Correction]] = [
    Column("Id", lambda correction: str(correction.id), number=True),
    Column("Time", lambda correction: correction.time, wraps=False),
    Column("Correction", lambda correction: correction.summary),
    Column("Undone", lambda correction: correction.undone, wraps=False),
]
