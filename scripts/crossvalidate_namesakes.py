"""Score the namesakes recipe from raw text, on names that it has not learned from.

python scripts/crossvalidate_namesakes.py CORPORA_FOLDER
"""

import sys
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from rebuild_namesakes import OURS, corpus, training_names

from bywhom.learn.metrics import b_cubed
from bywhom.link.blocks import block_key
from bywhom.link.people import NamesakesModel
from bywhom.link.sightings import Place
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import Labelled
from bywhom.training.evaluate import evaluate
from bywhom.training.namesakes.examples import Name, Seen
from bywhom.training.namesakes.fitting import fit, tabulate
from bywhom.training.namesakes.pseudonyms import Cast
from bywhom.training.namesakes.scoring import labelled_blocks, link, predictions

FOLDS = 3
SETS = {
    "news-namesakes/dev": "namesakes",
    **dict.fromkeys(OURS, "namesakes"),
    "weps1/dev": "namesakes",
    "weps-snippets/dev": "namesakes",
    "aida/dev": "entities",
}
# The hardest case: one prominent bearer of a very common name, ten lesser ones and 24 one-offs.
# Its people come from corpora that the model has not learned from.
CROWDED_SIZES = (88, 20, 15, 12, 10, 8, 6, 5, 4, 3, 2, *[1] * 24)
CROWDED_CAST = ("polnear/dev", "aida/train")


def fold(key: str) -> int:
    return zlib.crc32(key.encode()) % FOLDS


def fold_of(name: Name) -> int:
    return fold(block_key(name.sightings[0].name))


def fold_models(corpora: Path) -> list[NamesakesModel]:
    vocabulary = NamesakesModel.load(SHIPPED / "namesakes").vocabulary
    tables = [(fold_of(name), tabulate(name, vocabulary)) for name in training_names(corpora)]
    return [fit([t for own, t in tables if own != out], vocabulary) for out in range(FOLDS)]


def link_by_fold(seen: Sequence[Seen], models: list[NamesakesModel]) -> dict[Place, str]:
    """Each labelled block is linked by the model that did not learn from it."""
    people: dict[Place, str] = {}
    for at, model in enumerate(models):
        people |= link(seen, {key for key in labelled_blocks(seen) if fold(key) == at}, model)
    return people


def score(corpora: Path, name: str, models: list[NamesakesModel]) -> dict[str, float]:
    documents, seen = corpus(corpora, name)
    predicted = predictions(documents, seen, link_by_fold(seen, models))
    of_found = evaluate(SETS[name], list(map(found_only, documents, predicted)), predicted)
    return evaluate(SETS[name], documents, predicted) | {"b3_f1_of_found": of_found["b3_f1"]}


def found_only(gold: Labelled, predicted: Labelled) -> Labelled:
    """Without the labels on names that were not found, which leaves the linker's own errors."""
    spans = [mention.span for mention in predicted.mentions]
    found = (mention for mention in gold.mentions if any(map(mention.span.overlaps, spans)))
    return replace(gold, mentions=tuple(found))


def crowded(corpora: Path, model: NamesakesModel) -> dict[str, float]:
    """The mean B³ of five draws."""
    cast = Cast(one for source in CROWDED_CAST for one in corpus(corpora, source)[1])
    scores = []
    for _ in range(5):
        name = Name(cast.namesakes("John Smith", CROWDED_SIZES))
        people = link(name.seen, {block_key("John Smith")}, model)
        scores.append(b_cubed(name.people, [people[one.place] for one in name.sightings]))
    means = {
        part: fmean(getattr(s, part) for s in scores) for part in ("precision", "recall", "f1")
    }
    return {part: round(100 * mean, 1) for part, mean in means.items()}


def main(corpora: Path) -> None:
    models = fold_models(corpora)
    for name in SETS:
        print(name, score(corpora, name, models))
    print("a crowded name", crowded(corpora, NamesakesModel.load(SHIPPED / "namesakes")))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
