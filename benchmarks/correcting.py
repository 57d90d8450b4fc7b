"""How long a correction and its undo take, in seconds. The aim is under 1.

The archive is copied, and with --articles grown to that size without analysing anything: its stored
rows are repeated under new ids, with the same people. So each person has more mentions than in a
real archive of that size, and there are fewer people.
"""

import argparse
import math
import shutil
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory

from bywhom import Archive, Correction
from bywhom.store import database, pending, projection

AIM = 1.0
STEP = 10**8  # between the keys of one copy and the next
KEYS = {"key", "article", "sighting", "original", "holder_sighting", "target_sighting"}
OF_SIGHTING = "(SELECT article FROM found_sightings WHERE key = sighting)"
TABLES = [
    *("articles", "texts", "analyses", "chains", "mentions", "found_sightings", "descriptions"),
    *("found_capacities", "found_statements", "found_opinions", "reprint_keys"),
]


def grow(db: Connection, articles: int, searchable: bool = False) -> None:
    [present, last] = db.execute("SELECT count(*), max(key) FROM articles").fetchone()
    db.execute("PRAGMA foreign_keys = OFF")
    with database.transaction(db):
        for trigger in () if searchable else ("text_added", "statement_added"):
            db.execute(f"DROP TRIGGER {trigger}")
        for copy in range(1, math.ceil(articles / present)):
            upto = last * min(1, articles / present - copy)
            for table in TABLES:
                names = [row["name"] for row in db.execute(f"PRAGMA table_info({table})")]
                values = [
                    f"{name} + {copy * STEP}" if name in KEYS or name == "hash"
                    else "0" if name == "exemplar"
                    else f"{name} || '{chr(96 + copy)}'" if name in ("id", "story")
                    else name
                    for name in names
                ]  # fmt: skip
                owner = {
                    "articles": "key",
                    "descriptions": OF_SIGHTING,
                    "found_capacities": OF_SIGHTING,
                }.get(table, "article")
                rows = f"SELECT {', '.join(values)} FROM {table} WHERE {owner} <= ?"
                db.execute(f"INSERT INTO {table} {rows}", (upto,))
        pending.mark_all_unprojected(db)
        projection.project(db)


def corrections(archive: Archive) -> dict[str, Callable[[], Correction]]:
    """Mostly of whoever is named most, which is the worst case."""
    first, second = archive.people(sort="articles", limit=2)
    [usual] = archive.people(
        sort="articles", limit=1, offset=archive.people(limit=0).total // 40 + 2
    )
    [article] = archive.articles(first.id, limit=1)
    [said] = archive.said(usual.id, limit=1) or archive.said(second.id, limit=1)
    print(f"{first.name} is in {first.articles:,} articles, {usual.name} in {usual.articles:,}.")
    return {
        "merge a usual person into them": lambda: archive.merge(first.id, usual.id),
        "merge the second into them": lambda: archive.merge(first.id, second.id),
        "merge them into the second": lambda: archive.merge(second.id, first.id),
        "separate them from the second": lambda: archive.separate(first.id, second.id),
        "split an article off": lambda: archive.split(first.id, article.id),
        "confirm an article": lambda: archive.confirm(first.id, article.id),
        "rename": lambda: archive.rename(first.id, "Another Name"),
        "give a code": lambda: archive.import_codes([{"id": first.id, "party": "Green"}]),
        "reassign a statement to them": lambda: archive.reassign(said.id, first.id),
        "dismiss a statement": lambda: archive.dismiss(said.id),
        "dismiss a usual person": lambda: archive.dismiss(usual.id),
        "dismiss them": lambda: archive.dismiss(first.id),
        "merge outlets": lambda: archive.merge_outlets("Another", article.outlet or ""),
    }


def timed(action: Callable[[], object]) -> str:
    started, used = time.perf_counter(), time.process_time()
    action()
    seconds = time.perf_counter() - started
    return f"{seconds:6.2f}{'!' if seconds >= AIM else ' '} ({time.process_time() - used:.2f} CPU)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--articles", type=int, help="grow the copy to this many")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        archive = Archive(shutil.copy(arguments.archive, folder))
        if arguments.articles:
            with closing(database.connect(archive.path)) as db:
                grow(db, arguments.articles)
        print(f"{archive.articles(limit=0).total:,} articles. The correction, and its undo:")
        for name, correct in corrections(archive).items():
            print(f"{name:32}{timed(correct)}{timed(archive.undo)}", flush=True)


if __name__ == "__main__":
    main()
