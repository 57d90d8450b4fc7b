"""Sightings of invented people, made without a parser."""

import random

from bywhom.link.profiles import Context, Profile, pack, terms
from bywhom.link.sightings import Place, Sighting

LIVES = {
    "surgeon": (
        "hospital heart patient operation valve cardiac ward transplant nurse clinic artery scan",
        ["Brannock Hospital", "Ashby"],
    ),
    "goalkeeper": (
        "league match penalty striker season stadium referee cup defender kick trophy injury",
        ["Kelford United", "Marsh Lane"],
    ),
    "cellist": (
        "orchestra concerto recital symphony conductor sonata quartet encore bow violin hall tour",
        ["Corran Philharmonic", "Verrell"],
    ),
}


def sighting(article, name, role, /, *, story=None, start=0, **facts):
    """The same article id always gives the same wording."""
    subject, names = LIVES[role]
    words = random.Random(story or article).sample(terms(subject), 9)
    profile = Profile(words, names, [role], [role], words[:5], 2, "", None, "")._replace(**facts)
    context = Context(dict.fromkeys([*words, *terms(" ".join(names))], 2), names, 300, 95, "")
    return Sighting(
        Place(article, start), name, story or article, None, pack(profile), pack(context)
    )


def one_sentence(article, name, words):
    found = terms(words)
    profile = Profile(found, [], [], [], found, 1, "", None, "")
    context = Context(dict.fromkeys(found, 1), [], 10, 100, "")
    return Sighting(Place(article, 0), name, article, None, pack(profile), pack(context))


def career(name, role, count, prefix=""):
    return [sighting(f"{prefix}{role}{number}", name, role) for number in range(count)]
