"""Rebuild the shipped encoder: python scripts/rebuild_encoder.py CORPORA_FOLDER CHECKPOINT_FILE

It needs the extra `encoder`. Run it again with the same file to go on from where it stopped.
"""

import logging
import sys
from pathlib import Path

from bywhom.language.encoder import WEIGHTS
from bywhom.language.parsing import parse_text
from bywhom.training.corpora import read_corpus
from bywhom.training.corpora.excerpts import read_excerpts
from bywhom.training.encoder.reading import save_encoder, train_encoder
from bywhom.training.encoder.targets import Targets

LABELS = Path(__file__).with_name("labels")
EPOCHS = 2
INVENTED_REPEATS = 2


def lessons(corpora: Path) -> list[Targets]:
    """An article that several corpora label is read once, with all of its labels."""
    statements = read_corpus(corpora / "polnear/train.jsonl.gz")
    del statements[::6]  # left for the trees, which must learn how it errs on new articles
    names = read_corpus(corpora / "worldwide/train.jsonl.gz")
    names += read_excerpts(LABELS / "names.jsonl", corpora)
    invented = (
        read_corpus(LABELS / "invented.jsonl")
    )
    found: dict[str, Targets] = {}
    for add, documents in (
        (Targets.add_statements, statements + invented),
        (Targets.add_voices, read_corpus(corpora / "newsroom/train.jsonl.gz") + invented),
        (Targets.add_names, names + invented),
    ):
        for document in documents:
            if document.id not in found:
                found[document.id] = Targets(parse_text(document.text))
            add(found[document.id], document)
    return [*found.values(), *(found[d.id] for d in invented * (INVENTED_REPEATS - 1))]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("bywhom").setLevel(logging.INFO)
    network = train_encoder(lessons(Path(sys.argv[1])), EPOCHS, Path(sys.argv[2]))
    save_encoder(network, WEIGHTS)
