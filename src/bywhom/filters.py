"""The ways to narrow a listing."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

# Below this, an opinion is wrong about as often as it is right.
OPINION_CONFIDENCE = 0.6


class Filters(TypedDict, total=False):
    """Keyword arguments that every listing takes. None means no restriction."""

    since: str | None  # 2021, 2021-03 or 2021-03-04
    until: str | None  # inclusive
    outlet: str | None
    where: Mapping[str, object] | None  # a field's value, or a list of values


class StatementFilters(Filters, total=False):
    """Those that listings of statements, and counts of them, take as well."""

    about: str | None  # words that the statement holds, in any of their forms
    kinds: Sequence[str] | None  # direct, indirect, mixed, belief, intention; or speech
    direct: bool
    min_confidence: float | None
