"""From leads to opinions: who holds each, about what, and how sure we are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bywhom.analyse.opinions.blind import hide_names
from bywhom.analyse.opinions.leads import Lead, find_leads
from bywhom.analyse.opinions.model import OpinionsModel
from bywhom.analyse.opinions.parties import Cast, Party
from bywhom.analyse.opinions.speech import Speech
from bywhom.analyse.opinions.stance import statement_polarity
from bywhom.analyse.units import Resolution
from bywhom.language.parse import Parse
from bywhom.records import Opinion, Span, Statement


def find_opinions(
    parse: Parse, resolution: Resolution, statements: Sequence[Statement], model: OpinionsModel
) -> tuple[list[Statement], list[Opinion]]:
    """The statements, each with its polarity, and the opinions in text order."""
    text = hide_names(parse, (p.tokens for p in resolution.phrases if p.form == "name"))
    cast, speech = Cast(parse, resolution), Speech(parse, statements)
    leads = find_leads(text, cast.named_mentions(), speech, model)
    found = (opinion for lead in leads if (opinion := _opinion(lead, parse, cast, speech)))
    opinions = _without_repeats(found, parse)
    expressed = defaultdict(list)
    for opinion in opinions:
        expressed[opinion.statement].append(opinion)
    return [
        replace(
            s, polarity=statement_polarity(text, speech.cues[i], speech.contents[i], expressed[i])
        )
        for i, s in enumerate(statements)
    ], opinions


def _opinion(lead: Lead, parse: Parse, cast: Cast, speech: Speech) -> Opinion | None:
    holder, target = _holder(lead, cast, speech), cast.target(lead.target)
    if holder is None or target is None or holder.chain is None or holder.chain == target.chain:
        return None
    statement, reported_in = speech.place(lead.trigger, holder.chain)
    return Opinion(
        holder=holder.span,
        target=target.span,
        polarity="positive" if lead.sign > 0 else "negative",
        confidence=lead.probability,
        evidence=_evidence(lead, parse),
        holder_chain=holder.chain,
        target_chain=target.chain,
        target_label=target.label,
        statement=statement,
        reported_in=reported_in,
    )


def _holder(lead: Lead, cast: Cast, speech: Speech) -> Party | None:
    if lead.holder is not None and not cast.is_first_person(lead.holder):
        return cast.holder(lead.holder)
    around = speech.around(lead.trigger)
    return cast.speaker(speech.statements[around[0]]) if around else None


def _evidence(lead: Lead, parse: Parse) -> Span:
    return parse.span(parse.sentences[parse.sentence_of[lead.trigger]])


def _without_repeats(opinions: Iterable[Opinion], parse: Parse) -> list[Opinion]:
    """Keep the surest of those that say the same thing in one statement or one sentence."""
    kept = []
    seen: set[object] = set()
    for opinion in sorted(opinions, key=lambda opinion: -opinion.confidence):
        parties = opinion.holder_chain, opinion.target_chain, opinion.target_label
        keys: set[object] = {(parties, parse.sentence_of[parse.tokens(opinion.target).start])}
        if opinion.statement is not None:
            keys.add((parties, opinion.polarity, opinion.statement))
        if seen.isdisjoint(keys):
            kept.append(opinion)
        seen |= keys
    return sorted(kept, key=lambda opinion: (opinion.evidence, opinion.target, opinion.holder))
