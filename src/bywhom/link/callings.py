"""Lines of work that part two namesakes even when both are in the news for the same subject."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bywhom.language.wordlists import word_groups
from bywhom.link.portraits import Portrait
from bywhom.link.vocabulary import Floats

_STEADY = 2  # sightings; one alone may have been given someone else's title


def callings(portraits: Sequence[Portrait]) -> Floats:
    """A row for each portrait, with a 1 for each calling that it is described by."""
    groups = word_groups("callings").values()
    rows = [[any(head in heads for head in p.profile.heads) for heads in groups] for p in portraits]
    return np.array(rows, np.float32)


def differ(own: Floats) -> NDArray[np.bool_]:
    """For each two rows, whether both have a calling and they have none in common."""
    has_any = own.any(axis=1)
    return np.outer(has_any, has_any) & (own @ own.T == 0)


def differ_steadily(counts: Floats) -> NDArray[np.bool_]:
    """The same for clusters, given how many of each one's sightings have each calling."""
    return differ((counts >= _STEADY).astype(np.float32))
