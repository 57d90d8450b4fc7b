"""Cells and Python objects as JSON values."""

import math
from collections.abc import Mapping
from datetime import date, time
from typing import Any

from bywhom.read.cleaning import storable, tidy_line

_PLACEHOLDERS = frozenset({"NULL", "null", "None", "NaN", "nan", "NaT", "NA", "N/A", "#N/A"})


def json_value(value: Any) -> Any:
    """The nearest JSON value. Every way of saying "missing" becomes None."""
    if isinstance(value, str):
        return storable(str(value))
    if value is None or type(value).__name__ in ("NaTType", "NAType"):
        return None
    if hasattr(value, "dtype") and hasattr(value, "tolist"):
        return _numpy_value(value)
    if isinstance(value, int | float):
        return None if isinstance(value, float) and not math.isfinite(value) else value
    if isinstance(value, Mapping):
        return {storable(str(key)): json_value(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [json_value(inner) for inner in value]
    if isinstance(value, set | frozenset):
        return sorted(map(json_value, value), key=str)
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    return storable(value.decode("utf-8", "replace") if isinstance(value, bytes) else str(value))


def _numpy_value(value: Any) -> Any:
    if value.dtype.kind == "M":  # in nanoseconds, `tolist` would give an integer
        value = value.astype("datetime64[us]")
    plain = value.tolist()
    return float(plain) if type(plain) is type(value) else json_value(plain)


def is_missing(value: Any) -> bool:
    """Empty, or a word that a crawler or a statistics program writes for nothing."""
    if isinstance(value, str):
        return not value or value.isspace() or value in _PLACEHOLDERS
    return value is None or value == []


def as_label(value: Any) -> str | None:
    """A value as a title, an outlet or a byline. A list of authors is joined by semicolons."""
    if isinstance(value, list):
        return "; ".join(filter(None, map(as_label, value))) or None
    if isinstance(value, dict):  # {"id": null, "name": "Harbour Post"}
        keys = ("name", "title", "main", "original", "rendered", "$date", "$oid")
        return next((label for key in keys if (label := as_label(value.get(key)))), None)
    if isinstance(value, float) and value.is_integer():  # pandas, in a column with gaps
        value = int(value)
    label = None if value is None else tidy_line(str(value))
    return None if is_missing(label) else label
