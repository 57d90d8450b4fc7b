"""The exports, as downloads."""

import io
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, cast

from flask import Blueprint, Response, send_file

from bywhom.errors import InputError
from bywhom.filters import StatementFilters
from bywhom.web.filtering import Context, SubsetFilter, given, given_all, listing
from bywhom.web.served import archive

pages = Blueprint("exports", __name__)

# A report stands alone, so its styles are inline. It has no script.
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
_ENDINGS = {"csv": "zip", "jsonl": "jsonl", "labels": "jsonl", "graphml": "graphml", "dna": "csv"}


@pages.get("/export")
@listing(SubsetFilter, "study/export.html")
def index(filters: SubsetFilter) -> Context | Response:
    if not (kind := given("format")):
        return {}
    if kind not in _ENDINGS:
        raise InputError(f"--format is one of {', '.join(_ENDINGS)}, and not {kind!r}.")
    name = f"{archive.path.stem}{'-labels' * (kind == 'labels')}.{_ENDINGS[kind]}"
    with TemporaryDirectory(prefix="bywhom-") as folder:
        made = Path(folder, "export")
        try:
            archive.export(
                made,
                format=cast(Any, "jsonl" if kind == "labels" else kind),
                text=not given("no_text"),
                labels=kind == "labels",
                subset=filters.get("subset"),
            )
        except InputError as error:
            raise InputError(str(error).replace(str(made), name)) from error
        if made.is_dir():
            made = Path(shutil.make_archive(str(made), "zip", made))
        return _send(made, name)


@pages.get("/report")
@listing(StatementFilters, "study/report.html")
def report(filters: StatementFilters) -> Context | Response:
    if given("format") != "html":
        return {}
    by = list(dict.fromkeys(given_all("rows") + given_all("columns")))
    archive.report(page := io.StringIO(), by=by, title=given("title"), **filters)
    response = send_file(
        io.BytesIO(page.getvalue().encode(errors="replace")),
        "text/html",
        as_attachment=bool(given("download")),
        download_name=f"{archive.path.stem}-report.html",
    )
    response.headers["Content-Security-Policy"] = _REPORT_POLICY
    return response


def _send(path: Path, name: str) -> Response:
    """From a copy that goes when the download ends, however it ends."""
    copy = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with path.open("rb") as file:
        shutil.copyfileobj(file, copy)
    copy.seek(0)
    return send_file(copy, "application/octet-stream", as_attachment=True, download_name=name)
