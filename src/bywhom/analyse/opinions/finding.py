"""From passages to opinions: who holds each, about what, and how sure we are."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bywhom.analyse.opinions.candidates import SURELY_IMPLIED, Candidate
from bywhom.analyse.opinions.model import AnyOpinionsModel
from bywhom.analyse.opinions.parties import Party
from bywhom.analyse.opinions.passages import Pair, Passage, find_passages
from bywhom.analyse.opinions.polarity import statement_polarities
from bywhom.analyse.opinions.speech import Speech
from bywhom.analyse.token_records import Resolution
from bywhom.language.parse import Parse
from bywhom.records import Opinion, Span, Statement

_FORMS = ("name", "nominal", "pronoun")  # the most telling first
_LEAST_CONFIDENCE = 0.3
_IMPLIED_CONFIDENCE = 0.3  # what a deed only implies is kept, but never listed by default


def find_opinions(
    parse: Parse, resolution: Resolution, statements: Sequence[Statement], model: AnyOpinionsModel
) -> tuple[list[Statement], list[Opinion]]:
    """The statements, each with its polarity, and the opinions in text order."""
    speech = Speech(parse, statements)
    judged = model.judge(find_passages(parse, resolution, speech))
    found = (
        _opinion(candidate, confidence)
        for candidate, chance in judged
        if (confidence := _confidence(candidate, chance)) >= _LEAST_CONFIDENCE
    )
    opinions = _without_repeats(found, parse)
    polarities = statement_polarities(parse, speech, opinions)
    return [replace(s, polarity=p) for s, p in zip(statements, polarities, strict=True)], opinions


def _confidence(candidate: Candidate, chance: float) -> float:
    holder, target, *_ = candidate.pair
    if not candidate.is_between_people:  # those labels give mentions, and not whom they mean
        chance *= holder.certainty * target.certainty
    if candidate.implied >= SURELY_IMPLIED and {holder.sort, target.sort} <= {"person", "name"}:
        chance = max(chance, _IMPLIED_CONFIDENCE)
    return round(float(chance), 2)


def _opinion(candidate: Candidate, confidence: float) -> Opinion:
    passage, (holder, target, link, *_) = candidate.passage, candidate.pair
    assert holder.chain is not None
    statement, reported_in = passage.speech.place(link, holder.chain)
    return Opinion(
        holder=_named_span(holder, passage),
        target=_named_span(target, passage),
        polarity=candidate.polarity,
        confidence=confidence,
        evidence=_evidence(passage, candidate.pair),
        holder_chain=holder.chain,
        target_chain=target.chain,
        target_label=target.label,
        statement=statement,
        reported_in=reported_in,
    )


def _named_span(party: Party, passage: Passage) -> Span:
    """In "Holm said that she backs it", the holder's is "Holm"."""
    same = [party, *(other for other in passage.targets if other.identity == party.identity)]
    return min(same, key=lambda mention: _FORMS.index(mention.form)).span


def _evidence(passage: Passage, pair: Pair) -> Span:
    """The smallest clause that holds the link; for a speaker outside it, the whole sentence."""
    parse = passage.parse
    verbs = (t for t in (pair.top, *parse.ancestors(pair.top)) if parse.tags[t].startswith("V"))
    verb = next(verbs, None) if pair.holder.head in passage.tokens else None
    return parse.span(passage.tokens if verb is None else parse.subtree(verb))


def _without_repeats(opinions: Iterable[Opinion], parse: Parse) -> list[Opinion]:
    """Keep the surest of those that say the same thing in one statement or one sentence.

    Of "the courage of Holm" and "Holm", only one is a target of the same holder.
    """
    kept = []
    seen: set[object] = set()
    for opinion in sorted(opinions, key=lambda opinion: -opinion.confidence):
        parties = opinion.holder_chain, opinion.target_chain, opinion.target_label
        tokens = parse.tokens(opinion.target)
        keys: set[object] = {(parties, parse.sentence_of[tokens.start])}
        keys.update((opinion.holder_chain, token) for token in tokens)
        if opinion.statement is not None:
            keys.add((parties, opinion.polarity, opinion.statement))
        if seen.isdisjoint(keys):
            kept.append(opinion)
            seen |= keys
    return sorted(
        kept, key=lambda opinion: (opinion.evidence.start, opinion.target, opinion.holder)
    )
