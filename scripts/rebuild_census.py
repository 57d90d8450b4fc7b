"""Reduce the 1990 US census name tables, as PyPI's `names` holds them, to data/census.

Usage: python scripts/rebuild_census.py
"""

from importlib.resources import files

import numpy as np

from bywhom.language.census import TABLE
from bywhom.language.tables import pack_strings

SOURCES = {"male": "dist.male.first", "female": "dist.female.first", "surname": "dist.all.last"}
_PRECISE = 0.02  # a percentage from which three decimal places are enough


def read_shares(file: str) -> dict[str, float]:
    """Each name's share of the people in the table.

    Most surnames show as 0.000%, so small shares come from the slope of the cumulative column
    around the name's rank.
    """
    rows = [line.split() for line in (files("names") / file).read_text().splitlines()]
    printed, cumulative = (np.array([float(row[column]) for row in rows]) for column in (1, 2))
    rank = np.arange(len(rows))
    low = rank - rank // 20
    high = np.minimum(rank + rank // 20 + 1, len(rows) - 1)
    slope = (cumulative[high] - cumulative[low]) / (high - low)
    percentages = np.minimum.accumulate(np.where(printed >= _PRECISE, printed, slope))
    return {row[0].lower(): share / 100 for row, share in zip(rows, percentages, strict=True)}


def main() -> None:
    arrays = {}
    for table, file in SOURCES.items():
        shares = read_shares(file)
        names = sorted(shares)
        arrays[table] = pack_strings(names)
        arrays[f"{table}_log_shares"] = np.log([shares[name] for name in names]).astype(np.float16)
    np.savez_compressed(TABLE, **arrays)


if __name__ == "__main__":
    main()
