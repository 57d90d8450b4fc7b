"""How many of the names that `people --namesakes` lists are really several people's?

python scripts/namesakes_in_archive.py CORPORA_FOLDER ARCHIVE

ARCHIVE is made, if it is not there, of the 2,000 articles that `rebuild_namesakes.py` holds out.
That takes a quarter of an hour. Their recurring names are in `labels/whole_archive.jsonl`.
"""

import sys
from collections import defaultdict
from pathlib import Path

from rebuild_namesakes import BACKGROUND, HELD_OUT, documents_of

import bywhom
from bywhom.link.blocks import block_key
from bywhom.link.variants import could_be_one

FIRSTS = (15, 30)


def are_one_name(name: str, other: str) -> bool:
    return block_key(name) == block_key(other) and could_be_one(name, other)


def main(corpora: Path, path: Path) -> None:
    archive = bywhom.Archive(path)
    if not archive.exists:
        documents = documents_of(corpora, BACKGROUND)[HELD_OUT]
        archive.add({"id": each.id, "text": each.text, **each.meta} for each in documents)
    bearers = defaultdict(set)
    for document in documents_of(corpora, "whole_archive"):
        for mention in document.mentions:
            bearers[mention.fields["query"]].add(mention.entity)
    shared = [name for name, people in bearers.items() if len(people) > 1]

    listed: list[str] = []
    for person in archive.people(namesakes=True):
        if not any(are_one_name(person.name, name) for name in listed):
            listed.append(person.name)
    real = [name for name in listed if any(are_one_name(name, other) for other in shared)]
    missed = [name for name in shared if not any(are_one_name(name, other) for other in listed)]
    for first in FIRSTS:
        names = listed[:first]
        print(f"Of the first {len(names)} names, {len({*real} & {*names})} are shared.")
    print(
        f"Of all {len(listed)}, {len(real)} are. Not so: {', '.join(sorted({*listed} - {*real}))}"
    )
    print(f"Of {len(shared)} shared names, {len(missed)} are not listed: {', '.join(missed)}")
    lone = [person.name for person in archive.people() if " " not in person.name]
    print(f"{len(lone)} people have a name of one word: {', '.join(lone)}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
