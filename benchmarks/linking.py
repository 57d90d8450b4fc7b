"""How the time and memory of linking grow with the size of a block.

    python benchmarks/linking.py [SIZE...]

The sightings are synthetic: each person has a few subjects, and each article draws words from one
of them and from the language at large.
"""

import itertools
import random
import resource
import sys
import time
from collections.abc import Callable

from bywhom.link.people import NamesakesModel, link_block
from bywhom.link.profiles import Context, Profile, pack
from bywhom.link.sightings import Block, Place, Sighting
from bywhom.model_files import SHIPPED

MODEL = NamesakesModel.load(SHIPPED / "namesakes")
WORDS = random.Random(0).sample([term for term in MODEL.vocabulary.terms if term.isalpha()], 40_000)
ROLES = ["senator", "coach", "lawyer", "surgeon", "professor", "singer", "mayor", "banker"]
GIVEN = ["John", "Mary", "James", "Linda", "Robert", "Susan", "David", "Karen", "Paul", "Helen"]

# For each kind of block, the name and the person of its nth sighting.
BLOCKS: dict[str, Callable[[int], tuple[str, int]]] = {
    "one famous name": lambda n: ("Zofia Quellmalz" if n % 10 else "Quellmalz", 0),
    "500 Smiths": lambda n: (f"{GIVEN[n % 10]} Smith", n % 500),
    # Each has a name of their own, and one sighting in ten gives only the surname.
    "one surname": lambda n: (
        f"{WORDS[n // 2].title()} Smith" if n % 10 else "Smith",
        n // 2,
    ),
    "all strangers": lambda n: ("John Smith", n),
}


def sighting(number: int, name: str, person: int) -> Sighting:
    article = random.Random(number)
    own = random.Random(f"{person}").sample(WORDS, 30)
    subject = random.Random(f"{person} {article.randrange(5)}").sample(WORDS, 100)
    near = article.sample(own, 12) + article.sample(subject, 25)
    words = dict.fromkeys(near, 2) | dict.fromkeys(article.sample(WORDS[:3000], 200), 1)
    role, names = ROLES[person % len(ROLES)], [word.title() for word in near[::4]]
    profile = Profile(near, names[:4], [role], [role], near[:12], 3, "", None, "")
    context = Context(words, names, 800, 95, "")
    return Sighting(Place(f"a{number}", 0), name, f"a{number}", None, pack(profile), pack(context))


def report(label: str, blocks: list[Block]) -> None:
    start = time.process_time()
    people = sum(len(link_block(block, MODEL)) for block in blocks)
    seconds, count = time.process_time() - start, sum(len(block.sightings) for block in blocks)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{label:18}{count:10}{people:8}{seconds:9.2f}{1000 * seconds / count:9.3f}{peak:9.0f}")


def main(sizes: list[int]) -> None:
    print(f"{'':18}{'sightings':>10}{'people':>8}{'CPU s':>9}{'ms each':>9}{'peak MB':>9}")
    for size in (1, 3):
        few = tuple(sighting(n, "Maja Lind", 0) for n in range(size))
        link_block(block := Block("", few, (), {}), MODEL)  # loads the tables
        report(f"blocks of {size}", [block] * 300)
    for (label, who), size in itertools.product(BLOCKS.items(), sizes):
        report(label, [Block("", tuple(sighting(n, *who(n)) for n in range(size)), (), {})])


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [1000, 10_000])
