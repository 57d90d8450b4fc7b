"""Reduce WordNet 3.0 to the tables in data/wordnet.

Usage: python scripts/rebuild_wordnet.py [FOLDER]

FOLDER holds WordNet's database. The default is where Debian's wordnet-base puts it.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bywhom.language.tables import pack_rows, pack_strings
from bywhom.language.wordnet import FOLDER

HYPERNYM = ("@", "@i")
# Hirst & St-Onge's other links, as WordNet::Similarity reads them. No such link leads from a noun
# to a verb or an adverb. Hyponyms and holonyms are left out, being the reverse of the upward links.
MERONYM = ("%m", "%s", "%p")
HORIZONTAL = ("!", "^", "=", "\\", "&")

Key = tuple[str, str]  # a part of speech and an offset


class Synset(NamedTuple):
    key: Key
    topic: int  # the number of its lexicographer file
    pointers: list[tuple[str, Key]]


def records(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.partition(" | ")[0].split()


def read_synsets(path: Path, part_of_speech: str) -> Iterator[Synset]:
    for offset, topic, _, size, *rest in records(path):
        count, *links = rest[2 * int(size, 16) :]
        pointers = [
            (links[at], (links[at + 2].replace("s", "a"), links[at + 1]))
            for at in range(0, 4 * int(count), 4)
        ]
        yield Synset((part_of_speech, offset), int(topic), pointers)


def read_senses(folder: Path) -> dict[str, list[tuple[Key, int]]]:
    """Each noun's synsets, commonest first, each with the word's count in SemCor."""
    tagged = {
        (key.partition("%")[0], int(number)): int(count)
        for key, number, count in records(folder / "cntlist.rev")
        if "%1:" in key
    }
    return {
        word: [
            (("n", offset), tagged.get((word, number), 0))
            for number, offset in enumerate(rest[-int(size) :], 1)
        ]
        for word, _, size, *rest in sorted(records(folder / "index.noun"))
    }


def reversed_links(rows: list[list[int]]) -> list[list[int]]:
    sources: list[list[int]] = [[] for _ in rows]
    for source, row in enumerate(rows):
        for target in row:
            sources[target].append(source)
    return sources


def information_content(parents: list[list[int]], counts: list[int]) -> np.ndarray:
    """-log of the share of tagged nouns at or under each synset; 0 where there are none."""
    totals = np.zeros(len(parents))
    for synset in np.flatnonzero(counts):
        above, frontier = set(), {int(synset)}
        while frontier:
            above |= frontier
            frontier = {parent for node in frontier for parent in parents[node]}
        totals[list(above)] += counts[synset]
    return np.log(sum(counts) / np.where(totals > 0, totals, sum(counts))).astype(np.float32)


def main(source: Path) -> None:
    nouns = list(read_synsets(source / "data.noun", "n"))
    synsets = nouns + list(read_synsets(source / "data.adj", "a"))
    number = {synset.key: index for index, synset in enumerate(synsets)}
    senses = read_senses(source)

    def targets(among: list[Synset], symbols: Sequence[str]) -> list[list[int]]:
        return [
            sorted({number[to] for symbol, to in s.pointers if symbol in symbols and to in number})
            for s in among
        ]

    counts = [0] * len(nouns)
    for key, count in (sense for row in senses.values() for sense in row):
        counts[number[key]] += count
    parents, horizontal = targets(nouns, HYPERNYM), targets(synsets, HORIZONTAL)
    np.savez_compressed(
        FOLDER / "nouns.npz",
        words=pack_strings(senses),
        plurals=pack_strings([" ".join(fields[:2]) for fields in records(source / "noun.exc")]),
        topics=np.array([synset.topic for synset in nouns], np.uint8),
        instances=np.array([bool(row) for row in targets(nouns, ["@i"])]),
        sense_counts=np.array([n for row in senses.values() for _, n in row], np.uint16),
        **pack_rows("senses", [[number[key] for key, _ in row] for row in senses.values()]),
        **pack_rows("parents", parents),
    )
    np.savez_compressed(
        FOLDER / "relatedness.npz",
        information=information_content(parents, counts),
        **pack_rows("upward", targets(synsets, HYPERNYM + MERONYM)),
        **pack_rows("horizontal", horizontal),
        **pack_rows("horizontal_reversed", reversed_links(horizontal)),
    )
    header = (source / "data.noun").read_text(encoding="utf-8").splitlines()
    notice = [line.strip().partition(" ")[2] for line in header if line.startswith(" ")]
    (FOLDER / "LICENSE").write_text("\n".join(notice) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("/usr/share/wordnet"))
    main(parser.parse_args().folder)
