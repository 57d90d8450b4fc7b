"""Examples that unlabelled news gives for free. The labelled corpora hold little news.

A pronoun is labelled where only one person nearby has its gender. The genders are then hidden, so
the model has to find the same answer from who is speaking and who is the subject.

"The senator" is labelled where only one of the article's people is ever called a senator, there or
in other articles. The model sees only the one article, and so learns to do without being told.
"The company" is labelled where only one organisation has just been named.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from bywhom.analyse.coreference.candidates import determiner
from bywhom.analyse.coreference.person import Person
from bywhom.analyse.coreference.referents import Referent
from bywhom.analyse.coreference.seeds import Discourse, Seed
from bywhom.analyse.coreference.traits import CONTRASTS, SUBJECTS
from bywhom.language.names import GENDERS, Gender
from bywhom.language.wordlists import word_groups
from bywhom.training.sources.examples import (
    UNKNOWN_NOUN,
    UNKNOWN_PRONOUN,
    Examples,
    Verdict,
    judged_examples,
)

Roles = Mapping[tuple[str, str], Counter[str]]

_WINDOW = 3  # sentences before a pronoun in which its antecedent must have no rival
_LEAD = 3  # sentences in which "a judge" is the judge who is named later
_BODIES = frozenset({"company", "firm", "agency", "organization", "bank", "airline", "newspaper"})
_MAYBE_NOBODY = 0.3  # "the president" may be a president who is never named


def free_examples(discourses: Sequence[Discourse], weight: float = 1.0) -> Iterator[Examples]:
    """The discourses are changed, and are of no use afterwards."""
    roles = _known_roles(discourses)
    for discourse in discourses:
        judge = _FreeJudge(discourse, roles)
        _hide_genders(discourse)
        yield judged_examples(discourse, judge, weight)


def _key(person: Person) -> tuple[str, str]:
    name = person.name
    return name.words[0], name.last


def _known_roles(discourses: Sequence[Discourse]) -> Roles:
    """For each name, the number of articles that describe it by each noun."""
    roles: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for discourse in discourses:
        for seed in discourse.seeds:
            if seed.person:
                roles[_key(seed.person)].update(sorted(seed.roles))
    return roles


def _hide_genders(discourse: Discourse) -> None:
    for referent in discourse.referents:
        if referent.is_pronoun and referent.word == "she":
            referent.word = referent.gender = "he"
    for seed in discourse.seeds:
        seed.gender = seed.gender and "he"
        if seed.male_share is not None:
            seed.male_share = max(seed.male_share, 1 - seed.male_share)


def _may_be(seed: Seed, gender: Gender) -> bool:
    if seed.male_share is None:
        return True
    return seed.male_share > 0.05 if gender == "he" else seed.male_share < 0.95


class _FreeJudge:
    def __init__(self, discourse: Discourse, roles: Roles) -> None:
        self.discourse, self.parse, self.roles = discourse, discourse.parse, roles
        self.people = [seed for seed in discourse.seeds if seed.person]
        self.may_be = {s: {g for g in GENDERS if _may_be(s, g)} for s in discourse.seeds}
        self.answers: dict[Seed, Seed] = {}
        for seed in sorted(discourse.seeds, key=lambda seed: seed.anchor.index):
            if answer := self._answer(seed.anchor):
                self.answers[seed] = answer

    def _answer(self, anaphor: Referent) -> Seed | None:
        if anaphor.is_pronoun:
            return self._only_one(anaphor, anaphor.gender) if anaphor.gender else None
        if not anaphor.is_nominal or anaphor.is_plural:
            return None
        return self._only_holder(anaphor) if anaphor.is_person else self._only_body(anaphor)

    def __call__(self, anaphor: Seed, candidates: Sequence[Seed]) -> Verdict | None:
        answer = self.answers.get(anaphor)
        fits = [self._fit(anaphor, seed, answer) for seed in candidates] if answer else []
        if answer is None or 1.0 not in fits:
            return None
        is_sure = anaphor.anchor.is_pronoun or anaphor.anchor.is_source
        return Verdict(fits, 0.0 if is_sure else _MAYBE_NOBODY)

    def _fit(self, anaphor: Seed, seed: Seed, answer: Seed) -> float:
        if seed.anchor.is_name or seed is answer or seed in self.answers:
            return float(self.answers.get(seed, seed) is answer)
        if self.may_be[seed].isdisjoint(self.may_be[anaphor]) or not seed.anchor.is_person:
            return 0.0
        return UNKNOWN_PRONOUN if seed.anchor.is_pronoun else UNKNOWN_NOUN

    def _only_one(self, pronoun: Referent, gender: Gender) -> Seed | None:
        """The one person of this gender in the last few sentences, or the rest of this one."""
        sentence_of, seed_of = self.parse.sentence_of, self.discourse.seed_of
        own = sentence_of[pronoun.head]
        present = set()
        for other in self.discourse.referents[max(pronoun.index - 60, 0) : pronoun.index + 15]:
            seed = seed_of[other.index]
            is_near = 0 <= own - sentence_of[other.head] <= _WINDOW
            is_later_pronoun = other.is_pronoun and other.index >= pronoun.index
            if (
                is_near
                and not is_later_pronoun
                and _is_someone(other)
                and gender in self.may_be[seed]
            ):
                present.add(self.answers.get(seed, seed))
        if len(present) != 1:
            return None
        [answer] = present
        return None if answer.anchor.is_pronoun else answer

    def _only_holder(self, noun: Referent) -> Seed | None:
        """The one named person who is known to have this role."""
        if not self._picks_out_one(noun):
            return None
        holders = [
            seed
            for seed in self.people
            if noun.word in seed.roles
            or (seed.person and self.roles[_key(seed.person)][noun.word] > 1)
        ]
        return holders[0] if len(holders) == 1 else None

    def _only_body(self, noun: Referent) -> Seed | None:
        """For a plain "the company", the one organisation named in the last few sentences."""
        is_plain = len(noun.phrase.tokens) == 2 and determiner(self.parse, noun.head) == "the"
        if (
            not is_plain
            or noun.word not in _BODIES
            or self.parse.lower[noun.head + 1 : noun.head + 2] == ["of"]
        ):
            return None
        sentence_of, seed_of = self.parse.sentence_of, self.discourse.seed_of
        present = {
            self.answers.get(seed_of[other.index], seed_of[other.index])
            for other in self.discourse.referents[max(noun.index - 60, 0) : noun.index]
            if sentence_of[noun.head] - sentence_of[other.head] <= _WINDOW
            and other.phrase.kind == "organisation"
            and (other.is_name or other.word == noun.word)
        }
        return next((seed for seed in present if len(present) == 1 and seed.anchor.is_name), None)

    def _picks_out_one(self, noun: Referent) -> bool:
        parse = self.parse
        modifiers = {parse.lower[child] for child in parse.children[noun.head]}
        is_kin = any(noun.word in nouns for nouns in word_groups("kin").values())
        if is_kin or noun.quotation is not None or modifiers & (CONTRASTS - {"former"}):
            return False
        if parse.deps[noun.top] in SUBJECTS and parse.sentence_of[noun.head] < _LEAD:
            return True
        is_predicate = parse.deps[noun.top] == "attr" or parse.lower[parse.heads[noun.top]] == "as"
        return determiner(parse, noun.head) == "the" and not is_predicate


def _is_someone(referent: Referent) -> bool:
    if referent.is_pronoun:
        return referent.gender is not None
    return not referent.is_plural and referent.phrase.personhood >= 0.3
