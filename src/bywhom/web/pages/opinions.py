"""Who praises and blames whom: a matrix, a list, and the evidence for one pair."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from bywhom.filters import PassageFilters, Values
from bywhom.results import Listing, OpinionEvidence, OpinionSummary
from bywhom.web.answers import archive, remembered
from bywhom.web.lists import (
    cut_page,
    download,
    fetch_page,
    given,
    given_all,
    given_filters,
    wants_csv,
)

pages = Blueprint("opinions", __name__)

_HOLDERS, _TARGETS = 12, 8
_LEADING_PAIRS = 200  # the matrix is of those who weigh most in these
_PASSAGES_PER_ROW = 2


class _OpinionFilters(PassageFilters, total=False):
    min_confidence: float | None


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
def index() -> ResponseReturnValue:
    return show_opinions(given("holder"), given_all("target"), "opinions/index.html")


@pages.get("/opinions/matrix")
def matrix() -> ResponseReturnValue:
    filters = given_filters(_OpinionFilters)
    leading = remembered(archive.opinions, limit=_LEADING_PAIRS, evidence=0, **filters)
    targets = _heaviest([(row.target_id, row.target, row) for row in leading], _TARGETS)
    towards = [row for row in leading if row.target_id in targets]
    holders = _heaviest([(row.holder_id, row.holder, row) for row in towards], _HOLDERS)
    # Asked again, since a pair of these may have too few opinions to be among the leading.
    pairs = {"holder_id": list(holders), "target_id": list(targets)}
    filters["where"] = {**(filters.get("where") or {}), **pairs}
    rows = remembered(archive.opinions, evidence=0, **filters)
    if wants_csv():
        return download(rows, "opinions")
    cells = {(row.holder_id, row.target_id): row for row in rows}
    filled = {target for _, target in cells}
    targets = {target: name for target, name in targets.items() if target in filled}
    return render_template("opinions/matrix.html", matrix=Matrix(holders, targets, cells))


def _heaviest(parties: Sequence[tuple[str, str, OpinionSummary]], most: int) -> dict[str, str]:
    weights: Counter[tuple[str, str]] = Counter()
    for party, name, row in parties:
        weights[party, name] += row.positive + row.negative
    return dict(party for party, _ in weights.most_common(most))


@pages.get("/opinions/evidence")
def evidence() -> ResponseReturnValue:
    holder, target = given("holder"), given("target")
    filters = given_filters(_OpinionFilters)
    rows = holder and target and remembered(archive.opinions, holder, about=target, **filters)
    if not rows:
        abort(404, "The archive has no opinion with this holder and this target.")
    summary = rows[0]
    if wants_csv():
        return download(Listing(OpinionEvidence, summary.evidence), "evidence")
    return render_template("opinions/evidence.html", row=summary, page=cut_page(summary.evidence))


def show_opinions(
    holder: str | None, target: Values, template: str, **context: object
) -> ResponseReturnValue:
    fetch = partial(archive.opinions, holder, about=target, **given_filters(_OpinionFilters))
    if wants_csv():
        return download(fetch(), "opinions")
    page = fetch_page(partial(fetch, evidence=_PASSAGES_PER_ROW))
    return render_template(template, page=page, **context)
