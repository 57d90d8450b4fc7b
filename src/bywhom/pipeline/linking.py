"""The stages that decide which mentions, in different articles, are of one person."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, nullcontext
from functools import partial

from bywhom.errors import BywhomError
from bywhom.link.people import wanted_hits
from bywhom.link.sightings import Block, Group
from bywhom.pipeline import tasks
from bywhom.pipeline.stages import Run
from bywhom.pipeline.workers import Crash
from bywhom.store import blocks, database, pending
from bywhom.store.database import transaction
from bywhom.store.hits import HitCounter
from bywhom.store.projection import project

_SIGHTINGS_PER_TASK = 400

Loaded = Iterable[tuple[str, blocks.ToLink]]


def link_names(run: Run) -> None:
    if pending.pending_blocks(run.db):
        with transaction(run.db):
            blocks.move_given_names(run.db)
        marked = pending.pending_blocks(run.db)
        loaded = ((key, blocks.load_block(run.db, key, afresh)) for key, afresh in marked)
        with run.progress.stage("Linking names", len(marked)) as advance:
            for done in _link(run, loaded, partial(blocks.store_groups, run.db)):
                advance(done)


def place_newcomers(run: Run) -> None:
    """Where the user has divided a cluster, ask the linker whom its new mentions are like."""
    db = run.db
    if loaded := [(key, blocks.load_divided(db, key)) for key in blocks.divided_clusters(db)]:
        with transaction(db):
            list(_link(run, loaded, partial(blocks.store_likenesses, db)))
            project(db)


def _link(run: Run, loaded: Loaded, store: Callable[[str, list[Group]], None]) -> Iterator[int]:
    """Yields the number of blocks in each batch that it has stored."""
    with closing(database.connect(run.background)) if run.background else nullcontext() as other:
        work = _batches(loaded, run.models, HitCounter(run.db, other))
        for result in run.workers.map(partial(tasks.link_blocks, run.models), work):
            if isinstance(result, Crash):
                raise BywhomError(
                    f"Linking names failed: {result.problem}. What was stored is safe. "
                    "Run the same command again, with fewer --jobs."
                )
            with transaction(run.db):
                for key, groups in result:
                    store(key, groups)
            yield len(result)


def _batches(loaded: Loaded, models: tasks.Models, counter: HitCounter) -> Iterator[list[Block]]:
    """Most blocks are tiny, so several make one task."""
    model = tasks.namesakes_model(models)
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
