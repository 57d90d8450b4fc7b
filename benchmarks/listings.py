"""Seconds for each listing and a report in a subset. On 19,000 articles the aims are 1 and 10.

The subset is saved in a copy, which --articles grows as in correcting.py.
"""

import argparse
import io
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from correcting import grow

from bywhom import Archive
from bywhom.store import database

LISTINGS = ("said", "people", "count", "opinions", "articles")
ROWS = 50  # as in a table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--subset", default="president OR government", help="its query")
    parser.add_argument("--query", default='immigra* OR "border wall"', help="the listings' own")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    parser.add_argument("--articles", type=int, help="grow the copy to this many")
    arguments = parser.parse_args()
    clock = time.process_time if arguments.cpu else time.perf_counter

    with TemporaryDirectory() as folder:
        path = Path(folder, "copy.db")
        with (
            closing(sqlite3.connect(arguments.archive)) as db,
            closing(sqlite3.connect(path)) as to,
        ):
            db.backup(to)
        archive = Archive(path)
        if arguments.articles:
            with closing(database.connect(path)) as db:
                grow(db, arguments.articles, searchable=True)
        articles = archive.articles(limit=0).total
        subset = archive.subset("benchmark", matching=arguments.subset)
        print(f"{subset.articles:,} of {articles:,} articles are in the subset")
        print(f"{'':10}{'--matching':>12}{'--near':>12}")
        for listing in LISTINGS:
            times = []
            for flag in ("matching", "near"):
                began = clock()
                getattr(archive, listing)(subset=subset.name, limit=ROWS, **{flag: arguments.query})
                times.append(clock() - began)
            print(f"{listing:10}{times[0]:12.2f}{times[1]:12.2f}")
        for name, filters in {
            "--in and --matching": {"subset": subset.name, "matching": arguments.query},
            "--in and --near": {"subset": subset.name, "near": arguments.query},
            "the whole archive": {},
        }.items():
            began = clock()
            archive.report(io.StringIO(), by=["outlet", "year", "role"], **filters)
            print(f"report by outlet, year and role, {name}: {clock() - began:.1f}")


if __name__ == "__main__":
    main()
