"""How often the 95% intervals of `count --ci` hold the true share, in invented archives.

Each world has a cast, a few of whom are quoted very often. A story leans to one group, and a
speaker makes several statements in it. The true share is the mean over the archives of a world.
"""

import argparse
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from bywhom.store.intervals import share_intervals, spread_over_stories


class World(NamedTuple):
    stories: int
    share: float  # of the group, among the seldom quoted
    cast: int = 50_000
    fame: float = 1.0  # the exponent of Zipf's law
    leaning: float = 0.3  # the correlation between two speakers of one story


WORLDS = {
    "30 stories": World(30, 0.3),
    "100 stories": World(100, 0.3),
    "1,000 stories": World(1000, 0.3),
    "a share of 5%": World(200, 0.05),
    "a share of 50%": World(200, 0.5),
    "stories lean strongly": World(200, 0.3, leaning=0.7),
    "stories hardly lean": World(200, 0.3, leaning=0.02),
    "nobody is quoted twice": World(200, 0.3, cast=10**6, fame=0),
    "a small cast": World(200, 0.3, cast=2000),
}


def coverage(world: World, runs: int, seed: int = 1) -> tuple[float, float]:
    """For the share of people, and for that of statements."""
    random = np.random.default_rng(seed)
    # The group is the less famous, as women are in the news.
    ranks = np.arange(1, world.cast + 1)
    fame = {True: np.cumsum((ranks + 5.0) ** -world.fame), False: np.cumsum(ranks**-world.fame)}
    size = 1 / world.leaning - 1
    found = []
    for _ in range(runs):
        leanings = random.beta(size * world.share, size * (1 - world.share), world.stories)
        story = np.repeat(np.arange(world.stories), 1 + random.poisson(2, world.stories))
        inside = random.random(len(story)) < leanings[story]
        people, statements = {}, {}
        for group in (True, False):
            stories = story[inside == group].astype(str).tolist()
            speakers = np.searchsorted(fame[group], random.random(len(stories)) * fame[group][-1])
            voices = dict.fromkeys(zip(speakers.tolist(), stories, strict=True))
            people[group], statements[group] = spread_over_stories(voices), defaultdict(float)
            for _, where in voices:
                statements[group][where] += random.geometric(1 / 3)
        for cells in (people, statements):
            part, rest = (sum(cells[group].values()) for group in (True, False))
            found.append((part / (part + rest), *share_intervals(cells)[True]))
    share, low, high = np.array(found).reshape(runs, 2, 3).transpose(2, 0, 1)
    truth = share.mean(axis=0)
    of_people, of_statements = ((low <= truth) & (truth <= high)).mean(axis=0)
    return of_people, of_statements


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000)
    runs = parser.parse_args().runs
    print("| World | Share of people | Share of statements |\n| --- | ---: | ---: |")
    for name, world in WORLDS.items():
        print("| {} | {:.1%} | {:.1%} |".format(name, *coverage(world, runs)), flush=True)


if __name__ == "__main__":
    main()
