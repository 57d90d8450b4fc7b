"""From a statement to the name of the person speaking, and how sure that is."""

from collections.abc import Sequence
from dataclasses import replace

from bywhom.analyse.statements.denials import denial
from bywhom.analyse.statements.document import Document
from bywhom.analyse.statements.findings import Finding
from bywhom.analyse.statements.model import StatementsModel
from bywhom.analyse.statements.speaker_features import Candidates
from bywhom.analyse.token_records import Resolution
from bywhom.language.parse import Parse
from bywhom.records import Statement

LEAST_CONFIDENCE = 0.6  # below it, nobody is named
_PLAUSIBLE = 0.2  # below it, the source is not taken for that person at all
_MOST_CONFIDENCE = 0.99  # exports round to two places, and 1.00 would be a promise


def name_speakers(
    parse: Parse,
    attributions: Sequence[Finding],
    resolution: Resolution,
    model: StatementsModel,
) -> list[Statement]:
    """One statement for each attribution, in the same order."""
    doc = Document(parse)
    candidates = Candidates(doc, attributions, resolution)
    chosen = model.speakers.choose(candidates.evidence())
    statements = []
    for index, finding in enumerate(attributions):
        phrase = candidates.source_phrase(finding)
        chain = None if phrase is None else resolution.chain_of[phrase]
        person, chance = chosen.get(index, (None, 0.0))
        if candidates.is_nobodys(finding):
            chance = 0.0
        elif candidates.is_settled(finding) and phrase is not None:
            person, chance = chain, finding.likelihood * resolution.certainty[phrase]
        elif (plain := candidates.plain_chance(finding)) > chance:
            person, chance = chain, plain
        speaker = (
            resolution.chains[person].name
            if person is not None and chance >= LEAST_CONFIDENCE
            else None
        )
        if speaker and person != chain and finding.cue is None:
            finding = _from_nearest_name(candidates, finding, person)
        if speaker:
            chain = person
        elif chain is not None and resolution.chains[chain].name and chance < _PLAUSIBLE:
            chain = None
        turned = denial(doc, finding)
        statements.append(
            Statement(
                content=tuple(map(parse.span, finding.content)),
                kind=finding.kind,
                source=parse.span(finding.source) if finding.source else None,
                cue=parse.span(finding.cue) if finding.cue else None,
                chain=chain,
                speaker=speaker,
                confidence=min(chance, _MOST_CONFIDENCE) if speaker else None,
                basis=finding.basis,
                parent=finding.parent,
                denial=parse.span(turned) if turned else None,
            )
        )
    return statements


def _from_nearest_name(candidates: Candidates, finding: Finding, person: int | None) -> Finding:
    own = (token for token, chain in candidates.named_at.items() if chain == person)
    head = min(own, key=lambda token: abs(token - finding.start))
    source = candidates.doc.person_at.get(head, range(head, head + 1))
    return replace(finding, source=source, basis="has the floor where the quotation stands")
