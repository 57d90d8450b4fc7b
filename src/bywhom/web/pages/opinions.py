"""Who praises and blames whom: a matrix, a list, and the evidence for one pair."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from flask import Blueprint, Response, abort

from bywhom.filters import Values
from bywhom.results import Listing, OpinionEvidence, OpinionSummary
from bywhom.web.filtering import Context, OpinionFilters, given, given_all, listing
from bywhom.web.lists import cut_page, download, fetch_page, wants_csv
from bywhom.web.served import archive

pages = Blueprint("opinions", __name__)

_HOLDERS, _TARGETS = 12, 8
_PASSAGES_PER_ROW = 2
_CHOICES = 12


@dataclass(frozen=True)
class Matrix:
    holders: Mapping[str, str]  # names by id
    targets: Mapping[str, str]
    cells: Mapping[tuple[str, str], OpinionSummary]

    def shade(self, row: OpinionSummary) -> str:
        """A cell's CSS classes: which way it leans, and how full it is beside the fullest."""
        opinions = row.positive + row.negative
        lean = (row.positive - row.negative) / opinions
        tone = "divided" if abs(lean) < 1 / 3 else "positive" if lean > 0 else "negative"
        fullness = opinions / max(each.positive + each.negative for each in self.cells.values())
        return f"{tone} {'many' if fullness > 0.5 else 'some' if fullness > 0.15 else 'few'}"


@pages.get("/opinions")
@listing(OpinionFilters, "opinions/index.html")
def index(filters: OpinionFilters) -> Context | Response:
    holder, target = given("holder"), given_all("target")
    answer = opinion_pairs(holder, target, filters)
    if isinstance(answer, dict):
        answer["targets"] = target and archive.parties(
            "target", holder, about=target, limit=_CHOICES, **filters
        )
    return answer


def opinion_pairs(
    holder: str | None, target: Values, filters: OpinionFilters
) -> Context | Response:
    fetch = partial(archive.opinions, holder, about=target, **filters)
    if wants_csv():
        return download(fetch(), "opinions")
    page = fetch_page(partial(fetch, evidence=_PASSAGES_PER_ROW))
    return {"page": page, "opinions": archive.count_opinions(holder, about=target, **filters)}


@pages.get("/opinions/matrix")
@listing(OpinionFilters, "opinions/matrix.html")
def matrix(filters: OpinionFilters) -> Context | Response:
    if between := given("between"):
        rows = archive.opinions(between=between, evidence=0, **filters)
        holders = {row.holder_id: row.holder for row in rows}
        targets = {row.target_id: row.target for row in rows}
    else:
        targets = {p.id: p.name for p in archive.parties("target", limit=_TARGETS, **filters)}
        filters = _among(filters, "target_id", targets)
        holders = {p.id: p.name for p in archive.parties("holder", limit=_HOLDERS, **filters)}
        rows = archive.opinions(evidence=0, **_among(filters, "holder_id", holders))
    if wants_csv():
        return download(rows, "opinions")
    return {"matrix": Matrix(holders, targets, {(r.holder_id, r.target_id): r for r in rows})}


def _among(filters: OpinionFilters, field: str, ids: Mapping[str, str]) -> OpinionFilters:
    where = {**(filters.get("where") or {}), field: list(ids)}
    return {**filters, "where": where} if ids else filters


@pages.get("/opinions/evidence")
@listing(OpinionFilters, "opinions/evidence.html")
def evidence(filters: OpinionFilters) -> Context | Response:
    pair, rows = (given("holder"), given("target")), []
    if between := given("between"):
        groups = archive.opinions(between=between, **filters)
        rows = [row for row in groups if (row.holder_id, row.target_id) == pair]
    elif all(pair):
        rows = archive.opinions(pair[0], about=pair[1], **filters)
    if not rows:
        abort(404, "The archive has no opinion with this holder and this target.")
    if wants_csv():
        return download(Listing(OpinionEvidence, rows[0].evidence), "evidence")
    return {"row": rows[0], "page": cut_page(rows[0].evidence)}
