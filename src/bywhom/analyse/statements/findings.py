"""A statement as it passes between the steps of this package."""

from dataclasses import dataclass, replace

from bywhom.analyse.statements.lexicon import cue_class
from bywhom.analyse.statements.reading import Reading
from bywhom.analyse.units import Attribution
from bywhom.records import StatementKind

_LEAST_DIRECT_SHARE = 0.9


@dataclass(frozen=True, slots=True)
class Finding(Attribution):
    """An attribution, with how it was found."""

    head: int | None = None  # of the source
    verb: int | None = None  # the head of the cue
    basis: str = ""
    is_statement: float = 1.0  # how likely it is that this is one, with about this content
    is_source: float = 1.0  # if so, how likely it is that `source` is the right phrase
    parent: int | None = None  # the index of the finding that it is nested in

    @property
    def start(self) -> int:
        return self.content[0].start

    @property
    def likelihood(self) -> float:
        return self.is_statement * self.is_source


def with_content(reading: Reading, finding: Finding, content: list[range]) -> Finding:
    """The finding with this content, and the kind and quoted words that follow from it."""
    runs = tuple(sorted(content, key=lambda run: run.start))
    quoted = tuple(quotation for run in runs for quotation in _outer_quotations(reading, run))
    share = sum(map(len, quoted)) / sum(map(len, runs))
    cue = "" if finding.verb is None else cue_class(reading.parse, finding.verb)
    kind: StatementKind = "mixed" if quoted else "indirect"
    if share >= _LEAST_DIRECT_SHARE:
        kind = "direct"
    elif share < 0.5 and cue == "belief":
        kind = "belief"
    elif share < 0.5 and cue == "intention":
        kind = "intention"
    return replace(finding, content=runs, kind=kind, quoted=quoted)


def _outer_quotations(reading: Reading, run: range) -> list[range]:
    found: list[range] = []
    for token in run:
        quotation = reading.opening_at.get(token)
        if quotation and quotation.tokens.stop <= run.stop and not (found and token in found[-1]):
            found.append(quotation.tokens)
    return found
