"""A seeded sample of named statements, and the precision that the user's verdicts give."""

from dataclasses import replace
from sqlite3 import Connection, Row

from bywhom.errors import InputError
from bywhom.filters import PassageFilters
from bywhom.results import Audit, Listing, Said
from bywhom.store.articles import FIRST_PRINTED
from bywhom.store.database import now
from bywhom.store.ids import digest
from bywhom.store.intervals import wilson_interval
from bywhom.store.listings import load_statements
from bywhom.store.selection import Selection, checked_confidence
from bywhom.store.sql import page


def draw_audit(
    db: Connection, size: int, seed: int, min_confidence: float, filters: PassageFilters
) -> Audit:
    """The sample is of what the model said, or correcting its errors would flatter it."""
    selection = Selection(db, filters, allowed=PassageFilters)
    lot = selection.function(lambda statement: digest(seed, statement, length=10))
    least = selection.bind(checked_confidence(min_confidence))
    sample = selection.run(
        f"""SELECT once.*, j.correct FROM (
                SELECT s.key, s.id, s.model_speaker, s.model_confidence, min({FIRST_PRINTED})
                FROM statements s JOIN articles a ON a.key = s.article
                JOIN found_statements found ON found.key = s.key
                WHERE s.model_speaker IS NOT NULL AND round(s.model_confidence, 2) >= {least}
                    AND {selection.statements()}
                GROUP BY found.original) once
            LEFT JOIN judgements j ON j.statement = once.id AND j.speaker = once.model_speaker
            ORDER BY {lot}(once.id) {page(size)}"""
    ).fetchall()
    verdicts = [row["correct"] for row in sample if row["correct"] is not None]
    waiting = [row for row in sample if row["correct"] is None]
    statements = load_statements(db, {row["key"]: 1 for row in waiting}, table="statements")
    unjudged = [
        replace(said, speaker=row["model_speaker"], confidence=round(row["model_confidence"], 2))
        for said, row in zip(statements, waiting, strict=True)
    ]
    return Audit(
        size=len(sample),
        judged=len(verdicts),
        correct=sum(verdicts),
        precision=sum(verdicts) / len(verdicts) if verdicts else None,
        interval=wilson_interval(sum(verdicts), len(verdicts)) if verdicts else None,
        unjudged=Listing(Said, unjudged),
    )


def judge(db: Connection, statement: Row, correct: bool) -> None:
    if statement["model_speaker"] is None:
        raise InputError(f"{statement['id']} has no named speaker to judge. Draw one with audit.")
    db.execute(
        "INSERT OR REPLACE INTO judgements VALUES (?, ?, ?, ?)",
        (statement["id"], statement["model_speaker"], correct, now()),
    )
