"""Strings and rows of unequal length as flat arrays, which an NPZ file holds without pickling."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


def pack_strings(strings: Iterable[str]) -> NDArray[np.uint8]:
    """No string may hold a line feed."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def unpack_strings(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


def pack_rows(name: str, rows: Sequence[Sequence[int]]) -> dict[str, Any]:
    """The arrays from which `Ragged` reads the rows back."""
    return {
        name: np.array([value for row in rows for value in row], np.int32),
        f"{name}_sizes": np.array([len(row) for row in rows], np.uint16),
    }


class Ragged:
    """Rows of unequal length, stored end to end."""

    def __init__(self, arrays: Mapping[str, Any], name: str) -> None:
        self.values = arrays[name]
        self.bounds = np.concatenate([[0], np.cumsum(arrays[f"{name}_sizes"], dtype=np.int64)])

    def place(self, row: int) -> slice:
        return slice(self.bounds[row], self.bounds[row + 1])

    def __getitem__(self, row: int) -> list[int]:
        return self.values[self.place(row)].tolist()
