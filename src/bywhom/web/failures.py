"""Errors as pages that say what happened and what to do next."""

import re

from flask import Flask, render_template, request
from werkzeug.exceptions import HTTPException

from bywhom.errors import (
    AmbiguousError,
    ArchiveError,
    BywhomError,
    CorrectionError,
    ModelError,
    NotFoundError,
)
from bywhom.web.background import BusyError
from bywhom.web.filtering import for_pages

_HEADINGS: dict[type[BywhomError], tuple[int, str]] = {
    NotFoundError: (404, "Not in this archive"),
    CorrectionError: (409, "The correction was not made"),
    ArchiveError: (503, "The archive cannot be used just now"),
    BusyError: (409, "One thing at a time"),
    ModelError: (503, "The model cannot be used"),
}
_UNDO_ADVICE = re.compile(r" bywhom undo ARCHIVE (\d+)$")  # here that is a button


def install(app: Flask) -> None:
    app.register_error_handler(BywhomError, _explain_error)
    app.register_error_handler(HTTPException, _explain_status)
    app.register_error_handler(OSError, _explain_disk)


def _explain_error(error: BywhomError) -> tuple[str, int]:
    status, heading = _HEADINGS.get(type(error), (400, "That did not work"))
    message = str(error)
    if isinstance(error, AmbiguousError):
        for field, value in request.form.items():
            if value.strip() == error.name:
                return render_template("which.html", error=error, field=field), 409
    if undo := _UNDO_ADVICE.search(message):
        return _page(status, heading, message[: undo.start()], int(undo[1]))
    return _page(status, heading, for_pages(message))


def _explain_status(error: HTTPException) -> tuple[str, int]:
    return _page(error.code or 500, error.name, error.description)


def _explain_disk(error: OSError) -> tuple[str, int]:
    advice = "Check the free space, and that you may write to the archive's folder."
    return _page(507, "A file could not be written", f"{error}. {advice}")


def _page(
    status: int, heading: str, message: str | None, undo: int | None = None
) -> tuple[str, int]:
    return render_template("error.html", heading=heading, message=message, undo=undo), status
