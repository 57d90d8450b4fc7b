"""What the tasks share: their input, their output, and how far two sets of spans agree."""

from collections.abc import Iterable, Sequence

from bywhom.errors import InputError
from bywhom.learn.metrics import Score, ratio
from bywhom.records import Span
from bywhom.training.corpora import Labelled

Pairs = Sequence[tuple[Labelled, Labelled]]  # each labelled document, and the prediction for it
Figures = dict[str, float]


def named(score: Score, prefix: str = "") -> Figures:
    return {f"{prefix}p": score.precision, f"{prefix}r": score.recall, f"{prefix}f1": score.f1}


def require(found: object, labels: str) -> None:
    """A score of nothing would read as a failure of the system, so refuse to give one."""
    if not found:
        raise InputError(f"it has no {labels}. Choose another task or corpus.")


def characters(spans: Iterable[Span]) -> set[int]:
    return set().union(*(range(*span) for span in spans))


def match_contents(
    first: Iterable[Iterable[Span]], second: Iterable[Iterable[Span]], above: float = 0.0
) -> dict[int, int]:
    """Pair contents one to one by their positions, starting with those that agree best."""
    ours, theirs = (list(map(characters, contents)) for contents in (first, second))
    candidates = [
        (fit, i, j)
        for i, one in enumerate(ours)
        for j, other in enumerate(theirs)
        if (fit := _agreement(one, other)) > above
    ]
    matches: dict[int, int] = {}
    for _, i, j in sorted(candidates, reverse=True):
        if i not in matches and j not in matches.values():
            matches[i] = j
    return matches


def _agreement(first: set[int], second: set[int]) -> float:
    """The Jaccard index."""
    shared = len(first & second)
    return ratio(shared, len(first) + len(second) - shared)


def touch(first: Span | None, second: Span | None) -> bool:
    return first is not None and second is not None and first.overlaps(second)
