"""The columns of each listing's table."""

from bywhom.cli.output import Column, highlighted, lines
from bywhom.results import (
    ArticleSummary,
    Correction,
    Doubt,
    OpinionSummary,
    Person,
    Said,
    Tally,
)
from bywhom.wording import one_line


def _speaker(said: Said) -> str:
    who = said.speaker or (f"({said.source})" if said.source else "(nobody named)")
    sure = None if said.confidence is None else f"confidence {said.confidence:.2f}"
    remarks = [said.kind, "hearsay" * said.hearsay, f"printed {said.printed}×" * (said.printed > 1)]
    return lines(who, sure, ", ".join(filter(None, remarks)))


def _evidence(summary: OpinionSummary) -> str:
    return lines(*(
        f"{'+' if each.polarity == 'positive' else '−'} {one_line(each.sentence)} [{each.article}]"
        for each in summary.evidence
    ))  # fmt: skip


PEOPLE: list[Column[Person]] = [
    Column("Id", lambda person: person.id, wraps=False),
    Column("Name", lambda person: person.name),
    Column("Described as", lambda person: "; ".join(person.descriptions[:2])),
    Column("Articles", lambda person: person.articles, number=True),
    Column("Statements", lambda person: person.statements, number=True),
]
SAID: list[Column[Said]] = [
    Column("Date and id", lambda said: lines(said.date, said.id), wraps=False),
    Column("Outlet and article", lambda said: lines(said.outlet, said.article)),
    Column("Speaker", _speaker),
    Column("Sentence", lambda said: highlighted(said.sentence, said.text)),
]
OPINIONS: list[Column[OpinionSummary]] = [
    Column("Holder", lambda summary: summary.holder),
    Column("Target", lambda summary: summary.target),
    Column("For", lambda summary: summary.positive, number=True),
    Column("Against", lambda summary: summary.negative, number=True),
    Column("Stance", lambda summary: summary.stance, wraps=False),
    Column("Evidence", _evidence),
]
ARTICLES: list[Column[ArticleSummary]] = [
    Column("Id", lambda article: article.id),
    Column("Date", lambda article: article.date, wraps=False),
    Column("Outlet", lambda article: article.outlet),
    Column("Title", lambda article: article.title),
    Column("Reprint of", lambda article: None if article.story == article.id else article.story),
]
COUNTS: list[Column[Tally]] = [
    Column("Articles", lambda tally: tally.articles, number=True),
    Column("Statements", lambda tally: tally.statements, number=True),
    Column("Unnamed", lambda tally: tally.unnamed, number=True),
    Column("People quoted", lambda tally: tally.people, number=True),
    Column(
        "Share", lambda tally: None if tally.share is None else f"{tally.share:.1%}", number=True
    ),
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
