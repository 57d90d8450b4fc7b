"""The archive behind a request, and its answers, remembered until it changes."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from flask import Flask, current_app, g, request
from werkzeug.local import LocalProxy

from bywhom.archive import Archive

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_MOST_ANSWERS = 1000

archive = cast(Archive, LocalProxy(lambda: current_app.extensions["archive"]))


@dataclass
class _Slot:
    lock: Lock = field(default_factory=Lock)  # whoever asks second waits for the first's answer
    answer: Any = None


class _Memory:
    """The answers last used, all from one revision of the archive."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._revision: str | None = None
        self._slots: OrderedDict[str, _Slot] = OrderedDict()

    def slot(self, revision: str, question: str) -> _Slot:
        with self._lock:
            if revision != self._revision:
                self._revision = revision
                self._slots.clear()
            slot = self._slots.setdefault(question, _Slot())
            self._slots.move_to_end(question)
            if len(self._slots) > _MOST_ANSWERS:
                self._slots.popitem(last=False)
            return slot


def install(app: Flask, served: Archive) -> None:
    app.extensions.update(archive=served, answers=_Memory())

    @app.teardown_request
    def forget(_: BaseException | None) -> None:
        if request.method == "POST":  # some disks keep times too coarsely to show a quick change
            app.extensions["answers"] = _Memory()


def remembered(
    ask: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """Call a named function or method, or a partial of one, unless its answer is known.

    The answer is shared between requests, so it must not be changed.
    """
    if "revision" not in g:
        g.revision = archive.revision
    slot = current_app.extensions["answers"].slot(g.revision, repr((ask, args, kwargs)))
    with slot.lock:
        if slot.answer is None:
            slot.answer = ask(*args, **kwargs)
        return slot.answer
