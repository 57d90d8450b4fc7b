"""Statements that have a cue: of those proposed, the likeliest that fit together stay."""

from dataclasses import replace

from bywhom.analyse.statements.document import SUBJECTS, Document
from bywhom.analyse.statements.findings import Finding, with_content
from bywhom.analyse.statements.model import StatementsModel
from bywhom.analyse.statements.quoted_titles import is_title_or_term
from bywhom.analyse.statements.set_phrases import by_author, quoted_as_saying

_LEAST_LIKELIHOOD = 0.45
_NARRATION, _UNLIKELY = 4, 0.2  # so many words in a row, each so unlikely to be content


def find_cued(doc: Document, model: StatementsModel, taken: set[int]) -> list[Finding]:
    """They overlap neither one another nor the tokens in `taken`."""
    proposals = model.proposer.propose(doc)
    verdicts = model.judge.score([proposal.features for proposal in proposals])
    likely = [
        replace(finding, likelihood=verdict)
        for (finding, _), verdict in zip(proposals, verdicts, strict=True)
        if verdict >= _LEAST_LIKELIHOOD
        and not (is_title_or_term(doc, finding) or _leaves_its_clause(doc, finding))
    ]
    likely.sort(key=lambda finding: -finding.likelihood)
    kept = _without_overlaps(doc, [*quoted_as_saying(doc), *likely], taken)
    return [by_author(doc, finding) for finding in kept]


def _leaves_its_clause(doc: Document, finding: Finding) -> bool:
    """In "Holm said so and her trips drew complaints that…", the complaints are not Holm's."""
    parse, cue, head = doc.parse, finding.verb, finding.head
    if cue is None or head is None or head > cue:
        return False
    clause = next((t for t in (cue, *parse.ancestors(cue)) if parse.pos[t] == "VERB"), cue)
    is_own_clause = parse.deps[clause] == "conj" and doc.child(clause, *SUBJECTS) is not None
    return is_own_clause and head not in parse.subtree(clause)


def _without_overlaps(doc: Document, likely: list[Finding], taken: set[int]) -> list[Finding]:
    """Keep each finding unless an earlier one has its cue or half of its content."""
    kept = []
    taken = set(taken)
    for finding in likely:
        assert finding.verb is not None
        own = [_before_narration(doc, run, finding.verb) for run in finding.content]
        parts = (_free_part(doc, run, taken) for run in own)
        content = [part for part in parts if doc.has_words(part)]
        if finding.verb in taken or 2 * sum(map(len, content)) <= sum(map(len, own)):
            continue
        kept.append(with_content(doc, finding, content))
        taken.update([finding.verb], *content)
    return kept


def _before_narration(doc: Document, run: range, cue: int) -> range:
    """Content ends where the reporter's own clause is joined on."""
    for token in run[2:-_NARRATION] if run.start > cue else ():
        joins = doc.parse.pos[token] == "CCONJ" and not doc.depths[token]
        if joins and max(doc.marks.content[token : token + _NARRATION]) < _UNLIKELY:
            return run[: token - run.start]
    return run


def _free_part(doc: Document, run: range, taken: set[int]) -> range:
    stop = next((token for token in run if token in taken), run.stop)
    if run.start < stop < run.stop and doc.parse.pos[stop - 1] == "CCONJ":
        stop -= 1
    return doc.trim(range(run.start, stop))
