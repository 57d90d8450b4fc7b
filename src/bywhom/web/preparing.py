"""Making the slowest pages before anyone asks for them, so that their answers are remembered."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from flask import Flask

from bywhom.archive import Archive
from bywhom.errors import BywhomError

_WHOLE_ARCHIVE = (
    "/",
    "/review",
    "/outlets",
    "/months",
    "/opinions/matrix",
    "/opinions",
    "/namesakes",
)
_MOST_QUOTED = 3
_QUIET_SECONDS = 3


def slow_pages(archive: Archive) -> list[str]:
    """Those that sum up the whole archive, or one of the people whom it quotes most."""
    people = [f"/people/{person.id}" for person in archive.people(limit=_MOST_QUOTED)]
    held = [f"{page}/opinions/held" for page in people]
    # The first evidence for anyone also has to import the namesake model.
    return [*_WHOLE_ARCHIVE, *people, *held, *(f"{page}/why" for page in people[:1])]


@contextmanager
def preparing(app: Flask, archive: Archive) -> Iterator[None]:
    """Visit the slow pages in the background: now, and whenever changes have come to rest."""
    stopped = Event()

    def prepare() -> None:
        prepared, earlier = None, archive.revision
        while not stopped.is_set():
            revision = archive.revision
            if revision == earlier != prepared:
                prepared = revision
                with suppress(BywhomError):  # whoever opens a page will be told
                    for page in slow_pages(archive):
                        if not stopped.is_set() and archive.revision == revision:
                            app.test_client().get(page)
            earlier = revision
            stopped.wait(_QUIET_SECONDS)

    thread = Thread(target=prepare, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()  # Python cannot end cleanly while a thread is importing
