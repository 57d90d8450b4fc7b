"""Rebuild the shipped encoder: python scripts/rebuild_encoder.py CORPORA_FOLDER CHECKPOINT

It needs the extra `encoder`. Run it again with the same file to go on from where it stopped.
"""

import logging
import random
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import torch

from bywhom.language.encoder import WEIGHTS
from bywhom.language.parsing import parse_text
from bywhom.training.corpora import Labelled, read_corpus
from bywhom.training.corpora.excerpts import read_excerpts
from bywhom.training.encoder.reading import save_reader, train_reader
from bywhom.training.encoder.swaps import Swapper
from bywhom.training.encoder.targets import Targets

LABELS = Path(__file__).with_name("labels")
SWAPPED_SENTENCES = 11_000
EPOCHS = 3


def main(corpora: Path, checkpoint: Path) -> None:
    invented = read_corpus(LABELS / "invented.jsonl")
    names = read_corpus(corpora / "worldwide/train.jsonl.gz")
    names += read_excerpts(LABELS / "names.jsonl", corpora)
    statements = read_corpus(corpora / "polnear/train.jsonl.gz")
    del statements[::6]  # left for the trees, which must learn how it errs on new articles
    articles = lessons(statements, read_corpus(corpora / "newsroom/train.jsonl.gz"), names)
    hard = lessons(invented, invented, invented)

    torch.manual_seed(0)
    everything = articles + 2 * hard + swaps(names, invented)
    save_reader(train_reader(everything, EPOCHS, checkpoint), WEIGHTS)


def lessons(*labelled: Sequence[Labelled]) -> list[Targets]:
    """From statements, voices and names. An article that has several of them is read once."""
    found: dict[str, Targets] = {}
    adders = (Targets.add_statements, Targets.add_voices, Targets.add_names)
    for add, documents in zip(adders, labelled, strict=True):
        for document in documents:
            if document.id not in found:
                found[document.id] = Targets(parse_text(document.text))
            add(found[document.id], document)
    return list(found.values())


def swaps(names: list[Labelled], invented: list[Labelled]) -> list[Targets]:
    bodies = re.split(r", |\n", (LABELS / "bodies.txt").read_text(encoding="utf-8").strip())
    swapper = Swapper(names + invented, bodies)
    sentences = [sentence for document in names for sentence in swapper.sentences(document)]
    originals = random.Random(0).choices(sentences, k=SWAPPED_SENTENCES) + 2 * invented
    return [targets for d in map(swapper.swapped, originals) for targets in lessons([], [], [d])]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("bywhom").setLevel(logging.INFO)
    main(*map(Path, sys.argv[1:]))
