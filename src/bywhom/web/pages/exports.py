"""The exports, as downloads."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, cast

from flask import Blueprint, Response, send_file

from bywhom.errors import InputError
from bywhom.web.filtering import Context, SubsetFilter, given, listing
from bywhom.web.served import archive

pages = Blueprint("exports", __name__)

_ENDINGS = {"csv": "zip", "jsonl": "jsonl", "labels": "jsonl", "graphml": "graphml"}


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


def _send(path: Path, name: str) -> Response:
    """From a copy that goes when the download ends, however it ends."""
    copy = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with path.open("rb") as file:
        shutil.copyfileobj(file, copy)
    copy.seek(0)
    return send_file(copy, "application/octet-stream", as_attachment=True, download_name=name)
