"""Examples that unlabelled news gives for free. The labelled corpora hold little news.

A pronoun is labelled where only one person nearby has its gender. The genders are then hidden, so
the model has to find the same answer from who is speaking and who is the subject.

"The senator" is labelled where only one of the article's people is ever called a senator, there or
in other articles. The model sees only the one article, and so learns to do without being told.
"The company" is labelled where only one organisation has just been named.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from bywhom.analyse.coreference.named_person import Person
from bywhom.analyse.coreference.phrase_features import CONTRASTS
from bywhom.analyse.coreference.referents import Referent
from bywhom.analyse.coreference.sieves import Cluster, Discourse
from bywhom.analyse.mentions import SUBJECTS
from bywhom.language.names import GENDERS, Gender
from bywhom.language.wordlists import word_groups
from bywhom.training.coreference.examples import (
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
        for cluster in discourse.clusters:
            if cluster.person:
                roles[_key(cluster.person)].update(sorted(cluster.roles))
    return roles


def _hide_genders(discourse: Discourse) -> None:
    for referent in discourse.referents:
        if referent.is_pronoun and referent.word == "she":
            referent.word = referent.gender = "he"
    for cluster in discourse.clusters:
        cluster.gender = cluster.gender and "he"
        if cluster.male_share is not None:
            cluster.male_share = max(cluster.male_share, 1 - cluster.male_share)


def _may_be(cluster: Cluster, gender: Gender) -> bool:
    if cluster.male_share is None:
        return True
    return cluster.male_share > 0.05 if gender == "he" else cluster.male_share < 0.95


class _FreeJudge:
    def __init__(self, discourse: Discourse, roles: Roles) -> None:
        self.discourse, self.parse, self.roles = discourse, discourse.parse, roles
        self.people = [cluster for cluster in discourse.clusters if cluster.person]
        self.may_be = {s: {g for g in GENDERS if _may_be(s, g)} for s in discourse.clusters}
        self.answers: dict[Cluster, Cluster] = {}
        for cluster in sorted(discourse.clusters, key=lambda cluster: cluster.anchor.index):
            if answer := self._answer(cluster.anchor):
                self.answers[cluster] = answer

    def _answer(self, anaphor: Referent) -> Cluster | None:
        if anaphor.is_pronoun:
            return self._only_one(anaphor, anaphor.gender) if anaphor.gender else None
        if not anaphor.is_nominal or anaphor.is_plural:
            return None
        return self._only_holder(anaphor) if anaphor.is_person else self._only_body(anaphor)

    def __call__(self, anaphor: Cluster, candidates: Sequence[Cluster]) -> Verdict | None:
        answer = self.answers.get(anaphor)
        fits = [self._fit(anaphor, cluster, answer) for cluster in candidates] if answer else []
        if answer is None or 1.0 not in fits:
            return None
        is_sure = anaphor.anchor.is_pronoun or anaphor.anchor.is_source
        return Verdict(fits, 0.0 if is_sure else _MAYBE_NOBODY)

    def _fit(self, anaphor: Cluster, cluster: Cluster, answer: Cluster) -> float:
        if cluster.anchor.is_name or cluster is answer or cluster in self.answers:
            return float(self.answers.get(cluster, cluster) is answer)
        if self.may_be[cluster].isdisjoint(self.may_be[anaphor]) or not cluster.anchor.is_person:
            return 0.0
        return UNKNOWN_PRONOUN if cluster.anchor.is_pronoun else UNKNOWN_NOUN

    def _only_one(self, pronoun: Referent, gender: Gender) -> Cluster | None:
        """The one person of this gender in the last few sentences, or the rest of this one."""
        sentence_of, cluster_of = self.parse.sentence_of, self.discourse.cluster_of
        own = sentence_of[pronoun.head]
        present = set()
        for other in self.discourse.referents[max(pronoun.index - 60, 0) : pronoun.index + 15]:
            cluster = cluster_of[other.index]
            is_near = 0 <= own - sentence_of[other.head] <= _WINDOW
            is_later_pronoun = other.is_pronoun and other.index >= pronoun.index
            if (
                is_near
                and not is_later_pronoun
                and _is_someone(other)
                and gender in self.may_be[cluster]
            ):
                present.add(self.answers.get(cluster, cluster))
        if len(present) != 1:
            return None
        [answer] = present
        return None if answer.anchor.is_pronoun else answer

    def _only_holder(self, noun: Referent) -> Cluster | None:
        """The one named person who is known to have this role."""
        if not self._picks_out_one(noun):
            return None
        holders = [
            cluster
            for cluster in self.people
            if noun.word in cluster.roles
            or (cluster.person and self.roles[_key(cluster.person)][noun.word] > 1)
        ]
        return holders[0] if len(holders) == 1 else None

    def _only_body(self, noun: Referent) -> Cluster | None:
        """For a plain "the company", the one organisation named in the last few sentences."""
        is_plain = len(noun.phrase.tokens) == 2 and noun.determiner == "the"
        if (
            not is_plain
            or noun.word not in _BODIES
            or self.parse.lower[noun.head + 1 : noun.head + 2] == ["of"]
        ):
            return None
        sentence_of, cluster_of = self.parse.sentence_of, self.discourse.cluster_of
        present = {
            self.answers.get(cluster_of[other.index], cluster_of[other.index])
            for other in self.discourse.referents[max(noun.index - 60, 0) : noun.index]
            if sentence_of[noun.head] - sentence_of[other.head] <= _WINDOW
            and other.phrase.kind == "organisation"
            and (other.is_name or other.word == noun.word)
        }
        return next(
            (cluster for cluster in present if len(present) == 1 and cluster.anchor.is_name), None
        )

    def _picks_out_one(self, noun: Referent) -> bool:
        parse = self.parse
        modifiers = {parse.lower[child] for child in parse.children[noun.head]}
        is_kin = any(noun.word in nouns for nouns in word_groups("kin").values())
        if is_kin or noun.quotation is not None or modifiers & (CONTRASTS - {"former"}):
            return False
        if parse.deps[noun.top] in SUBJECTS and parse.sentence_of[noun.head] < _LEAD:
            return True
        is_predicate = parse.deps[noun.top] == "attr" or parse.lower[parse.heads[noun.top]] == "as"
        return noun.determiner == "the" and not is_predicate


def _is_someone(referent: Referent) -> bool:
    if referent.is_pronoun:
        return referent.gender is not None
    return not referent.is_plural and referent.phrase.personhood >= 0.3
