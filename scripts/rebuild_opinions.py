"""Rebuild the shipped opinions model, which judges the stance encoder's candidates.

With --encoder, the frozen parts are trained first: the encoder, its screen and the model of syntax.
That needs the extra `encoder`. Run it again with the same file to go on from where it stopped.
"""

import argparse
import logging
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np

from bywhom.analyse.opinions import OpinionsModel
from bywhom.analyse.opinions.encoder import SCREEN, WEIGHTS
from bywhom.analyse.opinions.syntax import SYNTAX
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import Labelled, read_corpus
from bywhom.training.corpora.excerpts import read_excerpts
from bywhom.training.opinions.examples import NONE, answers, passages_of
from bywhom.training.opinions.fitting import calibrated, collect_rows, fit_part
from bywhom.training.opinions.linear import fit_screen, fit_syntax

LABELS = Path(__file__).with_name("labels")
EPOCHS = 5
# How often an epoch reads a passage that holds an opinion, and one that holds none.
SHARES = {
    "stances": (1, 0.6),
    "voices": (1, 0.8),
    "doubts": (1.3, 1.3),
    "opinions": (1.5, 1.2),
    "invented": (1.2, 1.6),
    "newsroom": (1, 0.5),
    "implied": (0.5, 0.1),
}
CALM_SHARE = 0.6  # of that, for a passage with no opinion and no evaluative word
# Log odds. Without it, only about half of the opinions between 0.6 and 0.7 were right.
CAUTION = 0.44


def is_set_aside(document: Labelled) -> bool:
    return zlib.crc32(document.id.encode()) % 5 == 0


def train_stance_encoder(groups: dict[str, list[Labelled]], checkpoint: Path) -> None:
    from bywhom.training.opinions.encoder import Lesson, save_encoder, train_encoder

    lessons, examples = [], []
    for name, documents in groups.items():
        for document in documents:
            for passage in passages_of(document):
                if found := answers(document, passage):
                    heated, calm = SHARES[name]
                    calm *= 1 if any(passage.classes) else CALM_SHARE
                    share = heated if any(a.polarity != NONE for a in found) else calm
                    lessons.append(Lesson(passage.inputs(), found, name == "implied", share))
                    examples += [(passage, answer) for answer in found if name != "implied"]
    np.save(SYNTAX, fit_syntax(examples))
    save_encoder(train_encoder([lessons] * EPOCHS, checkpoint), lessons[0].inputs, WEIGHTS)
    articles = groups["newsroom"] + groups["voices"] + groups["doubts"]
    np.save(
        SCREEN, fit_screen(passage for document in articles for passage in passages_of(document))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--encoder", type=Path, metavar="CHECKPOINT")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("bywhom").setLevel(logging.INFO)

    corpora = arguments.corpora
    own = {
        name: read_excerpts(LABELS / f"{name}.jsonl", corpora)
        for name in ("stances", "voices", "doubts", "opinions")
    }
    if arguments.encoder:
        groups = {
            name: [d for d in documents if not is_set_aside(d)] for name, documents in own.items()
        }
        sentences = {d.text: d for d in read_corpus(corpora / "opinions/train.jsonl.gz")}
        groups["implied"] = list(sentences.values())
        groups["newsroom"] = read_corpus(corpora / "newsroom/train.jsonl.gz")
        groups["invented"] = read_corpus(LABELS / "invented_opinions.jsonl")
        train_stance_encoder(groups, arguments.encoder)

    # The small model must learn how the encoder errs on articles that it has not met.
    rows = collect_rows(d for documents in own.values() for d in documents if is_set_aside(d))
    dev = collect_rows(read_corpus(corpora / "newsroom/dev.jsonl.gz"))
    parts = {name: calibrated(fit_part(rows[name]), dev[name]) for name in rows}
    parts = {name: replace(part, bias=part.bias - CAUTION) for name, part in parts.items()}
    OpinionsModel(**parts).save(SHIPPED / "opinions")


if __name__ == "__main__":
    main()
