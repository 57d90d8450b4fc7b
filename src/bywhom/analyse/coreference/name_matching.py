"""Which of an article's person names are one person.

Full names settle this by themselves. Short ones are then read in order, and each goes to the
likeliest person that it fits.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, islice

from rapidfuzz.distance import Levenshtein

from bywhom.analyse.coreference import shared_surnames
from bywhom.analyse.coreference.named_person import Person, Use, read_use
from bywhom.analyse.coreference.referents import Referent
from bywhom.language import census
from bywhom.language.names import PersonName, compatible, formal_names, reigns
from bywhom.language.parse import Parse

_MOST_RIVALS = 12  # people looked at under one key, so that a long list of names takes linear time


def find_people(
    parse: Parse, referents: Sequence[Referent], roles: Mapping[Referent, frozenset[str]]
) -> list[Person]:
    """`roles` has the heads of each name's descriptions."""
    names = (referent for referent in referents if referent.is_named_person)
    uses = [read_use(parse, name, roles.get(name, frozenset())) for name in names]
    uses = [use for use in uses if use.name.words]
    short = [use for use in uses if not use.name.is_full]
    register = _Register(parse, frozenset(use.name.last for use in short if use.name.suffix))
    for use in sorted((use for use in uses if use.name.is_full), key=_fullest_first):
        register.settle(use)
    register.add_unnamed(short)
    for use in uses:
        if use not in register.owner:
            register.choose(use)
        register.owner[use].latest = use.referent.head
    return sorted(dict.fromkeys(register.owner.values()), key=lambda person: person.first)


def _fullest_first(use: Use) -> tuple[int, ...]:
    words = use.name.words
    return use.name.suffix is None, -len(words), -len(words[0])


def _keys(name: PersonName) -> list[str]:
    """Its words, and their openings, under which a clipped or misspelt form is found."""
    words = [*name.words, *sorted(formal_names(name.words[0])), *filter(None, [name.nickname])]
    return words + [word[:2] for word in words]


def _is_near_spelling(a: str, b: str) -> bool:
    """Equal, or a slip of one letter in a long name."""
    if a == b or max(len(a), len(b)) < 6 or a[0] != b[0]:
        return a == b
    if a.startswith(b) or b.startswith(a):  # Ivanov and Ivanova are two people
        return False
    frequencies = (census.surname_frequency, census.given_name_frequency)
    both_exist = any(frequency(a) and frequency(b) for frequency in frequencies)
    return not both_exist and Levenshtein.distance(a, b, score_cutoff=1) <= 1


def _fits(use: Use, person: Person) -> bool:
    name = use.name
    if name.gender and person.gender not in (None, name.gender):
        return False
    if name.suffix and any(form.suffix not in (None, name.suffix) for form in person.forms):
        return False
    forms = [form for form in person.forms if form.is_full] or person.forms
    fitting = (compatible(name, form, _is_near_spelling) for form in forms)
    if name.is_full:
        return all(fitting)
    # "Mrs. Holm" is not Walter Holm. But "Mr. Lin" may be Lin Wenhai, whatever the census says.
    is_first = name.last == person.name.words[0]
    if reigns(name.titles) and person.name.is_full and not reigns(person.roles):
        return False  # Queen Astrid is not Astrid Holm
    return any(fitting) and (is_first or not person.cannot_be(name.gender))


class _Register:
    """The people found so far."""

    def __init__(self, parse: Parse, suffixed: frozenset[str]) -> None:
        self.parse, self.suffixed = parse, suffixed
        self.owner: dict[Use, Person] = {}
        self.index: dict[str, dict[Person, None]] = defaultdict(dict)

    def _add(self, use: Use, person: Person, certainty: float = 1.0) -> None:
        person.add(use, certainty)
        self.owner[use] = person
        for key in _keys(use.name):
            self.index[key][person] = None

    def _fitting(self, use: Use) -> list[Person]:
        latest = (islice(reversed(self.index[key]), _MOST_RIVALS) for key in _keys(use.name))
        near = dict.fromkeys(chain.from_iterable(latest))
        return sorted((p for p in near if _fits(use, p)), key=lambda person: person.first)

    def settle(self, use: Use) -> None:
        """Place a full name, unless it fits several people."""
        fitting = self._fitting(use)
        if exact := [p for p in fitting if use.form in p.forms]:
            fitting = exact
        elif not {"jr", "sr"} <= {person.name.suffix for person in fitting}:
            fitting = [p for p in fitting if not self._is_other_generation(use, p)]
        if len(fitting) <= 1:
            self._add(use, fitting[0] if fitting else Person())

    def _is_other_generation(self, use: Use, person: Person) -> bool:
        return shared_surnames.is_other_generation(use, person, self.suffixed)

    def add_unnamed(self, short: Sequence[Use]) -> None:
        """Make room for a person whose surname only their relatives have in full."""
        by_surname: dict[str, list[Use]] = defaultdict(list)
        for use in short:
            if not (use.name.suffix or use.generation):
                by_surname[use.name.last].append(use)
        for surname, uses in by_surname.items():
            named = [person for person in self.index[surname] if person.name.last == surname]
            possible = [
                person
                for person in named
                if not self._is_other_generation(uses[0], person)
                and not shared_surnames.means_someone_else(self.parse, uses, person)
            ]
            may_be_other = (
                shared_surnames.may_mean_someone_else(self.parse, uses, p) for p in possible
            )
            if named and all(may_be_other):
                unnamed = Person([uses[0].form], first=uses[0].referent.head)
                unnamed.tentative = bool(possible)
                unnamed.roles.update(*(u.roles for u in uses if u.referent.head < named[0].first))
                self.index[surname][unnamed] = None

    def choose(self, use: Use) -> None:
        """Give a short or ambiguous name to the likeliest person that it fits."""
        fitting = self._fitting(use)
        if use.name.suffix and not use.name.is_full:  # "Holm Jr." is not the Holm of the rest
            fitting = [p for p in fitting if any(form.suffix for form in p.forms)] or [
                p for p in fitting if use.name.suffix == "sr" and not p.goes_by_surname
            ]
        odds = {
            person: math.exp(shared_surnames.score(self.parse, use, person)) for person in fitting
        }
        odds[Person()] = math.exp(shared_surnames.STRANGER)
        best = max(odds, key=odds.__getitem__)
        self._add(use, best, odds[best] / sum(odds.values()))
        if use.name.last == best.name.last:
            rivals = (person for person in fitting if person is not best)
            best.goes_by_surname |= all(use.referent.head < rival.first for rival in rivals)
        elif use.referent.quotation is None:
            best.goes_by_first_name = True
