"""Telling apart people who share a surname, by the habits of news writing.

A surname alone usually means whoever was introduced first and not as someone's relative. The
others go by first name, by title, or by "Jr.". The weights are set by judgement: no corpus that we
may learn from has enough families.
"""

import math
from collections.abc import Sequence

from bywhom.analyse.coreference.named_person import Person, Use
from bywhom.language.parse import Parse

STRANGER = -6.0  # the score of someone whom the article has not named in full


def score(parse: Parse, use: Use, person: Person) -> float:
    """The log odds, up to a constant, that a short name means this person."""
    at, name = use.referent.head, use.name
    is_surname = name.last == person.name.last
    latest = person.latest
    is_recent = latest is not None and parse.sentence_of[at] - parse.sentence_of[latest] <= 1
    is_early = at < person.first and parse.paragraph_of[at] > 0  # a headline is always early
    return (
        6.0 * use.generation * _generation(parse, person)
        + 2.5 * (not use.roles.isdisjoint(person.roles))
        + 1.5 * person.goes_by_surname
        + 1.0 * is_recent
        + 0.4 * math.log(len(person.uses) + 1)
        - 0.1 * math.log1p(person.first)
        - 1.5 * person.kin()
        - 1.5 * (is_surname and person.goes_by_first_name)
        - 1.5 * (person.name.suffix == "jr" and not name.suffix)
        - 2.0 * is_early
        - 2.0 * (not is_surname)  # "Paul" is sooner Ida Paul than Paul Holm
        - 4.0 * person.cannot_be(use.gender or use.echo)
    )


def _generation(parse: Parse, person: Person) -> int:
    """1 if the article shows that they are the younger of two, and -1 if the elder."""
    starts = (use.referent.phrase.tokens.start for use in person.uses[:2])
    words = {word for start in starts for word in parse.lower[max(start - 4, 0) : start]}
    suffix = person.name.suffix
    is_younger = suffix == "jr" or person.kin("younger") or "younger" in words
    is_elder = suffix == "sr" or person.kin("elder") or not words.isdisjoint(("elder", "older"))
    return is_younger - is_elder


def is_other_generation(use: Use, person: Person, suffixed: frozenset[str]) -> bool:
    """Whether the article keeps "Jr." or "Sr." for this person, and the plain name for another.

    `suffixed` are the surnames that it writes alone with a suffix: "Holm Jr.".
    """
    suffix = person.name.suffix
    if use.name.suffix or suffix not in ("jr", "sr"):
        return False
    if person.kin("younger" if suffix == "jr" else "elder"):
        return True
    comes_first = use.name.words == person.name.words and use.referent.head < person.first
    if use.name.is_full and comes_first:
        return True
    has_own_office = use.name.is_full and person.lacks(use.roles)
    return suffix == "jr" and (has_own_office or person.name.last in suffixed)


def means_someone_else(parse: Parse, uses: Sequence[Use], person: Person) -> bool:
    """A well-known person may go by surname throughout, while only a relative is named in full:
    "President Holm" and "his daughter, Vera Holm". `uses` are those of the surname alone."""
    return bool(_before_full_name(parse, uses, person)) and person.kin()


def may_mean_someone_else(parse: Parse, uses: Sequence[Use], person: Person) -> bool:
    """The surname is well under way, or has an office of its own, before the full name comes."""
    earlier = _before_full_name(parse, uses, person)
    roles = {role for use in earlier for role in use.roles}
    return person.lacks(roles) or (len(earlier) > 3 and roles.isdisjoint(person.roles))


def _before_full_name(parse: Parse, uses: Sequence[Use], person: Person) -> list[Use]:
    earlier = (use for use in uses if use.referent.head < person.first)
    return [use for use in earlier if use.roles or parse.paragraph_of[use.referent.head] > 0]
