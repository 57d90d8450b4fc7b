"""Statements that have a cue: of those proposed, the likeliest that fit together stay."""

from dataclasses import replace

from bywhom.analyse.mentions import SUBJECTS
from bywhom.analyse.statements.document import Document
from bywhom.analyse.statements.kinds import with_content
from bywhom.analyse.statements.model import StatementsModel
from bywhom.analyse.statements.quoted_titles import is_title_of_work
from bywhom.analyse.statements.set_phrases import by_author, quoted_as_saying
from bywhom.analyse.token_records import Attribution

_LEAST_LIKELIHOOD = 0.45
_NARRATION, _UNLIKELY = 4, 0.2  # so many words in a row, each so unlikely to be content


def find_cued(doc: Document, model: StatementsModel, taken: set[int]) -> list[Attribution]:
    """They overlap neither one another nor the tokens in `taken`."""
    proposals = model.proposer.propose(doc)
    verdicts = model.judge.score([proposal.features for proposal in proposals])
    likely = [
        replace(said, likelihood=verdict)
        for (said, _), verdict in zip(proposals, verdicts, strict=True)
        if verdict >= _LEAST_LIKELIHOOD
        and not (is_title_of_work(doc, said) or _leaves_its_clause(doc, said))
    ]
    likely.sort(key=lambda said: -said.likelihood)
    kept = _without_overlaps(doc, [*quoted_as_saying(doc), *likely], taken)
    return [by_author(doc, said) for said in kept]


def _leaves_its_clause(doc: Document, said: Attribution) -> bool:
    """In "Holm said so and her trips drew complaints that…", the complaints are not Holm's."""
    parse, cue, head = doc.parse, said.cue_head, said.source_head
    if cue is None or head is None or head > cue:
        return False
    clause = next((t for t in (cue, *parse.ancestors(cue)) if parse.pos[t] == "VERB"), cue)
    is_own_clause = parse.deps[clause] == "conj" and doc.child(clause, *SUBJECTS) is not None
    return is_own_clause and head not in parse.subtree(clause)


def _without_overlaps(
    doc: Document, likely: list[Attribution], taken: set[int]
) -> list[Attribution]:
    """Keep each attribution unless an earlier one has its cue or half of its content."""
    kept = []
    taken = set(taken)
    for said in likely:
        assert said.cue_head is not None
        own = [_before_narration(doc, run, said.cue_head) for run in said.content]
        parts = (_free_part(doc, run, taken) for run in own)
        content = [part for part in parts if doc.has_words(part)]
        if said.cue_head in taken or 2 * sum(map(len, content)) <= sum(map(len, own)):
            continue
        kept.append(with_content(doc, said, content))
        taken.update([said.cue_head], *content)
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
    return doc.trim(range(run.start, stop))
