"""How figures are written in the tables."""

from typing import Any

Row = dict[str, Any]


def percent(share: float) -> float:
    return round(100 * float(share), 1)


def p_value(probability: float) -> str:
    return f"{probability:.2g}"
