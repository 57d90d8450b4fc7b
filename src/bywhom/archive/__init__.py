"""`Archive`, the public face of everything else. The commands and the web view only call this.

The models, readers and writers are imported when they are used, so that a question is answered at
once.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

from bywhom.archive.asking import Asking
from bywhom.archive.correcting import Correcting
from bywhom.archive.file import FilePath, as_list
from bywhom.archive.studying import Studying
from bywhom.records import Skipped
from bywhom.results.adding import Account, Preview
from bywhom.store.extracts import Extract

if TYPE_CHECKING:
    from bywhom.pipeline.job import Job
    from bywhom.pipeline.reading import Source
    from bywhom.read import ReadOptions


class JobOptions(TypedDict, total=False):
    """Keyword arguments of everything that runs the models."""

    jobs: int | None  # processes; by default, as many as the cores and the memory allow
    cluster: str | None  # the address of a Dask scheduler
    # The archive remembers these two. False goes back to the shipped models, or to no background.
    model: FilePath | Literal[False] | None  # a folder that `bywhom train` wrote
    background: FilePath | Literal[False] | None  # a larger archive, for hit counts of names
    # True for bars on standard error, or a function to call with a stage, its done and its total
    progress: bool | Callable[[str, int, int | None], None]


class Archive(Asking, Studying, Correcting):
    """One SQLite file of articles and the people in them. The first `add` creates it.

    >>> archive = Archive("news.db")
    >>> archive.add("exports/")
    >>> archive.said("Ida Holm", about="bridge").to_pandas()

    A `person` is an id or a name. Each call opens the file for itself, so there is nothing to
    close and threads can share an archive.
    """

    def __repr__(self) -> str:
        return f"Archive({str(self.path)!r})"

    def add(
        self,
        *sources: "Source",
        options: "ReadOptions | None" = None,
        keep_mentions: bool = False,
        dry_run: bool = False,
        **job: Unpack[JobOptions],
    ) -> Account:
        """Read and analyse files, folders, ZIPs, DataFrames or iterables of dicts."""
        from bywhom.read import ReadOptions

        return self._job(job).add(sources, options or ReadOptions(), keep_mentions, dry_run)

    def preview(
        self, *sources: "Source", options: "ReadOptions | None" = None, **job: Unpack[JobOptions]
    ) -> Preview:
        """Read the sources as `add` would, and say what they hold. Nothing is stored."""
        from bywhom.read import ReadOptions

        return self._job(job).preview(sources, options or ReadOptions())

    def reanalyse(self, *, everything: bool = False, **job: Unpack[JobOptions]) -> list[Skipped]:
        """Analyse again the articles that other models analysed, and link all names afresh.

        Ids and corrections stay. Returns the articles on which the analysis failed.
        """
        with self._locked() as db:
            return self._job(job).reanalyse(db, everything)

    def remove(self, articles: str | Iterable[str], **job: Unpack[JobOptions]) -> int:
        """Take out the articles with these ids, and all that came from them. Returns how many."""
        with self._locked() as db:
            return self._job(job).remove(db, as_list(articles))

    def _job(self, options: JobOptions) -> "Job":
        from bywhom.pipeline.job import Job, Settings

        return Job(self.path, Settings(**options))


def annotate(
    *sources: "Source",
    options: "ReadOptions | None" = None,
    keep_mentions: bool = False,
    **job: Unpack[JobOptions],
) -> Iterator[dict[str, Any]]:
    """Analyse articles without keeping an archive, and yield them in the annotated format.

    >>> [article] = annotate([{"text": "Ida Holm said that the bridge was late."}])
    >>> article["statements"][0]["speaker"]
    'Ida Holm'

    What could not be read or analysed is reported as a warning.
    """
    from bywhom.export.jsonl import records

    with scratch_archive() as archive:
        account = archive.add(*sources, options=options, keep_mentions=keep_mentions, **job)
        for skip in account.skipped + account.not_analysed:
            warnings.warn(str(skip), stacklevel=2)
        with archive._reading() as db:
            yield from records(Extract(db))


@contextmanager
def scratch_archive() -> Iterator[Archive]:
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="bywhom-") as folder:
        yield Archive(Path(folder, "scratch.db"))
