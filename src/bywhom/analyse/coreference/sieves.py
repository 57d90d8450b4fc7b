"""The sieves: rules that join what the wording settles, and that no model needs to weigh.

They give clusters: one person's names, one organisation's names, a phrase and its apposition, a
source and the "I" in its quotation. The model then decides which clusters make one chain.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scipy.cluster.hierarchy import DisjointSet

from bywhom.analyse.coreference.aliases import find_aliases
from bywhom.analyse.coreference.appositions import find_appositions
from bywhom.analyse.coreference.descriptions import noun_description, title_description
from bywhom.analyse.coreference.name_matching import find_people
from bywhom.analyse.coreference.named_person import Person
from bywhom.analyse.coreference.own_voice import OwnVoice
from bywhom.analyse.coreference.referents import Referent, find_referents, referent_at
from bywhom.analyse.mentions.noun_phrases import find_phrases, relative_antecedent
from bywhom.analyse.token_records import Attribution, Phrase
from bywhom.language.names import Gender
from bywhom.language.parse import Parse
from bywhom.records import Description


@dataclass(eq=False)
class Cluster:
    index: int
    members: list[Referent]  # in text order
    anchor: Referent  # the member through which it may join another cluster
    person: Person | None
    roles: frozenset[str]  # the nouns that describe it
    gender: Gender | None  # as the text has it
    male_share: float | None  # how likely "he" is, going by the given name if need be

    def certainty(self, member: Referent) -> float:
        """A surname may fit two people, and an "I" is no surer than the surname it is tied to."""
        if self.person is None:
            return 1.0
        name = member.speaker if member.word == "i" and member.speaker else member
        return self.person.certainty.get(name, 1.0)


@dataclass(frozen=True, eq=False)
class Discourse:
    """All that is known of an article's phrases before any model has run."""

    parse: Parse
    phrases: Sequence[Phrase]
    given: frozenset[range]
    referent_of: list[int]  # for each phrase
    referents: list[Referent]
    descriptions: dict[Referent, list[Description]]
    clusters: list[Cluster]
    cluster_of: list[Cluster]  # for each referent
    own_voice: OwnVoice


def read_discourse(
    parse: Parse, attributions: Sequence[Attribution], given: Sequence[range] = ()
) -> Discourse:
    phrases = find_phrases(parse, given)
    referents, referent_of = find_referents(parse, phrases, attributions)
    appositions = find_appositions(parse, referents)
    descriptions = _descriptions(parse, referents, appositions)
    roles = {r: frozenset(d.head for d in found) for r, found in descriptions.items()}
    people = find_people(parse, referents, roles)

    sets = _Sets(referents, people)
    for same in (
        *find_aliases(parse, referents),
        *appositions,
        *_relative_pronouns(parse, referents),
    ):
        sets.join(same)
    for same in _speakers(referents):
        sets.join(same)
    clusters = [
        _cluster(index, members, sets.person_of(members[0]), roles)
        for index, members in enumerate(sets.members())
    ]
    owner = {member: cluster for cluster in clusters for member in cluster.members}
    cluster_of = [owner[referent] for referent in referents]
    return Discourse(
        parse,
        phrases,
        frozenset(given),
        referent_of,
        referents,
        descriptions,
        clusters,
        cluster_of,
        OwnVoice(parse, attributions),
    )


def _descriptions(
    parse: Parse, referents: Sequence[Referent], appositions: Sequence[tuple[Referent, Referent]]
) -> dict[Referent, list[Description]]:
    found: dict[Referent, list[Description]] = defaultdict(list)
    for thing, nominal in appositions:
        found[thing].append(noun_description(parse, nominal, thing.phrase.tokens))
    for name in referents:
        if name.is_named_person:
            title = title_description(parse, name.phrase.tokens)
            if title and not any(title.span.overlaps(other.span) for other in found[name]):
                found[name].insert(0, title)
    return dict(found)


def _relative_pronouns(parse: Parse, referents: Sequence[Referent]) -> Iterator[list[Referent]]:
    at = referent_at(referents)
    for referent in referents:
        noun = relative_antecedent(parse, referent.head) if referent.is_pronoun else None
        if noun is not None and noun in at:
            yield [at[noun], referent]


def _speakers(referents: Sequence[Referent]) -> Iterator[list[Referent]]:
    """Within one voice "I" keeps its meaning, and so do "we" and "you"."""
    voices: dict[tuple[int | None, str], list[Referent]] = defaultdict(list)
    for referent in referents:
        if referent.is_pronoun and referent.word in ("i", "we", "you"):
            voices[referent.quotation, referent.word].append(referent)
    for (_, word), same in voices.items():
        speaker = same[0].speaker
        is_speaker = (
            word == "i" and speaker and not speaker.is_plural and speaker.phrase.personhood > 0.2
        )
        yield [speaker, *same] if speaker and is_speaker else same


class _Sets:
    """Disjoint sets of referents, of which no set ever holds two people."""

    def __init__(self, referents: Sequence[Referent], people: Sequence[Person]) -> None:
        self._referents = referents
        self._sets = DisjointSet(range(len(referents)))
        self._people: dict[int, Person] = {}
        for person in people:
            self.join(list(person.certainty))
            self._people[self._sets[person.uses[0].referent.index]] = person

    def person_of(self, referent: Referent) -> Person | None:
        return self._people.get(self._sets[referent.index])

    def join(self, same: Sequence[Referent]) -> None:
        for other in same[1:]:
            mine, theirs = self.person_of(same[0]), self.person_of(other)
            if not (mine and theirs):
                self._sets.merge(same[0].index, other.index)
                if person := mine or theirs:
                    self._people[self._sets[other.index]] = person

    def members(self) -> list[list[Referent]]:
        found: dict[int, list[Referent]] = defaultdict(list)
        for referent in self._referents:
            found[self._sets[referent.index]].append(referent)
        return list(found.values())


def _cluster(
    index: int,
    members: list[Referent],
    person: Person | None,
    roles: dict[Referent, frozenset[str]],
) -> Cluster:
    nouns = frozenset(m.word for m in members if m.is_nominal)
    stated = (m.gender for m in members if m.gender)
    gender = (person.gender if person else None) or next(stated, None)
    described = nouns.union(*(roles[m] for m in members if m in roles))
    male_share = float(gender == "he") if gender else person.male_share if person else None
    anchor = min(members, key=_anchor_rank)
    return Cluster(index, members, anchor, person, described, gender, male_share)


def _anchor_rank(referent: Referent) -> int:
    """A name says most. In "he is a nurse" and in '"I know," he said', it is "he" that refers."""
    if referent.is_name:
        return 0
    if referent.word in ("he", "she", "it", "they") and referent.is_pronoun:
        return 1
    return 2 if referent.is_nominal else 3
