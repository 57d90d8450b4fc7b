"""Statements that have a cue: of those proposed, the likeliest that fit together stay."""

from dataclasses import replace

from bywhom.analyse.statements.doubts import is_doubtful
from bywhom.analyse.statements.findings import Finding, with_content
from bywhom.analyse.statements.formulas import find_formulas
from bywhom.analyse.statements.model import StatementsModel
from bywhom.analyse.statements.reading import Reading
from bywhom.analyse.statements.sources import source_span
from bywhom.language.wordlists import word_set


def find_cued(reading: Reading, model: StatementsModel, taken: set[int]) -> list[Finding]:
    """They overlap neither one another nor the tokens in `taken`."""
    proposals = model.proposer.propose(reading, model.network.roles(reading))
    verdicts = model.judge.score([proposal.features for proposal in proposals])
    formulas = find_formulas(reading)
    sourced = {formula.verb for formula in formulas}
    judged = [
        replace(finding, likelihood=verdict)
        for (finding, _), verdict in zip(proposals, verdicts, strict=True)
        if finding.source or finding.verb not in sourced
    ]
    likely = [finding for finding in judged + formulas if not is_doubtful(reading, finding)]
    likely.sort(key=lambda finding: -finding.likelihood)
    return [_by_author(reading, finding) for finding in _without_overlaps(reading, likely, taken)]


def _without_overlaps(reading: Reading, likely: list[Finding], taken: set[int]) -> list[Finding]:
    """Keep each finding unless an earlier one has its cue or half of its content."""
    kept = []
    taken = set(taken)
    for finding in likely:
        assert finding.verb is not None
        parts = (_free_part(reading, run, taken) for run in finding.content)
        content = [part for part in parts if reading.has_words(part)]
        if finding.verb in taken or 2 * sum(map(len, content)) <= sum(map(len, finding.content)):
            continue
        kept.append(with_content(reading, finding, content))
        taken.update([finding.verb], *content)
    return kept


def _free_part(reading: Reading, run: range, taken: set[int]) -> range:
    stop = next((token for token in run if token in taken), run.stop)
    if run.start < stop < run.stop and reading.parse.pos[stop - 1] == "CCONJ":
        stop -= 1
    return reading.trim(range(run.start, stop))


def _by_author(reading: Reading, finding: Finding) -> Finding:
    """What "Holm's statement" says, Holm says. What "Holm's office" says, she does not."""
    parse, head = reading.parse, finding.head
    if head is None or parse.lemmas[head].lower() not in word_set("utterances"):
        return finding
    owner = reading.child(head, "poss")
    if owner is None or reading.child(head, "compound") is not None:  # "Holm's campaign statement"
        return finding
    assert finding.verb is not None
    source = source_span(reading, owner, finding.verb)
    return replace(
        finding, source=source, head=owner, basis=f"the author of the {parse.lower[head]}"
    )
