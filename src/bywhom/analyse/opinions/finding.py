"""From leads to opinions: who holds each, about what, and how sure we are."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bywhom.analyse.opinions.blind import hide_names
from bywhom.analyse.opinions.confidence import confidence
from bywhom.analyse.opinions.leads import Lead, find_leads
from bywhom.analyse.opinions.model import OpinionsModel
from bywhom.analyse.opinions.parties import Cast, Party
from bywhom.analyse.opinions.speech import Speech
from bywhom.analyse.opinions.stance import statement_polarities
from bywhom.analyse.units import Resolution
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups
from bywhom.records import Opinion, Span, Statement

_LEAST_CONFIDENCE = 0.3
_WEAK_RULES = frozenset({"mild", "misdeed", "deed", "tone", "demand"})
_OWNER_RULES = frozenset({"partisan", "blame", "demand", "defence", "trait"})


def find_opinions(
    parse: Parse, resolution: Resolution, statements: Sequence[Statement], model: OpinionsModel
) -> tuple[list[Statement], list[Opinion]]:
    """The statements, each with its polarity, and the opinions in text order."""
    text = hide_names(parse, (p.tokens for p in resolution.phrases if p.form == "name"))
    cast, speech = Cast(parse, text, resolution), Speech(parse, statements)
    leads = find_leads(text, cast.named_mentions(), speech, model)
    found = (opinion for lead in leads if (opinion := _opinion(lead, parse, cast, speech)))
    opinions = _without_repeats(found, parse)
    polarities = statement_polarities(text, speech, opinions)
    return [replace(s, polarity=p) for s, p in zip(statements, polarities, strict=True)], opinions


def _opinion(lead: Lead, parse: Parse, cast: Cast, speech: Speech) -> Opinion | None:
    holder = _holder(lead, cast, speech)
    # These rules point at a name inside a larger phrase: "Holm's fault", "a Holm supporter".
    target = cast.target(lead.target, is_exact=lead.rule in _OWNER_RULES)
    if holder is None or holder.chain is None or target is None:
        return None
    if _is_about_self(lead, holder, target, cast) or _is_mere_news(lead, target, parse, cast):
        return None
    sure = confidence(lead) * holder.certainty * target.certainty
    if sure < _LEAST_CONFIDENCE:
        return None
    statement, reported_in = speech.place(lead.trigger, holder.chain)
    return Opinion(
        holder=holder.span,
        target=target.span,
        polarity="positive" if lead.sign > 0 else "negative",
        confidence=round(sure, 2),
        evidence=_evidence(lead, parse),
        holder_chain=holder.chain,
        target_chain=target.chain,
        target_label=target.label,
        statement=statement,
        reported_in=reported_in,
    )


def _is_about_self(lead: Lead, holder: Party, target: Party, cast: Cast) -> bool:
    is_confession = lead.holder is None and cast.is_first_person(lead.target)  # "We were wrong"
    return is_confession or holder.chain in (target.chain, cast.chain_at(lead.target))


def _is_mere_news(lead: Lead, target: Party, parse: Parse, cast: Cast) -> bool:
    """As are "Gunmen attacked the village", "The market is weak" and "The brakes failed"."""
    nouns = word_groups("targets")
    if lead.holder is not None and parse.lemmas[lead.trigger] == "attack":
        return cast.is_place(target.chain) or parse.lemmas[lead.holder].lower() in nouns["armed"]
    if lead.rule == "partisan" and cast.is_place(target.chain):
        return True  # "a French ally" has a treaty, not a view
    is_answerable = cast.is_agent(target.chain) or parse.lemmas[lead.target] in nouns["work"]
    return lead.rule in _WEAK_RULES and not is_answerable


def _holder(lead: Lead, cast: Cast, speech: Speech) -> Party | None:
    if lead.holder is not None and not cast.is_first_person(lead.holder):
        return cast.holder(lead.holder)
    around = [speech.statements[index] for index in speech.around(lead.trigger)]
    if lead.holder is not None:  # "I" is whoever is quoted, even in "Lind knows I hate it"
        around = [said for said in around if said.kind in ("direct", "mixed")] or around
    return cast.speaker(around[0]) if around else None


def _evidence(lead: Lead, parse: Parse) -> Span:
    """The smallest clause that holds the holder, the target and the word that links them."""
    tokens = [token for token in (lead.holder, lead.target) if token is not None]
    for head in (lead.trigger, *parse.ancestors(lead.trigger)):
        clause = parse.subtree(head)
        if parse.tags[head].startswith("V") and all(token in clause for token in tokens):
            return parse.span(clause)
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
    return sorted(
        kept, key=lambda opinion: (opinion.evidence.start, opinion.target, opinion.holder)
    )
