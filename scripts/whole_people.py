"""Is each much-quoted person one record? It needs no labels.

For each of the most quoted people in ARCHIVE, this finds the articles whose text has their display
name, and counts those that are in their record. A namesake, a book's title or a building counts
as a miss. So does a name that is only in a scraped hover card's headlines, which bywhom skips on
purpose, unless --without-hover-cards is given.
"""

import argparse
import re
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path

import bywhom
from bywhom.language.furniture import hide_furniture

WHOLE = 0.97


def articles_with(db: sqlite3.Connection, name: str, cleaned: Callable[[str], str]) -> set[int]:
    """Those with the name itself, and not only a Jr. of that name."""
    words = r"\s+".join(map(re.escape, name.split()))
    exact = re.compile(rf"(?<![\w-]){words}(?!\w|,?\s+(?:Jr|III)\b)")
    rows = db.execute(
        "SELECT rowid, text FROM text_index WHERE text_index MATCH ?",
        ('"{}"'.format(name.replace('"', " ")),),
    )
    return {article for article, text in rows if exact.search(cleaned(text))}


def articles_of(db: sqlite3.Connection, person: str) -> set[int]:
    rows = db.execute("SELECT article FROM sightings WHERE person = ?", (person,))
    return {article for (article,) in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--without-hover-cards", action="store_true")
    arguments = parser.parse_args()
    cleaned = cache(hide_furniture) if arguments.without_hover_cards else str
    people = bywhom.Archive(arguments.archive).people(limit=arguments.people)
    held = named = whole = 0
    with closing(sqlite3.connect(arguments.archive)) as db:
        for person in people:
            naming = articles_with(db, person.name, cleaned)
            own = naming & articles_of(db, person.id)
            held, named = held + len(own), named + len(naming)
            if len(own) >= WHOLE * len(naming):
                whole += 1
            else:
                print(f"{len(own) / len(naming):6.1%} of {len(naming):5,}  {person.name}")
    print(f"{whole} of {len(people)} hold at least {WHOLE:.0%} of the articles with their name.")
    print(f"Together they hold {held / named:.1%} of {named:,}.")


if __name__ == "__main__":
    main()
