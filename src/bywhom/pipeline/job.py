"""The main job, from top to bottom.

Each stage finds its work marked in the archive and clears the marks as it commits. So the job that
follows a killed one simply finishes it, and `remove` and `reanalyse` only have to leave marks.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from bywhom.errors import BywhomError, InputError
from bywhom.language.spacy_model import model_folder
from bywhom.link.people import wanted_hits
from bywhom.link.sightings import Block, Group
from bywhom.model_files import KINDS
from bywhom.pipeline import tasks
from bywhom.pipeline.preview import Previewer
from bywhom.pipeline.progress import Listener, Progress
from bywhom.pipeline.reading import NothingFound, Source, read_sources
from bywhom.pipeline.remembered import Choice, chosen_background, chosen_model
from bywhom.pipeline.tasks import Models
from bywhom.pipeline.versions import reader_version, stale_articles, stale_model_sets
from bywhom.pipeline.workers import Crash, Inline, Pool, Workers, default_jobs
from bywhom.read import Item, ReadOptions
from bywhom.records import Skipped
from bywhom.results import Account, Preview
from bywhom.store import analyses, blocks, database, pending, stories
from bywhom.store.articles import load_article
from bywhom.store.database import transaction
from bywhom.store.hits import HitCounter
from bywhom.store.info import model_sets, remember, remember_skipped, setting
from bywhom.store.intake import Intake
from bywhom.store.projection import project, project_rows
from bywhom.store.removal import erase_removed, remove_articles
from bywhom.wording import stale_note

T = TypeVar("T")

_ARTICLES_PER_COMMIT = 16
_ARTICLES_PER_WORKER = 20  # for fewer, starting a process costs more than it saves
_SIGHTINGS_PER_TASK = 400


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
        self._models = Models.find(own)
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
        with ExitStack() as stack:
            if not dry_run:
                stack.enter_context(database.sole_writer(self._path))
            intake = stack.enter_context(closing(Intake(reader_version())))
            reading = read_sources(sources, options, keep_mentions, intake, self._progress, watch)
            with self._archive() as present:
                intake.plan(present)
            added, foreign = intake.count("new", "revised"), intake.not_english()
            notes = [f"{file}: {name} is not in English, so it is stored but not analysed."
                     for file, name in foreign] + intake.notes()  # fmt: skip
            updated = intake.count("reread", "updated")
            failures: list[Skipped] = []
            if not dry_run:
                workers = stack.enter_context(closing(self._workers(added + updated)))
                db = stack.enter_context(closing(database.connect(self._path, create=True)))
                notes += self._store(db, intake, added + updated + intake.count("unchanged"))
                with transaction(db):
                    remember_skipped(db, reading.files, reading.skipped)
                failures = self._finish(db, workers)
                notes += [stale_note(stale, self._path)] if (stale := stale_articles(db)) else []
            return Account(
                files=len(reading.files),
                added=added,
                already_present=intake.records - added,
                updated=updated,
                superseded=intake.count("revised"),
                not_english=len(foreign),
                skipped=tuple(reading.skipped),
                not_analysed=tuple(failures),
                notes=(*reading.notes, *notes),
                seconds=dict(self._progress.seconds),
                not_understood=tuple(reading.not_understood),
                with_furniture=reading.with_furniture,
            )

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

    def _finish(self, db: Connection, workers: Workers) -> list[Skipped]:
        """Do whatever is marked as left to do. Returns the articles that could not be analysed."""
        self._find_reprints(db)
        failures = self._analyse(db, workers)
        self._link(db, workers)
        self._summarise(db)
        self._place_newcomers(db, workers)
        erase_removed(db)
        return failures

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
        if articles:
            model_folder()  # fetched here, once, rather than by every worker
        jobs = self._settings.jobs or min(default_jobs(), articles // _ARTICLES_PER_WORKER)
        return Pool(jobs) if jobs > 1 else Inline()

    def _model_set(self, db: Connection) -> int:
        versions = {name: value for name, value in self._models.versions if name != "namesakes"}
        return analyses.model_set(db, versions)

    def _store(self, db: Connection, intake: Intake, total: int) -> list[str]:
        """In one transaction, so that a second try gives every article the same id."""
        clashes = []
        with self._progress.stage("Storing", total) as advance, transaction(db):
            self._remember_choices(db)
            for clash in intake.store(db):
                clashes += [clash] if clash else []
                advance(1)
        return clashes

    def _find_reprints(self, db: Connection) -> None:
        articles = pending.articles_without_story(db)
        with self._progress.stage("Finding reprints", len(articles)) as advance:
            for batch in _batches(articles, 500):
                with transaction(db):
                    for article in batch:
                        stories.find_story(db, article)
                advance(len(batch))

    def _analyse(self, db: Connection, workers: Workers) -> list[Skipped]:
        keys = pending.waiting_articles(db)
        articles = (load_article(db, key) for key in keys)
        results = workers.map(partial(tasks.analyse_article, self._models), articles)
        failures = []
        with self._progress.stage("Analysing", len(keys)) as advance:
            for batch in _batches(zip(keys, results, strict=True), _ARTICLES_PER_COMMIT):
                with transaction(db):
                    model_set = self._model_set(db)
                    for key, result in batch:
                        if isinstance(result, Crash):
                            failures.append(analyses.store_failure(db, key, result.problem))
                        else:
                            analyses.store_findings(db, key, result, model_set)
                    project_rows(db)
                advance(len(batch))
        return failures

    def _link(self, db: Connection, workers: Workers) -> None:
        if marked := pending.pending_blocks(db):
            loaded = ((key, blocks.load_block(db, key, afresh)) for key, afresh in marked)
            with self._progress.stage("Linking names", len(marked)) as advance:
                for done in self._run_linker(db, workers, loaded, partial(blocks.store_groups, db)):
                    advance(done)

    def _summarise(self, db: Connection) -> None:
        with self._progress.stage("Summarising"), transaction(db):
            for story in pending.pending_stories(db):
                stories.mark_originals(db, story)
            project(db)

    def _place_newcomers(self, db: Connection, workers: Workers) -> None:
        """Where the user has divided a cluster, ask the linker whom its new mentions are like."""
        loaded = [(key, blocks.load_divided(db, key)) for key in blocks.divided_clusters(db)]
        if loaded:
            with transaction(db):
                list(self._run_linker(db, workers, loaded, partial(blocks.store_likenesses, db)))
                project(db)

    def _run_linker(
        self,
        db: Connection,
        workers: Workers,
        loaded: Iterable[tuple[str, blocks.ToLink]],
        store: Callable[[str, list[Group]], None],
    ) -> Iterator[int]:
        """Yields the number of blocks in each batch that it has stored."""
        with ExitStack() as stack:
            background = None
            if self._background:
                background = stack.enter_context(closing(database.connect(self._background)))
            work = self._blocks(loaded, HitCounter(db, background))
            for result in workers.map(partial(tasks.link_blocks, self._models), work):
                if isinstance(result, Crash):
                    raise BywhomError(
                        f"Linking names failed: {result.problem}. What was stored is safe. "
                        "Run the same command again, with fewer --jobs."
                    )
                with transaction(db):
                    for key, groups in result:
                        store(key, groups)
                yield len(result)

    def _blocks(
        self, loaded: Iterable[tuple[str, blocks.ToLink]], counter: HitCounter
    ) -> Iterator[list[Block]]:
        """Most blocks are tiny, so several make one task."""
        model = tasks.namesakes_model(self._models)
        batch, size = [], 0
        for key, (loose, known) in loaded:
            sightings = [*loose, *(each for person in known for each in person.exemplars)]
            batch.append(Block(key, loose, known, counter.answer(wanted_hits(sightings, model))))
            size += len(sightings)
            if size >= _SIGHTINGS_PER_TASK:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch


def _batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
