"""Statements that have a cue: the models propose them, and the likeliest that fit together stay."""

from dataclasses import replace

from bywhom.analyse.statements.contents import content_candidates, content_features
from bywhom.analyse.statements.cues import cue_candidates, cue_features, cue_span
from bywhom.analyse.statements.findings import Finding, with_content
from bywhom.analyse.statements.lexicon import cue_class
from bywhom.analyse.statements.model import StatementsModel
from bywhom.analyse.statements.network import Roles
from bywhom.analyse.statements.reading import Reading
from bywhom.analyse.statements.sources import source_candidates, source_features, source_span

_LEAST_CUE = 0.25
_LEAST_LIKELIHOOD = 0.27
_LEAST_SECOND_SIDE = 0.4
_NESTED_CUE = 0.8


def propose(reading: Reading, roles: Roles, model: StatementsModel) -> list[Finding]:
    """Likely statements, the likeliest first. They may overlap."""
    tokens = cue_candidates(reading, roles)
    scores = model.cues.score([cue_features(reading, roles, token) for token in tokens])
    cues = {token: score for token, score in zip(tokens, scores, strict=True) if score > _LEAST_CUE}
    found = _complete(reading, roles, model, cues)
    likely = [finding for finding in found if finding.likelihood > _LEAST_LIKELIHOOD]
    return sorted(likely, key=lambda finding: -finding.likelihood)


def without_overlaps(reading: Reading, proposed: list[Finding], taken: set[int]) -> list[Finding]:
    """Keep each finding unless an earlier one, or `taken`, has its cue or much of its content."""
    kept = []
    verbs: set[int | None] = set()
    taken = set(taken)
    for finding in proposed:
        content = [_free_part(reading, run, taken, verbs) for run in finding.content]
        content = [run for run in content if run]
        if finding.verb in taken or 2 * sum(map(len, content)) <= sum(map(len, finding.content)):
            continue
        kept.append(with_content(reading, finding, content))
        verbs.add(finding.verb)
        taken.update(*content)
    return kept


def _free_part(reading: Reading, run: range, taken: set[int], verbs: set[int | None]) -> range:
    stop = next((token for token in run if token in taken or token in verbs), run.stop)
    while run.start < stop < run.stop and reading.parse.pos[stop - 1] in ("CCONJ", "PUNCT"):
        if reading.depths[stop - 1]:
            break
        stop -= 1
    return range(run.start, stop)


def find_nested(
    reading: Reading, roles: Roles, model: StatementsModel, outer: list[Finding]
) -> list[Finding]:
    """Speech reported inside a statement: Holm said that Okafor had told her the bridge was safe.

    Corpora mark only outer statements, so the cue model has learned to pass these by.
    """
    parent_of = {
        token: index
        for index, finding in enumerate(outer)
        for run in finding.content
        for token in run
        if _reports_speech(reading, token, run)
    }
    nested = []
    for finding in _complete(reading, roles, model, dict.fromkeys(parent_of, _NESTED_CUE)):
        assert finding.verb is not None
        parent = parent_of[finding.verb]
        around = next(run for run in outer[parent].content if finding.verb in run)
        inside = [
            range(max(r.start, around.start), min(r.stop, around.stop)) for r in finding.content
        ]
        if any(inside) and finding.head in around and finding.likelihood > _LEAST_LIKELIHOOD:
            finding = replace(finding, parent=parent, basis=f"{finding.basis}, as another reports")
            nested.append(with_content(reading, finding, [run for run in inside if run]))
    return nested


def _reports_speech(reading: Reading, verb: int, around: range) -> bool:
    parse = reading.parse
    if parse.tags[verb] not in ("VBD", "VBZ", "VBN") or cue_class(parse, verb) != "speech":
        return False
    subject, clause = reading.child(verb, "nsubj"), reading.child(verb, "ccomp")
    if subject not in around or clause not in around:
        return False
    assert subject is not None
    # Outside quotation marks, "he" is mostly the outer source, who has this statement already.
    quoted_other = parse.lower[subject] in ("he", "she") and reading.depths[verb] > 0
    return quoted_other or parse.pos[subject] in ("PROPN", "NOUN")


def _complete(
    reading: Reading, roles: Roles, model: StatementsModel, cues: dict[int, float]
) -> list[Finding]:
    """Give each cue its source, and then its content."""
    heads = {cue: source_candidates(reading, roles, cue) for cue in cues}
    rows = [row for cue in cues for row in source_features(reading, roles, cue, heads[cue])]
    scores = iter(model.sources.score(rows))
    sourced = {
        cue: _choose_source(reading, cue, {head: next(scores) for head in heads[cue]})
        for cue in cues
    }

    runs = {cue: content_candidates(reading, cue, sourced[cue].source) for cue in cues}
    rows = [
        row
        for cue in cues
        for row in content_features(reading, roles, cue, sourced[cue].source, runs[cue])
    ]
    scores = iter(model.contents.score(rows))
    findings = []
    for cue in (cue for cue in cues if runs[cue]):
        content, fit = _choose_content(cue, {run: next(scores) for run in runs[cue]})
        source = sourced[cue].source
        words = cue_span(reading, cue, [*content, source] if source else content)
        finding = replace(
            sourced[cue],
            cue=words,
            is_statement=cues[cue] * fit**0.5,
            basis=f"the source of “{reading.parse.wording(words)}”"
            if source
            else "no source given",
        )
        findings.append(with_content(reading, finding, content))
    return findings


def _choose_source(reading: Reading, cue: int, scores: dict[int, float]) -> Finding:
    head = max(scores, key=scores.__getitem__)
    if head == cue:
        return Finding((), "indirect", verb=cue, is_source=scores[cue])
    source = source_span(reading, head, cue)
    # A title and the name after it are rival heads of the same source.
    agreeing = sum(score for token, score in scores.items() if token in source)
    chance = agreeing / max(1, sum(scores.values()))
    return Finding((), "indirect", source, head=head, verb=cue, is_source=chance)


def _choose_content(cue: int, scores: dict[range, float]) -> tuple[list[range], float]:
    """The best run, with the best on the other side of the cue if that is good too."""
    best = max(scores, key=scores.__getitem__)
    opposite = [run for run in scores if (run.start > cue) != (best.start > cue)]
    second = max(opposite, key=scores.__getitem__, default=None)
    if second and scores[second] > _LEAST_SECOND_SIDE:
        return [best, second], scores[best]
    return [best], scores[best]
