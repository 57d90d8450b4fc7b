"""From a statement's source to the name of the person speaking, and how sure that is."""

from collections.abc import Mapping, Sequence
from math import exp, log

from bywhom.analyse.statements.findings import Finding
from bywhom.analyse.statements.model import StatementsModel
from bywhom.analyse.units import Resolution
from bywhom.language.parse import Parse
from bywhom.records import Statement

LEAST_CONFIDENCE = 0.5  # below it, nobody is named


def name_speakers(
    parse: Parse, attributions: Sequence[Finding], resolution: Resolution, model: StatementsModel
) -> list[Statement]:
    """One statement for each attribution, in the same order."""
    statements = []
    for finding in attributions:
        phrase = source_phrase(parse, finding, resolution)
        speaker = confidence = None
        if phrase is not None and (name := candidate_name(parse, finding, resolution, phrase)):
            confidence = _confidence(evidence(finding, resolution, phrase), model.calibration)
            speaker = name if confidence >= LEAST_CONFIDENCE else None
        statements.append(
            Statement(
                content=tuple(map(parse.span, finding.content)),
                kind=finding.kind,
                source=parse.span(finding.source) if finding.source else None,
                cue=parse.span(finding.cue) if finding.cue else None,
                chain=None if phrase is None else resolution.chain_of[phrase],
                speaker=speaker,
                confidence=confidence if speaker else None,
                basis=finding.basis,
                parent=finding.parent,
            )
        )
    return statements


def source_phrase(parse: Parse, finding: Finding, resolution: Resolution) -> int | None:
    """The index of the phrase that the source stands for."""
    if finding.head is None:
        return None
    return resolution.phrase_of.get(finding.head)


def candidate_name(
    parse: Parse, finding: Finding, resolution: Resolution, phrase: int
) -> str | None:
    """The source's name, if it is one named person."""
    return resolution.chains[resolution.chain_of[phrase]].name


def evidence(finding: Finding, resolution: Resolution, phrase: int) -> dict[str, float]:
    """What the confidence rests on. The keys are `model.EVIDENCE`."""
    certainty = resolution.certainty[phrase]
    form = resolution.phrases[phrase].form
    return {
        "constant": 1.0,
        "all_steps": _log_odds(finding.likelihood * certainty),
        "statement": log(max(finding.is_statement, 0.01)),
        "source": log(max(finding.is_source, 0.01)),
        "chain": log(max(certainty, 0.01)),
        "by_pronoun": form == "pronoun",
        "by_description": form == "nominal",
        "has_quotation": bool(finding.quoted),
    }


def _confidence(values: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return 1 / (1 + exp(-sum(weight * values[name] for name, weight in weights.items())))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 0.01), 0.99)
    return log(chance / (1 - chance))
