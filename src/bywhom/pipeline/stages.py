"""The stages that work on articles. Each finds its work marked, and clears marks as it commits."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from more_itertools import chunked

from bywhom.pipeline import tasks
from bywhom.pipeline.progress import Progress
from bywhom.pipeline.workers import Crash, Workers
from bywhom.records import Skipped
from bywhom.store import analyses, pending, stories
from bywhom.store.articles import load_article
from bywhom.store.database import transaction
from bywhom.store.projection import project, project_rows

_ARTICLES_PER_COMMIT = 16
_STORIES_PER_COMMIT = 500


@dataclass(frozen=True)
class Run:
    """What every stage works with."""

    db: Connection
    workers: Workers
    models: tasks.Models
    background: Path | None
    progress: Progress


def find_reprints(run: Run) -> None:
    articles = pending.articles_without_story(run.db)
    with run.progress.stage("Finding reprints", len(articles)) as advance:
        for batch in chunked(articles, _STORIES_PER_COMMIT):
            with transaction(run.db):
                for article in batch:
                    stories.find_story(run.db, article)
            advance(len(batch))


def analyse_articles(run: Run) -> list[Skipped]:
    """Returns those that could not be analysed."""
    db, failures = run.db, []
    keys = pending.waiting_articles(db)
    articles = (load_article(db, key) for key in keys)
    results = run.workers.map(partial(tasks.analyse_article, run.models), articles)
    versions = {name: value for name, value in run.models.versions if name != "namesakes"}
    with run.progress.stage("Analysing", len(keys)) as advance:
        for batch in chunked(zip(keys, results, strict=True), _ARTICLES_PER_COMMIT):
            with transaction(db):
                model_set = analyses.model_set(db, versions)
                for key, result in batch:
                    if isinstance(result, Crash):
                        failures.append(analyses.store_failure(db, key, result.problem))
                    else:
                        analyses.store_findings(db, key, result, model_set)
                project_rows(db)
            advance(len(batch))
    return failures


def summarise(run: Run) -> None:
    """Derive what users see from the models' results and the corrections in force."""
    with run.progress.stage("Summarising"), transaction(run.db):
        for story in pending.pending_stories(run.db):
            stories.mark_originals(run.db, story)
        project(run.db)
