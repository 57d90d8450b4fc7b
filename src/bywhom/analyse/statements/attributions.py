"""Finding an article's statements, before it is known who their sources are."""

from dataclasses import replace

from bywhom.analyse.statements.document import Document
from bywhom.analyse.statements.factuality import is_hearsay, is_unsaid
from bywhom.analyse.statements.model import StatementsModel
from bywhom.analyse.statements.nested import find_nested
from bywhom.analyse.statements.orphan_quotations import add_orphans
from bywhom.analyse.statements.selection import find_cued
from bywhom.analyse.statements.transcripts import find_turns
from bywhom.analyse.statements.views import find_views
from bywhom.analyse.token_records import Attribution


def find_attributions(doc: Document, model: StatementsModel) -> list[Attribution]:
    """In the order of their content. A nested one comes after the one that it is in."""
    if model.word_marker:
        doc.marks = model.word_marker.marks(doc)
    turns = find_turns(doc)
    in_turns = {token for turn in turns for run in turn.content for token in run}
    cued = find_cued(doc, model, in_turns)

    # What was not said stays until here, so that no other step claims its words.
    found = add_orphans(doc, turns + cued)
    outer = [f for f in found + find_views(doc, found) if _was_said(doc, f)]
    nested = [f for f in find_nested(doc, outer) if _was_said(doc, f)]
    return _in_order(outer + nested)


def _was_said(doc: Document, said: Attribution) -> bool:
    if not any(map(doc.has_words, said.content)):
        return False
    if (verb := said.cue_head) is None:
        return True
    is_spoken_of = said.source_head == doc.subject(verb) and is_hearsay(doc, verb)
    return not (is_spoken_of or is_unsaid(doc, verb))


def _in_order(attributions: list[Attribution]) -> list[Attribution]:
    order = sorted(range(len(attributions)), key=lambda index: attributions[index].start)
    place = {old: new for new, old in enumerate(order)}
    return [
        said if said.parent is None else replace(said, parent=place[said.parent])
        for said in (attributions[index] for index in order)
    ]
