"""Which of an article's person names are one person.

Full names settle this by themselves. A surname alone may fit several relatives, and then the
article's habits decide: whom it introduced first, whom it calls by first name, what title it uses.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from rapidfuzz.distance import Levenshtein

from bywhom.analyse.coreference.descriptions import titles_before
from bywhom.analyse.coreference.referents import Referent, noun_gender
from bywhom.analyse.mentions import pronoun_class
from bywhom.language import census
from bywhom.language.names import (
    Gender,
    PersonName,
    bare,
    compatible,
    formal_names,
    parse_name,
)
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups

_YOUNGER = frozenset({"younger", "junior"})
_ELDER = frozenset({"elder", "older", "senior"})
_KEY = 2  # letters by which a word is looked up
_MOST_RIVALS = 30  # people weighed for one short name
_STRANGER = -6.0  # the score of someone whom the article has not named in full


@dataclass(eq=False)
class Use:
    """One use of a name."""

    referent: Referent
    name: PersonName
    roles: frozenset[str]  # the heads of its descriptions
    gender: Gender | None  # from its title or description
    echo: Gender | None  # the pronoun that takes it up in its own clause: "Lind said she"
    generation: str | None  # "younger" or "elder"


@dataclass(eq=False)
class Person:
    forms: list[PersonName] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    certainty: dict[Referent, float] = field(default_factory=dict)
    roles: set[str] = field(default_factory=set)
    genders: Counter[Gender] = field(default_factory=Counter)
    first: int = 10**9  # the token where a full name, or the only name, first stands
    by_surname: int = 0
    by_first_name: int = 0
    latest: int = -1

    def add(self, use: Use, certainty: float) -> None:
        if (form := replace(use.name, titles=())) not in self.forms:
            self.forms.append(form)
        self.uses.append(use)
        self.certainty[use.referent] = certainty
        self.roles |= use.roles
        if use.gender:
            self.genders[use.gender] += 1
        if use.name.is_full or not self.forms[0].is_full:
            self.first = min(self.first, use.referent.head)

    @property
    def gender(self) -> Gender | None:
        """What the article's titles and nouns say."""
        return max(self.genders, key=self.genders.__getitem__, default=None)

    @property
    def male_share(self) -> float | None:
        """How likely "he" is. A given name counts here, so this must never be reported."""
        if self.gender:
            return float(self.gender == "he")
        name = self.forms[0]
        if name.is_full or census.given_name_frequency(name.last) > census.surname_frequency(
            name.last
        ):
            return census.male_share(next((w for w in name.words if len(w) > 1), ""))
        return None

    def kin(self, *sides: str) -> bool:
        """Whether they were brought in as someone's relative."""
        groups = word_groups("kin")
        return any(not self.roles.isdisjoint(groups[side]) for side in sides or groups)


def find_people(
    parse: Parse, referents: Sequence[Referent], roles: Mapping[Referent, frozenset[str]]
) -> list[Person]:
    """`roles` has the heads of each name's descriptions."""
    uses = [
        use
        for referent in referents
        if referent.is_name and referent.is_person
        if (use := _use(parse, referent, roles.get(referent, frozenset()))).name.words
    ]
    register = _Register(parse, uses)
    full = [use for use in uses if use.name.is_full]
    unsettled = [use for use in sorted(full, key=_fullest_first) if not register.settle(use)]
    register.add_unnamed_elders([use for use in uses if not use.name.is_full])
    waiting = set(unsettled)
    for use in uses:
        if use in waiting or not use.name.is_full:
            register.choose(use)
        else:
            register.owner[use].latest = use.referent.head
    return sorted((p for p in register.people if p.uses), key=lambda person: person.first)


def _fullest_first(use: Use) -> tuple[int, ...]:
    words = use.name.words
    return use.name.suffix is None, -len(words), -len(words[0])


def _use(parse: Parse, referent: Referent, roles: frozenset[str]) -> Use:
    tokens = referent.phrase.tokens
    name = parse_name(parse.wording(tokens))
    name = replace(name, titles=(*map(bare, titles_before(parse, tokens)), *name.titles))
    gender = name.gender or next(filter(None, map(noun_gender, sorted(roles))), None)
    before = set(parse.lower[max(tokens.start - 1 - len(name.titles), 0) : tokens.start])
    generation = "younger" if before & _YOUNGER else "elder" if before & _ELDER else None
    return Use(referent, name, roles, gender, _echo(parse, referent), generation)


