"""Finding an article's statements, before it is known who their sources are."""

from dataclasses import replace

from bywhom.analyse.statements.cued import find_nested, propose, without_overlaps
from bywhom.analyse.statements.findings import Finding
from bywhom.analyse.statements.model import StatementsModel
from bywhom.analyse.statements.reading import Reading
from bywhom.analyse.statements.transcripts import find_turns
from bywhom.analyse.statements.unsaid import is_unsaid
from bywhom.analyse.statements.verbless import add_verbless
from bywhom.language.parse import Parse


def find_attributions(parse: Parse, model: StatementsModel) -> list[Finding]:
    """In the order of their content. A nested one comes after the one that it is in."""
    reading = Reading(parse)
    roles = model.network.roles(reading)
    turns = find_turns(reading)
    in_turns = {token for turn in turns for run in turn.content for token in run}
    proposed = [f for f in propose(reading, roles, model) if not _is_credit(reading, f)]
    cued = without_overlaps(reading, proposed, in_turns)

    # What was not said stays until here, so that no other step claims its words.
    outer = [f for f in add_verbless(reading, turns + cued) if _was_said(reading, f)]
    nested = [f for f in find_nested(reading, roles, model, outer) if _was_said(reading, f)]
    return _in_order(outer + nested)


def _was_said(reading: Reading, finding: Finding) -> bool:
    return finding.verb is None or not is_unsaid(reading, finding.verb)


def _is_credit(reading: Reading, finding: Finding) -> bool:
    """ "(Reporting by Ida Holm)", "By Ida Holm" and "Ida Holm reported from Oslo" are bylines."""
    assert finding.verb is not None
    parse, passage = reading.parse, reading.passage_at(finding.verb)
    opening = [word for word in parse.lower[passage.start : passage.stop][:4] if word.isalpha()]
    if opening[:1] == ["by"] and len(passage) < 12:
        return True
    if parse.lower[finding.verb] in ("reporting", "writing", "editing", "written", "edited"):
        return reading.word(finding.verb + 1, passage) == "by" and not finding.quoted
    closing = parse.paragraph_of[finding.verb] >= len(parse.paragraphs) - 2
    return closing and parse.lower[finding.verb : finding.verb + 2] == ["reported", "from"]


def _in_order(findings: list[Finding]) -> list[Finding]:
    order = sorted(range(len(findings)), key=lambda index: findings[index].start)
    place = {old: new for new, old in enumerate(order)}
    return [
        finding if finding.parent is None else replace(finding, parent=place[finding.parent])
        for finding in (findings[index] for index in order)
    ]
