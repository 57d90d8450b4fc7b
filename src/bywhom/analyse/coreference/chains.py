"""Turning groups of phrases into chains: what each is, what it is called, how it is described."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bywhom.analyse.coreference.aliases import country_named
from bywhom.analyse.coreference.descriptions import noun_description, tail_end
from bywhom.analyse.coreference.referents import Referent
from bywhom.analyse.coreference.sieves import Discourse
from bywhom.analyse.token_records import Resolution
from bywhom.language import wordnet
from bywhom.language.census import is_given_name
from bywhom.language.names import GENDERS, Gender, normal_case, parse_name
from bywhom.language.parse import Parse
from bywhom.records import Chain, Description

_SURE = 0.75  # a description or a pronoun is reported only from a phrase as certain as this
_SURE_OF_NOUN = 0.9  # and this, for a noun that only the model has tied to the name
_MEASURES = ("DATE", "TIME", "MONEY", "PERCENT", "QUANTITY")


@dataclass(frozen=True)
class Grouping:
    """For each referent, a number that its chain shares, and the chance that it belongs there."""

    groups: list[int]
    certainty: list[float]


def build_resolution(discourse: Discourse, grouping: Grouping) -> Resolution:
    members: dict[int, list[Referent]] = defaultdict(list)
    for referent, group in zip(discourse.referents, grouping.groups, strict=True):
        members[group].append(referent)
    numbers: dict[int, int] = {}
    phrases, chain_of, certainty = [], [], []
    for phrase, at in zip(discourse.phrases, discourse.referent_of, strict=True):
        group = grouping.groups[at]
        is_needed = len(members[group]) > 1 or phrase.tokens in discourse.given
        if is_needed or not _is_idle(discourse.parse, discourse.referents[at]):
            phrases.append(phrase)
            chain_of.append(numbers.setdefault(group, len(numbers)))
            certainty.append(grouping.certainty[at])
    chains = [_chain(discourse, members[group], grouping.certainty) for group in numbers]
    return Resolution(phrases, chain_of, certainty, chains)


def _is_idle(parse: Parse, referent: Referent) -> bool:
    """Not fit to be a source, a holder or a target: "last week", "a dozen"."""
    if referent.is_source or referent.is_name or referent.phrase.kind in ("person", "organisation"):
        return False
    if parse.entity_labels[referent.head] in _MEASURES:
        return True
    return referent.is_nominal and wordnet.semantic_class(referent.word) in ("time", "quantity")


def _chain(discourse: Discourse, members: Sequence[Referent], certainty: Sequence[float]) -> Chain:
    parse = discourse.parse
    pronoun = _pronoun(members, certainty)
    names = [member for member in members if member.is_named_person]
    if names:
        name = _fullest_name(parse, names)
        descriptions = _descriptions(discourse, members, certainty)
        person = discourse.cluster_of[names[0].index].person
        return Chain("person", name, name, descriptions, pronoun, bool(person and person.tentative))
    best = _best_wording(parse, members)
    is_person = best.phrase.kind == "person" or bool(pronoun and best.phrase.kind == "other")
    if is_person:
        return Chain("person", _label(parse, best), pronoun=pronoun)
    return Chain(best.phrase.kind, _label(parse, best))


def _fullest_name(parse: Parse, names: Sequence[Referent]) -> str:
    found = [name for name in names if not name.phrase.is_given] or names
    uses = Counter(_as_spoken(parse, name.phrase.tokens) for name in found)

    def fullness(wording: str) -> tuple[int, ...]:
        name = parse_name(wording)
        spelled_out = sum(len(word) > 1 for word in name.words)
        spelled_out += len(name.particles)
        shape = (name.is_full, bool(name.suffix), not wording.isupper(), spelled_out)
        # Of two spellings, the commoner is less likely to be a slip.
        return (*shape, len(name.words), not wording.isascii(), uses[wording], len(wording))

    return normal_case(max(_without_run_ons(uses), key=fullness))


def _without_run_ons(uses: Counter[str]) -> list[str]:
    """Leave out one "Ida Holm Bergen" among many "Ida Holm", unless she is also called "Bergen".

    Likewise one "Bergen Ida Holm", but not one "Ida Holm Lind" among many "Holm Lind".
    """
    forms = Counter(tuple(wording.lower().split()) for wording in uses.elements())
    endings = Counter(form[-1] for form in forms.elements())

    def runs_on(wording: str) -> bool:
        words = tuple(wording.lower().split())
        return not parse_name(wording).suffix and any(
            (forms[words[:size]] > endings[words[-1]] and len(words[size - 1]) > 2)
            or (forms[words[-size:]] > forms[words] and is_given_name(words[-size]))
            for size in range(2, len(words))
        )

    return [wording for wording in uses if not runs_on(wording)]


def _as_spoken(parse: Parse, tokens: range) -> str:
    """Turn "Lind, Maja" round, and write "Ray Holm, Jr." without its comma."""
    name = _without_echo(parse.wording(tokens))
    if name.endswith(("Jr", "Sr")) and parse.words[tokens.stop : tokens.stop + 1] == ["."]:
        name += "."
    first, comma, second = (part.strip() for part in name.partition(","))
    if not comma:
        return name
    return f"{first} {second}" if parse_name(name).suffix else f"{second} {first}"


def _without_echo(name: str) -> str:
    """A heading or a link's text runs into the name: "Ida Holm Holm", "Ida Holm Ida Holm"."""
    words = name.split()
    echoes = (at for at in range(2, len(words)) if len(words[at]) > 2 and words[at] in words[:at])
    return " ".join(words[: next(echoes, None)])


