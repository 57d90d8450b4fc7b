"""Free training examples: the articles of different people, given one name.

Labelled namesakes are few, and mostly on web pages. Here a rare full name counts as one person, so
any body of news supplies more.
"""

import math
import random
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bywhom.language.census import given_name_frequency, log_commonness, surname_frequency
from bywhom.link.blocks import family_last
from bywhom.link.profiles import pack, terms, unpack_context, unpack_profile
from bywhom.training.namesakes.examples import Name, Seen

_RARE = -7.5  # a name that fewer than ten Americans have
_COMMONNESS = (-11.0, -3.7)
_MOST_STORIES = 70  # of one person
_MOST_PEOPLE = 45
# In an archive of news, a name with this commonness has one more bearer, on average.
_ONE_NAMESAKE = -6.2
_BRIEF_WORDS = (6, 15, 35)  # from one short sentence to three
_LEAST_PROSE = 60  # per cent: a list of names is no stand-in for an article


class Cast:
    """People with the stories that they are in, and the parts of names to call them by."""

    def __init__(self, seen: Iterable[Seen], seed: int = 0) -> None:
        self.random = random.Random(seed)
        people: dict[str, dict[str, Seen]] = defaultdict(dict)
        given, surnames = {"John", "Mary"}, {"Smith"}
        for one in seen:
            name = family_last(one.sighting.name)
            if not name.is_full or name.suffix or min(map(len, name.words)) < 2:
                continue
            if not one.person and unpack_context(one.sighting.context).prose < _LEAST_PROSE:
                continue
            given.add(name.words[0].title())
            surnames.add(name.last.title())
            plain = f"{name.words[0]} {name.last}"
            if person := one.person or (log_commonness(plain) < _RARE and plain):
                people[person].setdefault(one.sighting.story, one._replace(person=person))
        self.people = [list(stories.values()) for stories in people.values()]
        self.given = sorted(filter(given_name_frequency, given))
        self.surnames = sorted(surnames, key=lambda name: (surname_frequency(name), name))

    def pseudonyms(self, count: int, weight: float) -> list[Name]:
        names = [Name(self._pseudonym(), weight) for _ in range(count)]
        return [name for name in names if len(name.seen) > 1]

    def _pseudonym(self) -> list[Seen]:
        """A name of random commonness, with about as many bearers as such a name has."""
        commonness = self.random.uniform(*_COMMONNESS)
        expected = 10 ** (0.55 * (commonness - _ONE_NAMESAKE)) * self.random.lognormvariate(0, 0.8)
        others = min(int(expected + self.random.random()), _MOST_PEOPLE)
        sizes = [round(math.exp(self.random.uniform(0.3, math.log(_MOST_STORIES))))]
        if self.random.random() < 0.5:  # the commoner the name, the likelier a prominent bearer
            sizes[0] = min(max(sizes[0], 3 * others), _MOST_STORIES)
        sizes += [min(int(self.random.paretovariate(0.5 + n / 5)), 15) for n in range(others)]
        seen = self.namesakes(self._name(commonness), sizes)
        # The model must not take the want of a date, or a short text, for a sign of a web page.
        if self.random.random() < 0.3:
            seen = list(map(_undated, seen))
        if self.random.random() < 0.3:
            most = self.random.choice(_BRIEF_WORDS)
            seen = [_brief(one, most) for one in seen]
        return seen

    def namesakes(self, name: str, sizes: Sequence[int]) -> list[Seen]:
        """Up to so many stories of each of several people, all under one name."""
        chosen: dict[str, Seen] = {}
        people = self.random.sample(self.people, len(self.people))
        for size in sorted(sizes, reverse=True)[: len(people)]:
            fits = (at for at, stories in enumerate(people) if len(stories) >= size)
            at = next(fits, None)
            stories = people.pop(people.index(max(people, key=len)) if at is None else at)
            for one in self.random.sample(stories, min(size, len(stories))):
                chosen.setdefault(one.sighting.story, one)
        return [_renamed(one, name) for one in chosen.values()]

    def _name(self, commonness: float) -> str:
        weights = [given_name_frequency(name) ** 1.5 for name in self.given]
        best = {}
        for given in self.random.choices(self.given, weights, k=3):
            wanted = 10**commonness / given_name_frequency(given)
            at = bisect_left(self.surnames, wanted, key=surname_frequency)
            surname = self.surnames[min(at, len(self.surnames) - 1)]
            best[f"{given} {surname}"] = abs(log_commonness(f"{given} {surname}") - commonness)
        return min(best, key=best.__getitem__)


def _renamed(one: Seen, name: str) -> Seen:
    """The old name goes from the article too, or it would give the answer away."""
    sighting = one.sighting
    own = set(terms(sighting.name))
    context, profile = unpack_context(sighting.context), unpack_profile(sighting.profile)

    def rest(wordings: Iterable[str]) -> list[str]:
        return [wording for wording in wordings if own.isdisjoint(terms(wording))]

    words = {term: count for term, count in context.words.items() if term not in own}
    context = context._replace(words=words, names=rest(context.names))
    profile = profile._replace(
        words=rest(profile.words),
        names=rest(profile.names),
        sentence=rest(profile.sentence),
        not_suffix="",
    )
    sighting = replace(sighting, name=name, context=pack(context), profile=pack(profile))
    return one._replace(sighting=sighting, text=f"{name}\n{one.text}")


def _undated(one: Seen) -> Seen:
    return one._replace(sighting=replace(one.sighting, date=None))


def _brief(one: Seen, most: int) -> Seen:
    """As if the article were only so many terms around the name."""
    profile = unpack_profile(one.sighting.profile)
    words, names = profile.words[:most], profile.names[: most // 8]
    profile = profile._replace(
        words=words,
        names=names,
        sentence=[term for term in profile.sentence if term in words],
        mentions=min(profile.mentions, 3),
    )
    context = unpack_context(one.sighting.context)._replace(
        words=dict.fromkeys(words, 1), names=names, length=2 * len(words)
    )
    sighting = replace(one.sighting, context=pack(context), profile=pack(profile))
    text = " ".join([sighting.name, *profile.descriptions, *words])
    return one._replace(sighting=sighting, text=text)
