"""The main job. `Job.add` reads and stores the articles, and `finish` lists what follows.

Each stage finds its work marked in the archive and clears the marks as it commits. So the job that
follows a killed one simply finishes it, and `remove` and `reanalyse` only have to leave marks.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from sqlite3 import Connection

from bywhom.errors import InputError
from bywhom.model_files import KINDS
from bywhom.pipeline import tasks
from bywhom.pipeline.linking import link_names, place_newcomers
from bywhom.pipeline.preview import Previewer
from bywhom.pipeline.progress import Listener, Progress
from bywhom.pipeline.reading import NothingFound, Reading, Source, read_sources
from bywhom.pipeline.remembered import Choice, chosen_background, chosen_model
from bywhom.pipeline.stages import Run, analyse_articles, find_reprints, summarise
from bywhom.pipeline.versions import reader_version, stale_articles, stale_model_sets
from bywhom.pipeline.workers import Inline, Pool, Workers, default_jobs
from bywhom.read import Item, ReadOptions
from bywhom.records import Skipped
from bywhom.results.adding import Account, Preview
from bywhom.store import database, pending
from bywhom.store.database import transaction
from bywhom.store.info import model_sets, remember, remember_skipped, setting
from bywhom.store.intake import Intake
from bywhom.store.removal import erase_removed, remove_articles
from bywhom.wording import stale_note

_NO_HITS = (
    "The background archive is remembered, but this namesakes model counts no hits in it. "
    "For one that does: bywhom train namesakes CORPUS --learner paper -o DIR"
)
_ARTICLES_PER_WORKER = 20  # for fewer, starting a process costs more than it saves


def finish(run: Run) -> list[Skipped]:
    """Do whatever is marked as left to do. Returns the articles that could not be analysed."""
    find_reprints(run)
    failures = analyse_articles(run)
    link_names(run)
    summarise(run)
    place_newcomers(run)
    erase_removed(run.db)
    return failures


@dataclass(frozen=True)
class Settings:
    jobs: int | None = None
    cluster: str | None = None
    model: Choice = None
    background: Choice = None
    progress: bool | Listener = False


class Job:
    """Checks the settings when it is made, before anything is read or written."""

    def __init__(self, path: Path, settings: Settings) -> None:
        if settings.jobs is not None and settings.jobs < 1:
            raise InputError(f"The number of jobs must be 1 or more, not {settings.jobs}.")
        self._path = path
        self._settings = settings
        self._progress = Progress(settings.progress)
        with self._archive() as db:
            own = chosen_model(db, settings.model)
            self._background = chosen_background(db, settings.background)
        self._models = tasks.Models.find(own)
        if own:
            tasks.article_models(self._models)
            tasks.namesakes_model(self._models)
        if self._background:
            database.connect(self._background).close()

    def add(
        self,
        sources: Sequence[Source],
        options: ReadOptions,
        keep_mentions: bool,
        dry_run: bool,
        watch: Callable[[Item], None] = lambda item: None,
    ) -> Account:
        with (
            nullcontext() if dry_run else database.sole_writer(self._path),
            closing(Intake(reader_version())) as intake,
        ):
            reading = read_sources(sources, options, keep_mentions, intake, self._progress, watch)
            with self._archive() as present:
                intake.plan(present)
            account = reading.account(intake)
            if not dry_run:
                account = self._take_in(intake, reading, account)
            return replace(account, seconds=dict(self._progress.seconds))

    def preview(self, sources: Sequence[Source], options: ReadOptions) -> Preview:
        seen = Previewer()
        try:
            account = self.add(sources, options, keep_mentions=False, dry_run=True, watch=seen.see)
        except NothingFound:
            return seen.preview(new=0)
        return seen.preview(account.added, account.notes)

    def reanalyse(self, db: Connection, everything: bool) -> list[Skipped]:
        with transaction(db):
            self._remember_choices(db)
            stale = stale_model_sets(db, dict(self._models.versions))
            keys = [key for key, *_ in model_sets(db) if everything or key in stale]
            self._mark_for_reanalysis(db, keys)
        with closing(self._workers(0)) as workers:
            return self._finish(db, workers)

    def remove(self, db: Connection, articles: Iterable[str]) -> int:
        with transaction(db):
            self._remember_choices(db)
            removed = remove_articles(db, articles)
        with closing(self._workers(0)) as workers:
            self._finish(db, workers)
        return removed

    def _take_in(self, intake: Intake, reading: Reading, planned: Account) -> Account:
        """The workers come first, so that nothing is stored if they cannot be had."""
        changed = planned.added + planned.updated
        with (
            closing(self._workers(changed)) as workers,
            closing(database.connect(self._path, create=True)) as db,
        ):
            notes = self._store(db, intake, changed + intake.count("unchanged"))
            with transaction(db):
                remember_skipped(db, reading.files, reading.skipped)
            failures = self._finish(db, workers)
            if self._settings.background and not tasks.namesakes_model(self._models).counts_hits:
                notes.append(_NO_HITS)
            if stale := stale_articles(db):
                notes.append(stale_note(stale, self._path))
        return replace(planned, not_analysed=tuple(failures), notes=(*planned.notes, *notes))

    def _store(self, db: Connection, intake: Intake, total: int) -> list[str]:
        """In one transaction, so that a second try gives every article the same id."""
        clashes = []
        with self._progress.stage("Storing", total) as advance, transaction(db):
            self._remember_choices(db)
            for clash in intake.store(db):
                clashes += [clash] if clash else []
                advance(1)
        return clashes

    def _finish(self, db: Connection, workers: Workers) -> list[Skipped]:
        return finish(Run(db, workers, self._models, self._background, self._progress))

    @contextmanager
    def _archive(self) -> Iterator[Connection | None]:
        """None until the first `add` has made it."""
        if not database.exists(self._path):
            yield None
            return
        with database.explaining(self._path), closing(database.connect(self._path)) as db:
            yield db

    def _remember_choices(self, db: Connection) -> None:
        """Other models than before are applied to the whole archive, so that it is never mixed."""
        background = self._background and self._background.resolve()
        for name, path in (("model", self._models.own), ("background", background)):
            if setting(db, name) != (chosen := str(path) if path else None):
                remember(db, name, chosen)
                models = {k: v for k, v in self._models.versions if k in KINDS}
                stale = stale_model_sets(db, models) if name == "model" else {}
                self._mark_for_reanalysis(db, stale)
        if not setting(db, "namesakes model"):
            self._mark_for_reanalysis(db, ())

    def _mark_for_reanalysis(self, db: Connection, model_sets: Iterable[int]) -> None:
        pending.mark_for_reanalysis(db, model_sets)
        remember(db, "namesakes model", dict(self._models.versions)["namesakes"])

    def _workers(self, new_articles: int) -> Workers:
        if self._settings.cluster:
            from bywhom.pipeline.cluster import Cluster

            return Cluster(self._settings.cluster, self._models)
        with self._archive() as db:
            articles = new_articles + (len(pending.waiting_articles(db)) if db else 0)
        jobs = self._settings.jobs or min(default_jobs(), articles // _ARTICLES_PER_WORKER)
        return Pool(jobs) if jobs > 1 else Inline()
