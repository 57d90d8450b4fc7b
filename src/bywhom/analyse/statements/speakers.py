"""From a statement's source to the name of the person speaking, and how sure that is."""

from collections.abc import Mapping, Sequence
from math import exp

from bywhom.analyse.statements.findings import Finding
from bywhom.analyse.statements.model import StatementsModel
from bywhom.analyse.statements.nominees import find_nominees
from bywhom.analyse.units import Resolution
from bywhom.language.parse import Parse
from bywhom.records import Statement

LEAST_CONFIDENCE = 0.6  # below it, nobody is named
_MOST_CONFIDENCE = 0.99  # exports round to two places, and 1.00 would be a promise


def name_speakers(
    parse: Parse, attributions: Sequence[Finding], resolution: Resolution, model: StatementsModel
) -> list[Statement]:
    """One statement for each attribution, in the same order."""
    statements = []
    nominees = find_nominees(parse, attributions, resolution)
    for finding, nominee in zip(attributions, nominees, strict=True):
        speaker = confidence = None
        if nominee and nominee.name:
            chance = confidence_of(nominee.evidence, model.calibration)
            if chance >= LEAST_CONFIDENCE:
                speaker, confidence = nominee.name, chance
        statements.append(
            Statement(
                content=tuple(map(parse.span, finding.content)),
                kind=finding.kind,
                source=parse.span(finding.source) if finding.source else None,
                cue=parse.span(finding.cue) if finding.cue else None,
                chain=nominee.chain if nominee else None,
                speaker=speaker,
                confidence=confidence,
                basis=finding.basis,
                parent=finding.parent,
            )
        )
    return statements


def confidence_of(values: Mapping[str, float], weights: Mapping[str, float]) -> float:
    odds = sum(weight * values[name] for name, weight in weights.items())
    return min(1 / (1 + exp(-odds)), _MOST_CONFIDENCE)
