"""Judging a random sample, one at a time."""

from typing import cast, get_args

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from bywhom.errors import InputError
from bywhom.filters import PassageFilters
from bywhom.results.auditing import Audited
from bywhom.web.filtering import Context, given, listing
from bywhom.web.links import way_back
from bywhom.web.served import archive

pages = Blueprint("audit", __name__)

_LARGEST = 10**6


class _AuditFilters(PassageFilters, total=False):
    min_confidence: float


@pages.get("/audit")
@listing(_AuditFilters, "checking/audit.html")
def index(filters: _AuditFilters) -> Context:
    if (of := given("of") or "speakers") not in get_args(Audited):
        raise InputError(f"--of is one of {', '.join(get_args(Audited))}, and not {of!r}.")
    sample = archive.audit(
        of=cast(Audited, of),
        coder=given("coder") or "",
        size=_whole_number("size", 100),
        seed=_whole_number("seed", 1),
        **filters,
    )
    question = next(iter(sample.questions), None)
    said = next(iter(sample.unjudged), None)
    return {
        "sample": sample,
        "question": question,
        "said": said,
        "why": said and archive.why(said.id),
    }


def _whole_number(name: str, usual: int) -> int:
    value = given(name) or str(usual)
    if not value.isdecimal() or len(value) > len(str(_LARGEST)) or not 0 < int(value) <= _LARGEST:
        raise InputError(f"--{name} is a whole number from 1 to {_LARGEST:,}, and not {value!r}.")
    return int(value)


@pages.post("/audit")
def judge() -> ResponseReturnValue:
    subject, is_right = request.form["subject"], request.form["correct"] == "yes"
    archive.judge(
        subject, correct=is_right, coder=request.form["coder"], sample=request.form["sample"]
    )
    return redirect(way_back(url_for(".index"), **{"right" if is_right else "wrong": subject}), 303)