def _echo(parse: Parse, referent: Referent) -> Gender | None:
    if parse.deps[referent.top] != "nsubj":
        return None
    for token in range(referent.head + 2, min(referent.head + 5, len(parse))):
        if parse.pos[token - 1] in ("PROPN", "PUNCT"):
            break
        word = pronoun_class(parse.words[token])
        if word in ("he", "she") and parse.deps[token] in ("nsubj", "nsubjpass", "poss"):
            return "he" if word == "he" else "she"
    return None


def _is_near_spelling(a: str, b: str) -> bool:
    """Equal, or a slip of one letter in a long name."""
    if a == b or min(len(a), len(b)) < 6 or a[0] != b[0]:
        return a == b
    is_ending = a.startswith(b) or b.startswith(a)  # Ivanov and Ivanova are two people
    return (
        not is_ending
        and Levenshtein.distance(a, b, score_cutoff=1) <= 1
        and not (census.surname_frequency(a) and census.surname_frequency(b))
        and not (census.given_name_frequency(a) and census.given_name_frequency(b))
    )


def _contradicts(gender: Gender | None, male_share: float | None) -> bool:
    if gender is None or male_share is None:
        return False
    return male_share < 0.03 if gender == "he" else male_share > 0.97


class _Register:
    """The people found so far, indexed by the openings of their names' words."""

    def __init__(self, parse: Parse, uses: Sequence[Use]) -> None:
        self.parse = parse
        self.people: list[Person] = []
        self.owner: dict[Use, Person] = {}
        self.index: dict[str, dict[Person, None]] = defaultdict(dict)
        self.short_suffixed = {u.name.last for u in uses if u.name.suffix and not u.name.is_full}

    def _keys(self, name: PersonName) -> list[str]:
        words = [*name.words, name.nickname or "", *sorted(formal_names(name.words[0]))]
        return [word[:_KEY] for word in words if len(word) > 1] or [name.last]

    def _add(self, person: Person | None, use: Use, certainty: float = 1.0) -> None:
        if person is None:
            self.people.append(person := Person())
        person.add(use, certainty)
        self.owner[use] = person
        for key in self._keys(use.name):
            self.index[key][person] = None

    def _fitting(self, use: Use) -> list[Person]:
        """Those whose every full form can be this name."""
        near: dict[Person, None] = {}
        for key in self._keys(use.name):
            near.update(dict.fromkeys(islice(reversed(self.index[key]), _MOST_RIVALS)))
        return sorted((p for p in near if self._fits(use, p)), key=lambda person: person.first)

    def _fits(self, use: Use, person: Person) -> bool:
        if use.name.gender and person.gender and use.name.gender != person.gender:
            return False
        if use.name.suffix and any(
            form.suffix not in (None, use.name.suffix) for form in person.forms
        ):
            return False
        forms = [form for form in person.forms if form.is_full] or person.forms
        if use.name.is_full:
            return all(compatible(use.name, form, _is_near_spelling) for form in forms)
        if (
            _contradicts(use.name.gender, person.male_share)
            and not use.name.last == person.forms[0].words[0]
        ):
            return False  # "Mrs. Ashgrove" is not Walter Ashgrove
        return any(compatible(use.name, form, _is_near_spelling) for form in forms)

    def settle(self, use: Use) -> bool:
        """Place a full name, unless it fits several people."""
        fitting = self._fitting(use)
        exact = [p for p in fitting if replace(use.name, titles=()) in p.forms]
        fitting = exact or [p for p in fitting if not self._is_junior_of(use, p, fitting)]
        if len(fitting) > 1:
            return False
        self._add(fitting[0] if fitting else None, use)
        return True

    def _is_junior_of(self, use: Use, person: Person, fitting: Sequence[Person]) -> bool:
        """The article keeps "Jr." for the son, so the plain name is the father's."""
        if use.name.suffix or person.forms[0].suffix != "jr":
            return False
        if any(other.forms[0].suffix == "sr" for other in fitting):
            return False
        is_marked = person.forms[0].last in self.short_suffixed or person.kin("younger")
        return is_marked or (
            use.name.is_full
            and use.referent.head < person.first
            and use.name.words == person.forms[0].words
        )

    def add_unnamed_elders(self, shorts: Sequence[Use]) -> None:
        """A well-known person may go by surname throughout, while a relative is named in full:
        "President Holm" and "his daughter, Vera Holm"."""
        by_surname: dict[str, list[Use]] = defaultdict(list)
        for use in shorts:
            if not (use.name.suffix or use.generation):
                by_surname[use.name.last].append(use)
        for surname, uses in by_surname.items():
            named = [p for p in self.index[surname[:_KEY]] if p.forms[0].last == surname]
            if named and all(self._is_someone_else(person, uses) for person in named):
                self.people.append(elder := Person([replace(uses[0].name, titles=())]))
                elder.first = uses[0].referent.head
                elder.roles.update(*(u.roles for u in uses if u.referent.head < named[0].first))
                self.index[surname[:_KEY]][elder] = None

    def _is_someone_else(self, person: Person, uses: Sequence[Use]) -> bool:
        if self._is_junior_of(uses[0], person, ()):
            return True
        # "Mr." and "Mrs." are dealt with one use at a time.
        genders = [use.echo for use in uses if use.echo and not use.gender]
        if (
            2 * sum(_contradicts(gender, person.male_share) for gender in genders)
            > len(genders) + 1
        ):
            return True
        earlier = [use for use in uses if use.referent.head < person.first]
        earlier = [
            use for use in earlier if self.parse.paragraph_of[use.referent.head] or use.roles
        ]
        roles = frozenset().union(*(use.roles for use in earlier))
        has_other_role = bool(roles and person.roles) and roles.isdisjoint(person.roles)
        has_other_gender = any(_contradicts(u.gender or u.echo, person.male_share) for u in earlier)
        return bool(earlier) and (
            person.kin() or has_other_gender or (has_other_role and len(earlier) > 2)
        )

    def choose(self, use: Use) -> None:
        """Give a short or ambiguous name to the likeliest person that it fits."""
        fitting = self._fitting(use)
        if use.name.suffix and not use.name.is_full:
            suffixed = [p for p in fitting if any(form.suffix for form in p.forms)]
            fitting = suffixed or [
                p for p in fitting if not p.by_surname and use.name.suffix == "sr"
            ]
        if not fitting:
            self._add(None, use)
            return
        odds = [math.exp(self._score(use, person)) for person in fitting]
        best = fitting[odds.index(max(odds))]
        stranger = math.exp(_STRANGER)
        if max(odds) < stranger:
            self._add(None, use)
            return
        self._add(best, use, max(odds) / (sum(odds) + stranger))
        best.latest = use.referent.head
        if use.name.last == best.forms[0].last:
            best.by_surname += len(fitting) == 1 or use.referent.head < min(
                p.first for p in fitting if p is not best
            )
        elif use.referent.quotation is None:
            best.by_first_name += 1

    def _score(self, use: Use, person: Person) -> float:
        """Log odds, up to a constant."""
        at, name, own = use.referent.head, use.name, person.forms[0]
        sentences = self.parse.sentence_of
        score = 0.0
        if name.last != own.last and name.last not in own.words[1:]:
            is_family_first = name.last == own.words[0] and not census.given_name_frequency(
                name.last
            )
            score -= 0.5 if is_family_first else 3.0 if name.titles else 2.0
            score -= name.last != own.words[0]  # only a nickname
        elif name.last != own.last:
            score -= 1.0
        if at < person.first:
            score -= 2.0 if self.parse.paragraph_of[at] else 0.0
        score += 1.5 * (person.by_surname > 0) + 0.4 * math.log(len(person.uses) + 1)
        score -= 1.5 * person.kin() + 1.5 * (person.by_first_name > 0 and name.last == own.last)
        score -= 1.5 * (own.suffix == "jr" and not name.suffix)
        score += 1.0 * (0 <= person.latest and sentences[at] - sentences[person.latest] <= 1)
        score += 2.5 * (not use.roles.isdisjoint(person.roles))
        score -= 4.0 * _contradicts(use.gender or use.echo, person.male_share)
        score -= 0.1 * math.log1p(person.first)
        return score + 6.0 * self._generation_fit(use, person)

    def _generation_fit(self, use: Use, person: Person) -> int:
        """For "the younger Lind": 1 if the person is shown to be the younger, -1 if the elder."""
        if not use.generation:
            return 0
        suffix = person.forms[0].suffix
        words = {
            word
            for own in person.uses[:2]
            for word in self.parse.lower[
                max(own.referent.phrase.tokens.start - 4, 0) : own.referent.head
            ]
        }
        is_younger = suffix == "jr" or person.kin("younger") or "younger" in words
        is_elder = suffix == "sr" or person.kin("elder") or not words.isdisjoint(("elder", "older"))
        return (is_younger - is_elder) * (1 if use.generation == "younger" else -1)
