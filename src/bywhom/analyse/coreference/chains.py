"""Turning groups of seeds into chains: what each is, what it is called, and how it is described."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bywhom.analyse.coreference.descriptions import noun_description, tail_end
from bywhom.analyse.coreference.people import Person, Use
from bywhom.analyse.coreference.ranking import Grouping
from bywhom.analyse.coreference.referents import Referent
from bywhom.analyse.coreference.seeds import Discourse, Seed
from bywhom.analyse.units import Resolution
from bywhom.language import wordnet
from bywhom.language.names import Gender, normal_case
from bywhom.language.parse import Parse
from bywhom.records import Chain, Description

_SURE = 0.75  # a description or a pronoun is reported only from a phrase as certain as this


def build_resolution(discourse: Discourse, grouping: Grouping) -> Resolution:
    groups: dict[int, list[Seed]] = defaultdict(list)
    for seed, group in zip(discourse.seeds, grouping.groups, strict=True):
        groups[group].append(seed)
    certainty = {
        member: grouping.certainty[seed.index] * _name_certainty(seed, member)
        for seed in discourse.seeds
        for member in seed.members
    }
    numbers: dict[int, int] = {}
    phrases, chain_of, certainties = [], [], []
    for phrase, at in zip(discourse.phrases, discourse.referent_of, strict=True):
        referent, seed = discourse.referents[at], discourse.seed_of[at]
        group = grouping.groups[seed.index]
        is_alone = len(groups[group]) == len(seed.members) == 1
        if phrase.tokens in discourse.given or not (
            is_alone and _is_idle(discourse.parse, referent)
        ):
            phrases.append(phrase)
            chain_of.append(numbers.setdefault(group, len(numbers)))
            certainties.append(certainty[referent])
    chains = [_chain(discourse, groups[group], certainty) for group in numbers]
    return Resolution(phrases, chain_of, certainties, chains)


def _name_certainty(seed: Seed, member: Referent) -> float:
    """A surname may fit two people, and an "I" is no surer than the surname that it is tied to."""
    if seed.person is None:
        return 1.0
    named = member.speaker if member.is_pronoun and member.speaker else member
    return seed.person.certainty.get(named, 1.0)


def _is_idle(parse: Parse, referent: Referent) -> bool:
    """Mentioned once, and not fit to be a source, a holder or a target: "last week", "it rained"."""
    if referent.is_source or referent.is_name or referent.phrase.kind in ("person", "organisation"):
        return False
    if parse.entity_labels[referent.head] in ("DATE", "TIME", "MONEY", "PERCENT", "QUANTITY"):
        return True
    return referent.is_nominal and wordnet.semantic_class(referent.word) in ("time", "quantity")


def _chain(discourse: Discourse, seeds: Sequence[Seed], certainty: dict[Referent, float]) -> Chain:
    parse = discourse.parse
    members = sorted((m for seed in seeds for m in seed.members), key=lambda m: m.index)
    sure = [member for member in members if certainty[member] >= _SURE]
    person = next((seed.person for seed in seeds if seed.person), None)
    if person:
        name = _fullest_name(parse, person)
        descriptions = _descriptions(discourse, sure)
        return Chain("person", name, name, descriptions, _pronoun(members, certainty))
    best = _best_wording(parse, members)
    kind = best.phrase.kind
    pronoun = _pronoun(members, certainty)
    if pronoun and kind == "other":
        kind = "person"
    return Chain(kind, _label(parse, best), pronoun=pronoun if kind == "person" else None)


def _fullest_name(parse: Parse, person: Person) -> str:
    wordings = Counter(parse.wording(use.referent.phrase.tokens) for use in person.uses)

    def fullness(use: Use) -> tuple[int, ...]:
        name, wording = use.name, parse.wording(use.referent.phrase.tokens)
        spelled = sum(len(word) > 1 for word in name.words)
        is_plain = not wording.isupper()
        return (
            name.is_full,
            bool(name.suffix),
            is_plain,
            spelled,
            len(name.words),
            wordings[wording],
            len(wording),
            not wording.isascii(),
        )

    return normal_case(parse.wording(max(person.uses, key=fullness).referent.phrase.tokens))


def _descriptions(discourse: Discourse, sure: Sequence[Referent]) -> tuple[Description, ...]:
    """Titles, appositions and predicates, and then the roles by which the text refers back."""
    parse = discourse.parse
    found = [d for member in sure for d in discourse.descriptions.get(member, ())]
    for member in sure:
        is_anaphor = member.is_nominal and discourse.seed_of[member.index].anchor is member
        if is_anaphor and member.is_person and member.quotation is None:
            found.append(noun_description(parse, member))
    distinct: dict[str, Description] = {}
    for description in found:
        distinct.setdefault(description.span.of(parse.text).lower(), description)
    return tuple(sorted(distinct.values(), key=lambda description: description.span))


def _pronoun(members: Sequence[Referent], certainty: dict[Referent, float]) -> Gender | None:
    genders: tuple[Gender, ...] = ("he", "she")
    weights = {
        gender: sum(certainty[m] ** 2 for m in members if m.is_pronoun and m.word == gender)
        for gender in genders
    }
    best = max(genders, key=weights.__getitem__)
    lead = 2 * weights[best] - sum(weights.values())
    return best if lead >= _SURE**2 else None


def _best_wording(parse: Parse, members: Sequence[Referent]) -> Referent:
    """The longest name that is not an adjective; else the first nominal; else a pronoun."""

    def rank(member: Referent) -> tuple[int, ...]:
        if not member.is_name:
            return (2 * member.is_nominal,)
        is_adjective = parse.entity_labels[member.head] == "NORP" and not member.is_plural
        wording = parse.wording(member.phrase.tokens)
        is_shouted = wording.isupper() and len(wording) > 5
        return (1 if is_adjective else 3, not is_shouted, len(member.phrase.tokens))

    return max(members, key=rank)


def _label(parse: Parse, referent: Referent) -> str:
    tokens = referent.phrase.tokens
    head = referent.head
    if referent.is_nominal and parse.lower[head + 1 : head + 2] in (["of"], ["for"]):
        tokens = range(tokens.start, max(tail_end(parse, head), tokens.stop))
    return parse.wording(tokens)
