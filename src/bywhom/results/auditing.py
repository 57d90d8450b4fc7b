"""The questions of an audit, and what its verdicts show."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bywhom.results import Listing, Said

Audited = Literal["speakers", "opinions", "roles", "organisations", "parties", "recall"]


@dataclass(frozen=True, kw_only=True)
class Question:
    """One item of an audit, to be answered with yes or no."""

    id: str
    question: str
    passage: str
    article: str
    date: str | None
    outlet: str | None
    title: str | None


@dataclass(frozen=True)
class Agreement:
    coders: tuple[str, str]
    both: int  # the items that both have judged
    agreed: int
    kappa: float | None  # Cohen's; None if every answer was the same

    def __str__(self) -> str:
        who = " and ".join(coder or "(unnamed coder)" for coder in self.coders)
        kappa = "undefined" if self.kappa is None else f"{self.kappa:.2f}"
        share = f"{self.agreed / self.both:.1%}"
        return f"{who} agree on {self.agreed} of {self.both} ({share}); Cohen's kappa is {kappa}."


@dataclass(frozen=True, kw_only=True)
class Audit:
    """One coder's verdicts on a sample."""

    of: Audited
    coder: str
    sample: str = ""  # how it was drawn, as flags
    size: int
    judged: int
    correct: int
    out_of: int  # those judged; for recall, those of them that quote a named person
    precision: float | None
    recall: float | None
    interval: tuple[float, float] | None  # Wilson's, at 95%
    by_outlet: Mapping[str | None, tuple[int, int]]  # `correct` and `out_of`
    agreements: tuple[Agreement, ...]  # of each two coders
    questions: Listing[Question]  # those that this coder has yet to answer
    unjudged: Listing[Said]  # for speakers, the same as statements
