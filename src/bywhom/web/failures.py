"""Errors as pages that say what happened and what to do next."""

import re

from flask import Flask, render_template
from werkzeug.exceptions import HTTPException

from bywhom.errors import ArchiveError, BywhomError, CorrectionError, ModelError, NotFoundError

_HEADINGS: dict[type[BywhomError], tuple[int, str]] = {
    NotFoundError: (404, "Not in this archive"),
    CorrectionError: (409, "The correction was not made"),
    ArchiveError: (503, "The archive cannot be used just now"),
    ModelError: (503, "The model cannot be used"),
}
# The library's advice is for the command line. Here an undo is a button, and the rest are links.
_UNDO_ADVICE = re.compile(r" bywhom undo ARCHIVE (\d+)$")
_FLAG = re.compile(r"(?<!\S)--(?=since|until|outlet|near|where)")
_OTHER_ADVICE = re.compile(r" To [a-z ]+: bywhom \w+ ARCHIVE.*$")


def install(app: Flask) -> None:
    app.register_error_handler(BywhomError, _explain_error)
    app.register_error_handler(HTTPException, _explain_status)


def _explain_error(error: BywhomError) -> tuple[str, int]:
    status, heading = _HEADINGS.get(type(error), (400, "That did not work"))
    message = _FLAG.sub("", str(error))  # here `since` is a field, and not a flag
    if undo := _UNDO_ADVICE.search(message):
        return _page(status, heading, message[: undo.start()], int(undo[1]))
    return _page(status, heading, _OTHER_ADVICE.sub("", message))


def _explain_status(error: HTTPException) -> tuple[str, int]:
    return _page(error.code or 500, error.name, error.description)


def _page(
    status: int, heading: str, message: str | None, undo: int | None = None
) -> tuple[str, int]:
    return render_template("error.html", heading=heading, message=message, undo=undo), status
