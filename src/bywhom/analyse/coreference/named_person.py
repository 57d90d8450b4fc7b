"""A named person in one article, and what each use of their name shows of them."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, field, replace

from bywhom.analyse.coreference.descriptions import titles_before
from bywhom.analyse.coreference.referents import Referent, noun_gender
from bywhom.analyse.mentions import pronoun_class
from bywhom.language import census
from bywhom.language.names import Gender, PersonName, bare, parse_name
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups

_YOUNGER = frozenset({"younger", "junior"})
_ELDER = frozenset({"elder", "older", "senior"})
_COURTESIES = frozenset({"doctor", "reverend", "professor"})


@dataclass(eq=False)
class Use:
    """One use of a name."""

    referent: Referent
    name: PersonName
    roles: frozenset[str]  # the heads of its descriptions
    gender: Gender | None  # from its title or description
    echo: Gender | None  # the pronoun that takes it up in its own clause: "Lind said she"
    generation: int  # 1 in "the younger Lind", -1 in "the elder Lind", else 0

    @property
    def form(self) -> PersonName:
        return replace(self.name, titles=()) if self.name.titles else self.name


@dataclass(eq=False)
class Person:
    forms: list[PersonName] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    certainty: dict[Referent, float] = field(default_factory=dict)
    roles: set[str] = field(default_factory=set)
    genders: Counter[Gender] = field(default_factory=Counter)
    first: int = 10**9  # the token where a full name, or the only name, first stands
    goes_by_surname: bool = False  # shown where no relative could be meant
    goes_by_first_name: bool = False  # in the writer's own words
    tentative: bool = False  # see `Chain.tentative`
    latest: int | None = None  # the token of the last use read so far

    def add(self, use: Use, certainty: float) -> None:
        if (form := use.form) not in self.forms:
            self.forms.append(form)
        self.uses.append(use)
        self.certainty[use.referent] = certainty
        self.roles |= use.roles
        if use.gender:
            self.genders[use.gender] += 1
        if use.name.is_full or not self.name.is_full:
            self.first = min(self.first, use.referent.head)

    @property
    def gender(self) -> Gender | None:
        """What the article's titles and nouns say."""
        return max(self.genders, key=self.genders.__getitem__, default=None)

    @property
    def name(self) -> PersonName:
        """The fullest form, since those are added first."""
        return self.forms[0]

    @property
    def male_share(self) -> float | None:
        """How likely "he" is. A given name counts here, so this must never be reported."""
        if self.gender:
            return float(self.gender == "he")
        word = next((word for word in self.name.words if len(word) > 1), "")
        is_given = census.given_name_frequency(word) > census.surname_frequency(word)
        return census.male_share(word) if self.name.is_full or is_given else None

    def lacks(self, roles: Set[str]) -> bool:
        """Whether there is an office among the roles, and the person has none of them."""
        return bool(roles - _COURTESIES) and self.roles.isdisjoint(roles)

    def cannot_be(self, gender: Gender | None) -> bool:
        if gender is None or (share := self.male_share) is None:
            return False
        return share < 0.03 if gender == "he" else share > 0.97

    def kin(self, *sides: str) -> bool:
        """Whether they were brought in as someone's relative."""
        groups = word_groups("kin")
        return any(not self.roles.isdisjoint(groups[side]) for side in sides or groups)


def read_use(parse: Parse, referent: Referent, roles: frozenset[str]) -> Use:
    tokens = referent.phrase.tokens
    name = parse_name(parse.wording(tokens))
    if titles := titles_before(parse, tokens):
        name = replace(name, titles=(*map(bare, titles), *name.titles))
    gender = name.gender or next(filter(None, map(noun_gender, sorted(roles))), None)
    before = set(parse.lower[max(tokens.start - 1 - len(name.titles), 0) : tokens.start])
    generation = bool(before & _YOUNGER) - bool(before & _ELDER)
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
