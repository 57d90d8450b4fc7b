"""95% intervals for shares, and how far two coders agree.

A story's statements are alike, so the unit that is resampled is the story. Each is left out in turn
(the jackknife). The spread tells how many independent cases the data are worth, and Wilson's
interval is taken for that many, since it also holds for small cells and for zero. This follows Korn
and Graubard's way with clustered surveys.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from math import sqrt
from typing import TypeVar

Cell = TypeVar("Cell", bound=Hashable)
Interval = tuple[float, float]

_Z = 1.959964


def wilson_interval(right: float, total: float, quantile: float = _Z) -> Interval:
    """Shares need fractions of cases and Student's quantile, which SciPy's does not take."""
    centre = right + quantile**2 / 2
    spread = quantile * sqrt(max(right * (total - right), 0) / total + quantile**2 / 4)
    low, high = ((centre + sign * spread) / (total + quantile**2) for sign in (-1, 1))
    return max(low, 0.0), min(high, 1.0)


def share_intervals(cells: Mapping[Cell, Mapping[str, float]]) -> dict[Cell, Interval]:
    """For each cell's share of them all, from how much of it each story holds."""
    from scipy.special import stdtrit

    stories: dict[str, float] = defaultdict(float)
    for parts in cells.values():
        for story, part in parts.items():
            stories[story] += part
    stories = {story: size for story, size in stories.items() if size}
    if (number := len(stories)) < 2:
        return dict.fromkeys(cells, (0.0, 1.0)) if stories else {}
    whole = sum(stories.values())
    quantile = float(stdtrit(number - 1, 0.975))
    # Leaving a story out moves a share by (its part - share * its size) / (whole - its size).
    # Most stories have no part in a cell, so their sum is made once for all the cells.
    absent = sum((size / (whole - size)) ** 2 for size in stories.values())
    like_stories = whole**2 / sum(size**2 for size in stories.values())
    intervals = {}
    for cell, parts in cells.items():
        share = sum(parts.values()) / whole
        moves = share**2 * absent + sum(
            part * (part - 2 * share * stories[story]) / (whole - stories[story]) ** 2
            for story, part in parts.items()
            if part
        )
        variance, spread = moves * (number - 1) / number, share * (1 - share)
        # At 0% or 100% nothing varies, so assume the worst: that each story is all of one kind.
        cases = like_stories if spread < 1e-9 else spread / max(variance, spread / whole)
        intervals[cell] = wilson_interval(share * cases, cases, quantile)
    return intervals


def spread_over_stories(voices: Collection[tuple[Hashable, str]]) -> dict[str, float]:
    """From each person with each story that quotes them. A person counts once, in equal parts."""
    stories = Counter(person for person, _ in voices)
    parts: dict[str, float] = defaultdict(float)
    for person, story in voices:
        parts[story] += 1 / stories[person]
    return parts


def kappa(verdicts: Sequence[tuple[bool, bool]]) -> float | None:
    """Cohen's. None if both coders always gave one and the same answer."""
    first, second = (sum(side) / len(verdicts) for side in zip(*verdicts, strict=True))
    agreed = sum(one == other for one, other in verdicts) / len(verdicts)
    by_chance = first * second + (1 - first) * (1 - second)
    return (agreed - by_chance) / (1 - by_chance) if by_chance < 1 else None
