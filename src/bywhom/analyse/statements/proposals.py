"""Proposing statements: first the cues, then a source for each, then its content."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from more_itertools import chunked

from bywhom.analyse.statements.contents import (
    content_candidates,
    content_features,
    plausible_contents,
)
from bywhom.analyse.statements.cues import cue_candidates, cue_features, cue_span
from bywhom.analyse.statements.document import Document, overlap
from bywhom.analyse.statements.kinds import with_content
from bywhom.analyse.statements.sources import (
    plausible_sources,
    source_candidates,
    source_features,
    source_span,
)
from bywhom.analyse.token_records import Attribution
from bywhom.learn.scorer import Features, Scorer

_LEAST_CUE = 0.12
_CUES_AT_ONCE = 200  # to bound memory
_LEAST_SECOND_SIDE = 0.4
_KEPT_FROM_SOURCE = (
    "offset",
    "gap",
    "role",
    "path",
    "tag",
    "entity",
    "word",
    "content_role",
    "pointed",
    "phrase_pointed",
    "is_person",
)

Option = TypeVar("Option")


class Scored(NamedTuple):
    score: float
    features: Features


class Proposal(NamedTuple):
    said: Attribution
    features: Features  # all that was known at each step, for the judge


@dataclass(frozen=True)
class Proposer:
    cues: Scorer
    sources: Scorer
    contents: Scorer
    # Whether to pass over candidates that the encoder rules out. That is much quicker, but only
    # right if the model's corpus draws sources and content as the encoder's did.
    prunes: bool = False

    def propose(self, doc: Document) -> list[Proposal]:
        """They may overlap, and many are unlikely."""
        tokens = cue_candidates(doc)
        rows = [cue_features(doc, token) for token in tokens]
        scored = zip(tokens, map(Scored, self.cues.score(rows), rows), strict=True)
        cues = [(token, cue) for token, cue in scored if cue.score > _LEAST_CUE]
        batches = map(dict, chunked(cues, _CUES_AT_ONCE))
        proposals = [proposal for batch in batches for proposal in self._complete(doc, batch)]
        in_passage: dict[int, list[Attribution]] = {}
        for said, _ in proposals:
            in_passage.setdefault(doc.passage_of[said.start], []).append(said)
        for said, features in proposals:
            features.update(rivalry(said, in_passage[doc.passage_of[said.start]]))
        return proposals

    def _complete(self, doc: Document, cues: Mapping[int, Scored]) -> list[Proposal]:
        """Give each cue its source, and then its content."""
        find_sources = plausible_sources if self.prunes else source_candidates
        find_contents = plausible_contents if self.prunes else content_candidates
        heads = [find_sources(doc, cue) for cue in cues]
        rows = [source_features(doc, *pair) for pair in zip(cues, heads, strict=True)]
        sources = dict(zip(cues, _score(self.sources, heads, rows), strict=True))
        sourced = {cue: _choose_source(doc, cue, sources[cue]) for cue in cues}

        runs = [find_contents(doc, cue, sourced[cue].source) for cue in cues]
        rows = [
            content_features(doc, cue, sourced[cue].source, own)
            for cue, own in zip(cues, runs, strict=True)
        ]
        proposals = []
        for cue, options in zip(cues, _score(self.contents, runs, rows), strict=True):
            if content := _choose_content(cue, options):
                said, best = sourced[cue], options[content[0]]
                source = sources[cue][cue if said.source_head is None else said.source_head]
                words = cue_span(doc, cue, [*content, said.source or range(0)])
                said = replace(said, likelihood=cues[cue].score * best.score * source.score)
                said = with_content(doc, replace(said, cue=words), content)
                proposals.append(Proposal(said, summary(said, cues[cue], source, best)))
        return proposals


def summary(said: Attribution, cue: Scored, source: Scored, content: Scored) -> Features:
    return {
        **cue.features,
        **content.features,
        **{f"source {name}": source.features[name] for name in _KEPT_FROM_SOURCE},
        "cue score": cue.score,
        "source score": said.source_chance,
        "content score": content.score,
        "all scores": said.likelihood,
        "sides": len(said.content),
    }


def rivalry(said: Attribution, neighbours: Sequence[Attribution]) -> Features:
    """The best of the other proposals that this one is inside, holds, or shares content with."""

    def holds(outer: Attribution, inner: Attribution) -> bool:
        return any(inner.cue_head in run for run in outer.content)

    def shares(other: Attribution) -> bool:
        return any(overlap(a, b) for a in said.content for b in other.content)

    others = [other for other in neighbours if other is not said]
    return {
        "rival outside": max((o.likelihood for o in others if holds(o, said)), default=0),
        "rival inside": max((o.likelihood for o in others if holds(said, o)), default=0),
        "rival sharing": max((o.likelihood for o in others if shares(o)), default=0),
        "same source": max(
            (o.likelihood for o in others if o.source_head == said.source_head), default=0
        ),
    }


def _score(
    scorer: Scorer, options: list[list[Option]], rows: list[list[Features]]
) -> list[dict[Option, Scored]]:
    """The options of every cue, scored in one batch."""
    scores = iter(scorer.score([row for own in rows for row in own]))
    return [
        {option: Scored(next(scores), row) for option, row in zip(*own, strict=True)}
        for own in zip(options, rows, strict=True)
    ]


def _choose_source(doc: Document, cue: int, options: Mapping[int, Scored]) -> Attribution:
    head = max(options, key=lambda token: options[token].score)
    if head == cue:
        return Attribution(cue_head=cue, source_chance=options[cue].score)
    source = source_span(doc, head, cue)
    # A title and the name after it are rival heads of the same source.
    agreeing = sum(option.score for token, option in options.items() if token in source)
    chance = agreeing / max(1, sum(option.score for option in options.values()))
    return Attribution(source=source, source_head=head, cue_head=cue, source_chance=chance)


def _choose_content(cue: int, options: Mapping[range, Scored]) -> list[range]:
    """The best run, and then the best on the other side of the cue if that is good too."""
    ranked = sorted(options, key=lambda run: -options[run].score)
    opposite = [run for run in ranked if (run.start > cue) != (ranked[0].start > cue)]
    return ranked[:1] + [run for run in opposite[:1] if options[run].score > _LEAST_SECOND_SIDE]
