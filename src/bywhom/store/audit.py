"""A seeded sample of named statements, and the precision that the user's verdicts give."""

from dataclasses import replace
from math import sqrt
from sqlite3 import Connection, Row

from bywhom.errors import InputError
from bywhom.results import Audit, Listing, Said
from bywhom.store.database import now
from bywhom.store.ids import digest
from bywhom.store.listings import load_statements

_Z = 1.959964  # for 95%


def draw_audit(db: Connection, size: int, seed: int, min_confidence: float) -> Audit:
    """The sample is of what the model said, or correcting its errors would flatter it."""
    db.create_function("lot", 1, lambda statement: digest(seed, statement, length=10))
    sample = db.execute(
        """SELECT s.key, s.model_speaker, s.model_confidence, j.correct FROM found_statements s
           LEFT JOIN judgements j ON j.statement = s.id AND j.speaker = s.model_speaker
           WHERE s.model_speaker IS NOT NULL AND s.original = s.key
               AND round(s.model_confidence, 2) >= ?
           ORDER BY lot(s.id) LIMIT ?""",
        (min_confidence, size),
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


def wilson_interval(right: int, total: int) -> tuple[float, float]:
    centre = right + _Z**2 / 2
    spread = _Z * sqrt(right * (total - right) / total + _Z**2 / 4)
    low, high = ((centre + sign * spread) / (total + _Z**2) for sign in (-1, 1))
    return max(low, 0.0), min(high, 1.0)
