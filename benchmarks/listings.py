"""How long each listing takes within a subset, in seconds. The aim is under 1 on 19,000 articles.

The subset is saved in a copy, so nothing is written to the archive.
"""

import argparse
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bywhom import Archive

LISTINGS = ("said", "people", "count", "opinions", "articles")
ROWS = 50  # as in a table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--subset", default="president OR government", help="its query")
    parser.add_argument("--query", default='immigra* OR "border wall"', help="the listings' own")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    arguments = parser.parse_args()
    clock = time.process_time if arguments.cpu else time.perf_counter

    articles = Archive(arguments.archive).info()["articles"]
    with TemporaryDirectory() as folder:
        path = Path(folder, "copy.db")
        with (
            closing(sqlite3.connect(arguments.archive)) as db,
            closing(sqlite3.connect(path)) as to,
        ):
            db.backup(to)
        archive = Archive(path)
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


if __name__ == "__main__":
    main()
