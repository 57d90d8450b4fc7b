"""Compiling inner loops with Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Kept on disk for the next run where Numba may write, and otherwise compiled each time."""
    try:
        return cast(Function, njit(cache=True)(function))
    except RuntimeError:  # both the installation and the user's cache are read-only
        return cast(Function, njit(function))
