"""A statement as it passes between the steps of this package."""

from dataclasses import dataclass, replace

from bywhom.analyse.statements.cue_classes import cue_class
from bywhom.analyse.statements.document import Document
from bywhom.analyse.token_records import Attribution
from bywhom.records import StatementKind

_LEAST_DIRECT_SHARE = 0.9


@dataclass(frozen=True, slots=True)
class Finding(Attribution):
    """An attribution, with how it was found."""

    head: int | None = None  # of the source
    verb: int | None = None  # the head of the cue
    basis: str = "no source given"
    likelihood: float = 1.0  # that this is a statement, and `source` its source
    is_source: float = 1.0  # how likely `source` is to be right, if it is a statement
    parent: int | None = None  # the index of the finding that it is nested in
    is_exact: bool = False  # a layout or a set phrase says that the source is the speaker

    @property
    def start(self) -> int:
        return self.content[0].start


def with_content(doc: Document, finding: Finding, content: list[range]) -> Finding:
    """The finding with this content, and the kind and quoted words that follow from it."""
    runs = tuple(sorted(content, key=lambda run: run.start))
    quoted = tuple(quotation for run in runs for quotation in _outer_quotations(doc, run))
    share = sum(map(len, quoted)) / sum(map(len, runs))
    cue = "" if finding.verb is None else cue_class(doc.parse, finding.verb)
    kind: StatementKind = "mixed" if quoted else "indirect"
    if share >= _LEAST_DIRECT_SHARE:
        kind = "direct"
    elif share < 0.5 and cue == "belief":
        kind = "belief"
    elif share < 0.5 and cue == "intention":
        kind = "intention"
    return replace(finding, content=runs, kind=kind, quoted=quoted)


def source_of(doc: Document, cue: range) -> str:
    """The basis of a finding that has this cue."""
    return f"the source of “{doc.parse.wording(cue)}”"


def _outer_quotations(doc: Document, run: range) -> list[range]:
    found: list[range] = []
    for token in run:
        quotation = doc.opening_at.get(token)
        if quotation and quotation.tokens.stop <= run.stop and not (found and token in found[-1]):
            found.append(quotation.tokens)
    return found
