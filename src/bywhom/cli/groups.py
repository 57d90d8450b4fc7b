"""Flags that come in groups, so that each list of them is written once.

A command takes a group as one parameter, annotated with `Group(make)`. The parameters of `make`
become flags in its place, and the command gets what `make` returns.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any


class Group:
    def __init__(self, make: Callable[..., object], only: Callable[[str], bool] = bool) -> None:
        self.make = make
        parameters = inspect.signature(make).parameters.values()
        self.flags = [
            each.replace(kind=each.KEYWORD_ONLY) for each in parameters if only(each.name)
        ]


def with_groups(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command as Typer must see it."""
    signature = inspect.signature(command)
    groups = {
        name: mark
        for name, parameter in signature.parameters.items()
        for mark in getattr(parameter.annotation, "__metadata__", ())
        if isinstance(mark, Group)
    }

    @wraps(command)
    def run(**arguments: Any) -> None:
        made = {
            name: group.make(**{flag.name: arguments.pop(flag.name) for flag in group.flags})
            for name, group in groups.items()
        }
        command(**arguments, **made)

    parameters = [
        each
        for name, own in signature.parameters.items()
        for each in (groups[name].flags if name in groups else [own])
    ]
    run.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
