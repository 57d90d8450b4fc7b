"""The tasks whose labels give people by name: names, voices, stances and roles."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Set

from bywhom.filters import OPINION_CONFIDENCE
from bywhom.learn.metrics import Score
from bywhom.records import Span
from bywhom.training.corpora.labelled import Labelled, LabelledPerson
from bywhom.training.evaluate.figures import Figures, Pairs, characters, named, require
from bywhom.training.evaluate.statements import same_name

_LEAST_SHARED = 3  # characters of a sentence that must be in a statement
_LINKING_WORDS = frozenset({"the", "of", "for", "and"})


class _Tally(Counter[str]):
    def add(self, sure: Set[Hashable], doubtful: Set[Hashable], found: Set[Hashable]) -> None:
        """Doubtful labels are neither asked for nor counted as wrong."""
        self.update(wanted=len(sure), right=len(sure & found), found=len(found - (doubtful - sure)))

    def figures(self, prefix: str = "") -> Figures:
        return named(Score.from_counts(self["right"], self["found"], self["wanted"]), prefix)


def identify(name: str, people: Set[str]) -> str:
    """The one labelled person whom a name means; otherwise the name, after a question mark."""
    words = _words(name)
    fits = [person for person in people if _words(person) == words] or [
        person
        for person in people
        if same_name(person, name) or words < _words(person) or _words(person) < words
    ]
    return fits[0] if len(fits) == 1 else f"?{name}"


def _words(name: str) -> set[str]:
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return set(re.findall(r"[a-z]{2,}", plain)) or {name}


def names(pairs: Pairs) -> Figures:
    """A labelled name and a found one agree when they overlap, one to one."""
    tally = _Tally()
    for gold, guess in pairs:
        wanted = [m.span for m in gold.mentions if m.type == "PER"]
        found = [
            m.span for m in guess.mentions if (m.type, m.fields.get("form")) == ("PER", "name")
        ]
        tally.update(wanted=len(wanted), found=len(found))
        for span in wanted:
            if near := list(filter(span.overlaps, found)):
                found.remove(min(near, key=lambda other: other.end - other.start))
                tally["right"] += 1
    require(tally["wanted"], "mentions of type PER")
    return tally.figures()


def voices(pairs: Pairs) -> Figures:
    """Each sentence with the person whom it quotes; as `quoted_`, who is quoted in each article."""
    sentences, people = _Tally(), _Tally()
    for gold, guess in pairs:
        sure, doubtful = (
            {(voice.sentence, voice.speaker) for voice in gold.voices or () if voice.sure is wanted}
            for wanted in (True, False)
        )
        groups = sure, doubtful, _found_voices(gold, guess)
        sentences.add(*groups)
        people.add(*({speaker for _, speaker in group} for group in groups))
    require(sentences["wanted"], "voices")
    return sentences.figures() | people.figures("quoted_")


def _found_voices(gold: Labelled, guess: Labelled) -> set[tuple[Span, str]]:
    people = {voice.speaker for voice in gold.voices or ()}
    spoken = [
        (characters(statement.content), identify(statement.fields["speaker"], people))
        for statement in guess.statements
        if statement.fields.get("speaker")
        and statement.fields.get("parent") is None
        and statement.fields.get("kind") not in ("belief", "intention")
    ]
    return {
        (sentence, speaker)
        for content, speaker in spoken
        for sentence in gold.sentences
        if len(content.intersection(range(*sentence))) >= _LEAST_SHARED
    }


def stances(pairs: Pairs, least: float = OPINION_CONFIDENCE) -> Figures:
    """Holder, target and polarity between named people, once an article, at the default confidence.

    `positive_r` and `negative_r` are the recall of each polarity.
    """
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    for gold, guess in pairs:
        sure, doubtful = (
            {(s.holder, s.target, s.polarity) for s in gold.stances or () if s.sure is wanted}
            for wanted in (True, False)
        )
        found = _found_stances(gold, guess, least)
        tallies[""].add(sure, doubtful, found)
        for stance in sure:
            tallies[stance[2]].update(wanted=1, right=stance in found)
    require(tallies[""]["wanted"], "stances")
    recalls = {f"{side}_r": tallies[side].figures()["r"] for side in ("positive", "negative")}
    return tallies[""].figures() | recalls


def _found_stances(gold: Labelled, guess: Labelled, least: float) -> set[tuple[str, str, str]]:
    labelled = {name for stance in gold.stances or () for name in (stance.holder, stance.target)}
    labelled.update(person.name for person in gold.people)
    called = defaultdict(list)
    for mention in guess.mentions:
        if mention.entity and mention.fields.get("form") == "name":
            called[mention.entity].append(mention.span.of(gold.text))
    who = {}
    for entity, forms in called.items():
        fullest_first = sorted(forms, key=lambda form: (-len(form.split()), form))
        meant = [identify(form, labelled) for form in fullest_first]
        who[entity] = next((name for name in meant if name in labelled), meant[0])
    found = {
        (who[fields["holder_id"]], who[fields["target_id"]], opinion.polarity)
        for opinion in guess.opinions
        if (fields := opinion.fields).get("confidence", 1) >= least
        and fields.get("holder_id") in who
        and fields.get("target_id") in who
    }
    if gold.meta.get("people_are") == "some":  # the corpus judged only pairs of these
        return {stance for stance in found if labelled.issuperset(stance[:2])}
    return found


def roles(pairs: Pairs) -> Figures:
    """Each quoted person's role, organisation and party. A person who is missed counts as wrong."""
    role, organisation, party = _Tally(), _Tally(), _Tally()
    for gold, guess in pairs:
        labelled = {person.name for person in gold.people}
        found = {identify(person.name, labelled): person for person in guess.people}
        for person in gold.people:
            other = found.get(person.name, LabelledPerson(""))
            if person.role != "unknown":
                role.update(wanted=1, found=bool(other.role), right=other.role == person.role)
            for tally, wanted, given, alike in (
                (organisation, person.organisation, other.organisation, _same_organisation),
                (party, person.party, other.party, _same_party),
            ):
                is_right = bool(wanted and given and alike(wanted, given))
                tally.update(wanted=bool(wanted), found=bool(given), right=is_right)
    require(role["wanted"], "people with a role")
    return role.figures() | organisation.figures("organisation_") | party.figures("party_")


def _same_organisation(one: str, other: str) -> bool:
    first, second = (_words(name) - _LINKING_WORDS for name in (one, other))
    return 2 * len(first & second) >= max(len(first), len(second))


def _same_party(one: str, other: str) -> bool:
    """As are "R", "GOP" and "Republican", or "Tory" and "Conservative"."""
    first, second = (
        re.sub("^gop", "r", re.sub("^tor", "con", name.casefold().removeprefix("the ")))[:3]
        for name in (one, other)
    )
    return first.startswith(second) or second.startswith(first)
