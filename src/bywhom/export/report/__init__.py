"""A study as one HTML page that needs no other file.

It holds no time of writing and no path, so the same archive gives the same bytes.
"""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from sqlite3 import Connection
from typing import TextIO

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from bywhom.errors import InputError
from bywhom.export.files import check_replaceable, writing
from bywhom.export.report.contents import gather
from bywhom.filters import StatementFilters
from bywhom.store.articles import source_files
from bywhom.store.intervals import wilson_interval
from bywhom.wording import counted, one_line

_MARK = '<meta name="generator" content="bywhom report">'


def write_report(
    db: Connection,
    output: Path | TextIO,
    by: Sequence[str],
    title: str | None,
    filters: StatementFilters,
) -> None:
    if isinstance(output, Path):
        check_replaceable(output, lambda file: _MARK in file.read(500), source_files(db))
        if output.suffix.lower() not in ("", ".html", ".htm"):
            raise InputError(
                f"{output} would hold HTML, so end its name in .html. "
                "For a PDF, open that page in a browser and print it."
            )
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {
        "n": "{:,}".format,
        "percent": lambda share: "–" if share is None else f"{share:.1%}",
        "range": lambda ends: "" if None in ends else f"{100 * ends[0]:.1f}–{100 * ends[1]:.1f}",
        "counted": counted,
        "one_line": one_line,
    }
    study = gather(db, by or ("outlet", "role"), title, filters)
    page = pages.get_template("report.html").render(study, mark=_MARK, wilson=wilson_interval)
    with writing(output) if isinstance(output, Path) else nullcontext(output) as file:
        file.write(page)
