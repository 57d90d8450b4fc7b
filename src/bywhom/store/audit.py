"""Seeded samples to judge, and the precision, recall and agreement that the verdicts give."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from sqlite3 import Connection
from typing import get_args

from bywhom.errors import InputError
from bywhom.filters import PassageFilters, as_flags
from bywhom.results import Listing, Said
from bywhom.results.auditing import Agreement, Audit, Audited, Question
from bywhom.store.audit_samples import Claim, claims_of, kind_of
from bywhom.store.database import now
from bywhom.store.intervals import kappa, wilson_interval
from bywhom.store.listings import load_statements
from bywhom.store.selection import Selection
from bywhom.store.sql import check_page
from bywhom.wording import one_line

Verdicts = dict[str, dict[Claim, bool]]  # by coder


def draw_audit(
    db: Connection,
    of: Audited,
    size: int,
    seed: int,
    coder: str,
    min_confidence: float,
    filters: PassageFilters,
) -> Audit:
    check_page(size)
    claims = claims_of(of, Selection(db, filters, allowed=PassageFilters), min_confidence)
    sample = claims.sample(size, seed)
    verdicts = _verdicts(db, sample)
    waiting = [claim for claim in sample if claim not in verdicts[coder := one_line(coder)]]
    flags = as_flags({**filters, "min_confidence": min_confidence})
    return replace(
        _result(of, sample, verdicts, coder),
        sample=f"--size {size} --seed {seed} {flags}".strip(),
        questions=Listing(Question, map(claims.question, waiting)),
        unjudged=Listing(Said, _as_the_model_said(db, waiting) if of == "speakers" else ()),
    )


def audits_within(selection: Selection, min_confidence: float) -> list[Audit]:
    """All the verdicts on what passes, whatever sample they were given in: one for each coder."""
    audits = []
    for of in get_args(Audited):
        claims = claims_of(of, selection, 0 if of == "opinions" else min_confidence)
        judged = claims.judged()
        verdicts = _verdicts(selection.db, judged)
        for coder in sorted(verdicts):
            items = selection.listed(claim.item for claim in verdicts[coder])
            samples = selection.run(f"""
                SELECT DISTINCT sample FROM judgements WHERE item IN {items}
                    AND coder = {selection.bind(coder)} AND sample IS NOT NULL ORDER BY 1""")
            drawn = "; ".join(sample for (sample,) in samples)
            audits.append(replace(_result(of, judged, verdicts, coder), sample=drawn))
    return audits


def _verdicts(db: Connection, claims: Sequence[Claim]) -> Verdicts:
    """A verdict lapses if the model comes to say something else."""
    verdicts: Verdicts = defaultdict(dict)
    query = "SELECT coder, correct FROM judgements WHERE item = ? AND claim = ?"
    for claim in claims:
        for coder, correct in db.execute(query, (claim.item, claim.says)):
            verdicts[coder][claim] = bool(correct)
    return verdicts


def _result(of: Audited, sample: Sequence[Claim], verdicts: Verdicts, coder: str) -> Audit:
    own = verdicts.get(coder, {})
    # Recall is measured on the paragraphs in which the coder sees a named voice.
    hits = {c: c.is_found for c, yes in own.items() if yes} if of == "recall" else own
    by_outlet: dict[str | None, list[bool]] = defaultdict(list)
    for claim, is_hit in hits.items():
        by_outlet[claim.outlet].append(is_hit)
    right = sum(hits.values())
    rate = right / len(hits) if hits else None
    return Audit(
        of=of,
        coder=coder,
        size=len(sample),
        judged=len(own),
        correct=right,
        out_of=len(hits),
        precision=None if of == "recall" else rate,
        recall=rate if of == "recall" else None,
        interval=wilson_interval(right, len(hits)) if hits else None,
        by_outlet={
            outlet: (sum(each), len(each))
            for outlet, each in sorted(by_outlet.items(), key=lambda i: (-len(i[1]), i[0] or ""))
        },
        agreements=tuple(_agreements(verdicts)),
        unjudged=Listing(Said, ()),
        questions=Listing(Question, ()),
    )


def _agreements(verdicts: Verdicts) -> list[Agreement]:
    agreements = []
    for coders in combinations(sorted(verdicts), 2):
        one, other = (verdicts[coder] for coder in coders)
        if both := [(one[claim], other[claim]) for claim in one if claim in other]:
            agreed = sum(first == second for first, second in both)
            agreements.append(Agreement(coders, len(both), agreed, kappa(both)))
    return agreements


def _as_the_model_said(db: Connection, claims: Sequence[Claim]) -> list[Said]:
    statements = load_statements(db, {claim.key: 1 for claim in claims}, table="statements")
    query = "SELECT round(model_confidence, 2) FROM found_statements WHERE key = ?"
    return [
        replace(said, speaker=claim.says, confidence=db.execute(query, (claim.key,)).fetchone()[0])
        for said, claim in zip(statements, claims, strict=True)
    ]


def judge(db: Connection, item: str, correct: bool, coder: str, sample: str | None) -> None:
    everything = Selection(db, PassageFilters(kinds="all"))
    claim = claims_of(kind_of(item := item.strip()), everything, None).find(item)
    if claim is None:
        raise InputError(f"The models say nothing about {item} to judge. Draw a sample with audit.")
    db.execute(
        """INSERT INTO judgements VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (item, claim, coder)
           DO UPDATE SET (correct, time, sample)
               = (excluded.correct, excluded.time, coalesce(excluded.sample, sample))""",
        (item, claim.says, one_line(coder), correct, now(), sample,
         claim.article if ":" in item else None),
    )  # fmt: skip
