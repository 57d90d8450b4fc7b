"""A statement's kind follows from its cue, and from how much of its content is quoted."""

from dataclasses import replace

from bywhom.analyse.statements.cue_classes import cue_class
from bywhom.analyse.statements.document import Document
from bywhom.analyse.token_records import Attribution
from bywhom.records import StatementKind

_LEAST_DIRECT_SHARE = 0.9


def with_content(doc: Document, said: Attribution, content: list[range]) -> Attribution:
    """The attribution with this content, and the kind and quoted words that follow from it."""
    runs = tuple(sorted(content, key=lambda run: run.start))
    quoted = tuple(quotation for run in runs for quotation in _outer_quotations(doc, run))
    share = sum(map(len, quoted)) / sum(map(len, runs))
    cue = "" if said.cue_head is None else cue_class(doc.parse, said.cue_head)
    kind: StatementKind = "mixed" if quoted else "indirect"
    if share >= _LEAST_DIRECT_SHARE:
        kind = "direct"
    elif share < 0.5 and cue == "belief":
        kind = "belief"
    elif share < 0.5 and cue == "intention":
        kind = "intention"
    return replace(said, content=runs, kind=kind, quoted=quoted)


def _outer_quotations(doc: Document, run: range) -> list[range]:
    found: list[range] = []
    for token in run:
        quotation = doc.opening_at.get(token)
        if quotation and quotation.tokens.stop <= run.stop and not (found and token in found[-1]):
            found.append(quotation.tokens)
    return found
