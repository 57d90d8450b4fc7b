"""Rebuild the stance encoder: python scripts/rebuild_stances.py CORPORA_FOLDER CHECKPOINT

Its screen and the model of syntax are rebuilt too. Run rebuild_opinions.py afterwards. It needs the
extra `encoder`. Run it again with the same file to go on from where it stopped.
"""

import logging
import sys
from pathlib import Path

import numpy as np
import torch
from rebuild_opinions import LABELS, is_set_aside, own_labels

from bywhom.analyse.opinions.encoder import SCREEN, WEIGHTS
from bywhom.analyse.opinions.syntax import SYNTAX
from bywhom.training.corpora import Labelled, read_corpus
from bywhom.training.encoder.export import export
from bywhom.training.opinions.encoder import example, train_encoder
from bywhom.training.opinions.examples import NONE, answers, passages_of
from bywhom.training.opinions.linear import fit_screen, fit_syntax

EPOCHS = 6
# How often an epoch reads a passage that holds an opinion, and one that holds none.
SHARES = {"own": (1, 0.55), "invented": (1.3, 1.3), "newsroom": (0.8, 0.4), "implied": (0.45, 0.1)}
CALM_SHARE = 0.55  # of that, for a passage with no opinion and no evaluative word


def main(corpora: Path, checkpoint: Path) -> None:
    sentences = {d.text: d for d in read_corpus(corpora / "opinions/train.jsonl.gz")}
    groups = {
        "own": [document for document in own_labels(corpora) if not is_set_aside(document)],
        "invented": read_corpus(LABELS / "invented_opinions.jsonl"),
        "newsroom": read_corpus(corpora / "newsroom/train.jsonl.gz"),
        "implied": list(sentences.values()),
    }
    lessons, answered = [], []
    for name, documents in groups.items():
        for document in documents:
            for passage in passages_of(document):
                if found := answers(document, passage):
                    heated, calm = SHARES[name]
                    calm *= 1 if any(passage.classes) else CALM_SHARE
                    share = heated if any(a.polarity != NONE for a in found) else calm
                    lessons.append((example(passage, found, name == "implied"), share))
                    answered += [(passage, answer) for answer in found if name != "implied"]
    np.save(SYNTAX, fit_syntax(answered))
    torch.manual_seed(0)
    [sample] = passages_of(Labelled("", "Ida Holm praised Peter Lind."))
    export(train_encoder(lessons, EPOCHS, checkpoint), sample.inputs(), WEIGHTS)
    np.save(SCREEN, fit_screen(p for article in groups["newsroom"] for p in passages_of(article)))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("bywhom").setLevel(logging.INFO)
    main(*map(Path, sys.argv[1:]))