def _descriptions(
    discourse: Discourse, members: Sequence[Referent], certainty: Sequence[float]
) -> tuple[Description, ...]:
    """Titles, appositions and predicates, and the roles by which the text refers back."""
    parse = discourse.parse
    found: list[Description] = []
    for member in members:
        if certainty[member.index] >= _SURE:
            found += discourse.descriptions.get(member, ())
        if certainty[member.index] >= _SURE_OF_NOUN and _is_role_anaphor(discourse, member):
            found.append(noun_description(parse, member))
    distinct: dict[str, Description] = {}
    for description in sorted(
        filter(discourse.own_voice.gives, found), key=lambda description: description.span
    ):
        distinct.setdefault(description.span.of(parse.text).lower(), description)
    return tuple(distinct.values())


def _is_role_anaphor(discourse: Discourse, member: Referent) -> bool:
    """The "former teacher" of "Holm won. The former teacher campaigned on bus fares"."""
    if not (member.is_nominal and member.is_person) or member.quotation is not None:
        return False
    is_anchor = discourse.cluster_of[member.index].anchor is member
    return is_anchor and member.determiner == "the"


def _pronoun(members: Sequence[Referent], certainty: Sequence[float]) -> Gender | None:
    pronouns = [member for member in members if member.is_pronoun]
    if not pronouns:
        return None
    he, she = (sum(certainty[p.index] ** 2 for p in pronouns if p.word == g) for g in GENDERS)
    if abs(he - she) < _SURE**2:
        return None
    return "he" if he > she else "she"


def _best_wording(parse: Parse, members: Sequence[Referent]) -> Referent:
    """The longest name that is not an adjective; else the first nominal; else a pronoun."""
    if len(members) == 1:
        return members[0]
    is_country = any(member.is_name and country_named(member) for member in members)

    def rank(member: Referent) -> tuple[int, ...]:
        if not member.is_name:
            return (2 * member.is_nominal,)
        if parse.entity_labels[member.head] == "NORP" and not member.is_plural:
            return (1,)
        wording = parse.wording(member.phrase.tokens)
        is_capital = is_country and not country_named(member)
        is_shouted = wording.isupper() and len(wording) > 5
        return (3, not is_capital, not is_shouted, len(member.phrase.tokens))

    return max(members, key=rank)


def _label(parse: Parse, referent: Referent) -> str:
    tokens, head = referent.phrase.tokens, referent.head
    if referent.is_nominal and parse.lower[head + 1 : head + 2] in (["of"], ["for"]):
        tokens = range(tokens.start, max(tail_end(parse, head), tokens.stop))
    return parse.wording(tokens)
