"""The tables that an experiment ends in, written as Markdown to read and as CSV to analyse."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bywhom.errors import InputError

Row = Mapping[str, object]

_WRITTEN = (".csv", ".md", ".png", ".txt")


class Table(NamedTuple):
    file: str
    title: str
    rows: Sequence[Row]  # all with the same keys

    def markdown(self) -> str:
        lines = [self.rows[0], ["---"] * len(self.rows[0]), *(row.values() for row in self.rows)]
        body = "".join(f"| {' | '.join(map(str, cells))} |\n" for cells in lines)
        return f"## {self.title}\n\n{body}"

    def write_csv(self, folder: Path) -> None:
        with (folder / f"{self.file}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([self.rows[0], *(row.values() for row in self.rows)])


def make_folder(folder: Path) -> None:
    """Before the long work, not after it."""
    mark = folder / ".bywhom-results"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not mark.exists() and any(path.suffix in _WRITTEN for path in folder.iterdir()):
            raise InputError(
                f"{folder} holds tables, plots or notes that could be lost. Name a new folder."
            )
        mark.touch()
    except OSError as error:
        raise InputError(f"Cannot make {folder}: {error.strerror}. Name another folder.") from error


def write_results(heading: str, tables: Sequence[Table], folder: Path) -> None:
    """Each table as a CSV file, and all of them in results.md."""
    for table in tables:
        table.write_csv(folder)
    sections = [f"# {heading}\n", *(table.markdown() for table in tables)]
    (folder / "results.md").write_text("\n".join(sections), encoding="utf-8")
