"""Which noun phrase stands for a labelled source (Stoyanov & Cardie 2006, the companion paper).

People mark a source as they like: "Ida Holm", "Mayor Ida Holm" or "Ida Holm of the Green party".
"""

from collections.abc import Sequence

import numpy as np

from bywhom.language.parse import Parse

# The paper stops at a preposition. Corpora that mark whole noun phrases also need a stop before
# a clause or an aside: "Ida Holm, who leads the council".
_STOPS = ("IN", "TO", "W", "V", ",", "-LRB-")


def map_sources(
    parse: Parse, phrases: Sequence[range], sources: Sequence[range]
) -> list[int | None]:
    """For each source, an index into `phrases`; None if no phrase touches it or comes before it."""
    starts, stops = np.array([(p.start, p.stop) for p in phrases], int).reshape(-1, 2).T
    mapped: list[int | None] = []
    for source in sources:
        touching = np.flatnonzero((starts < source.stop) & (source.start < stops)).tolist()
        if touching:
            mapped.append(touching[_choose(parse, [phrases[at] for at in touching], source)])
        else:  # mostly "who", which stands for the phrase before it
            before = np.where(stops <= source.start, stops, 0)
            mapped.append(int(before.argmax()) if before.any() else None)
    return mapped


def mismatch(first: range, second: range) -> int:
    """How many tokens are in one and not the other."""
    return len(set(first).symmetric_difference(second))


def _choose(parse: Parse, phrases: list[range], source: range) -> int:
    closest = min(phrases, key=lambda phrase: mismatch(phrase, source))
    outermost = [inner for inner in phrases if not any(_holds(outer, inner) for outer in phrases)]
    if closest == source or len(outermost) == 1:
        return phrases.index(closest)
    # "Green party leader Ida Holm of Aarhus": the last phrase before the preposition.
    after_first = range(outermost[0].stop, source.stop)
    stop = next((t for t in after_first if parse.tags[t].startswith(_STOPS)), source.stop)
    return phrases.index([phrase for phrase in outermost if phrase.start < stop][-1])


def _holds(outer: range, inner: range) -> bool:
    return outer != inner and outer.start <= inner.start and inner.stop <= outer.stop
