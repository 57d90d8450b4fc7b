"""Subsets, and what puts many answers together: dossiers, reports and exports."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TextIO, Unpack

from bywhom.archive.file import ArchiveFile, FilePath, as_list
from bywhom.filters import Filters, StatementFilters, Values
from bywhom.results import (
    Dossier,
    Listing,
    Subset,
)
from bywhom.store import (
    subsets,
)
from bywhom.store.people import find_person


class Studying(ArchiveFile):
    def subset(self, name: str, **filters: Unpack[StatementFilters]) -> Subset:
        """Save filters under a name, for `subset=name` in any listing. With none, describe it."""
        if not filters:
            with self._reading() as db:
                return subsets.describe_subset(db, name)
        with self._writing() as db:
            return subsets.save_subset(db, name, filters)

    def subsets(self) -> Listing[Subset]:
        """The saved subsets, with their sizes as they are now."""
        with self._reading() as db:
            return subsets.list_subsets(db)

    def subset_names(self) -> list[str]:
        """Only their names, which is quicker."""
        with self._reading() as db:
            return subsets.subset_names(db)

    def delete_subset(self, name: str) -> None:
        """Forget a subset's filters. Its articles stay."""
        with self._writing() as db:
            subsets.delete_subset(db, name)

    def dossier(
        self, person: str, *, limit: int | None = None, **filters: Unpack[Filters]
    ) -> Dossier:
        """A person's dated roles, subjects and opinions, and the records that may also be theirs.

        `limit` goes for the descriptions and for each list of opinions.
        """
        from bywhom.store.dossiers import compile_dossier

        with self._reading() as db:
            return compile_dossier(db, find_person(db, person), limit, filters)

    def report(
        self,
        output: FilePath | TextIO,
        *,
        by: str | Sequence[str] = (),
        title: str | None = None,
        **filters: Unpack[StatementFilters],
    ) -> None:
        """Write a study as one HTML page: tables with intervals, charts, examples and method."""
        from bywhom.export.report import write_report

        with self._reading() as db:
            target = Path(output) if isinstance(output, str | os.PathLike) else output
            write_report(db, target, as_list(by), title, filters)

    def export(
        self,
        output: FilePath | TextIO,
        *,
        format: Literal["jsonl", "csv", "graphml", "dna"] = "jsonl",
        text: bool = True,
        labels: bool = False,
        subset: Values = None,
    ) -> None:
        """Write everything, or a subset, to a file, or for "csv" to four files in a folder.

        Without `text`, the articles' words are left out. With `labels`, only corrected articles
        are written, for `bywhom train`.
        """
        from bywhom.export.formats import export

        with self._reading() as db:
            target = Path(output) if isinstance(output, str | os.PathLike) else output
            export(db, target, format, text, labels, subset)
