"""Training the model that tells namesakes apart."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from bywhom.errors import InputError
from bywhom.learn.metrics import b_cubed
from bywhom.link import pair_features
from bywhom.link.model import KIND, NamesakesModel
from bywhom.link.vocabulary import Vocabulary
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import read_corpus
from bywhom.training.namesakes.examples import Name, Seen, labelled_names, see
from bywhom.training.namesakes.fitting import PAIR_FEATURES, fit, tabulate
from bywhom.training.namesakes.pseudonyms import Cast
from bywhom.training.namesakes.scoring import labelled_blocks, link

# The pair features of each.
LEARNERS = {"maxent": PAIR_FEATURES, "paper": (*PAIR_FEATURES, *pair_features.PAPER)}

_PSEUDONYMS = 400
_THRESHOLDS = (0.5, 0.6, 0.4, 0.7, 0.3)  # a tie goes to the first

log = logging.getLogger(__name__)


def train(corpora: Sequence[Path], dev: Path | None, learner: str | None, folder: Path) -> None:
    """Learn from mentions with an `entity`. `dev` tunes how readily clusters are joined."""
    if learner not in (None, *LEARNERS):
        raise InputError(f"There is no namesakes learner {learner!r}. Use: {', '.join(LEARNERS)}.")
    seen = [one for corpus in corpora for one in _read(corpus)]
    held_out = _read(dev) if dev else None
    names = labelled_names(seen)
    if not names:
        raise InputError(
            f"No full name is labelled in two articles of {', '.join(map(str, corpora))}, so "
            "there is nothing to compare. Label more articles that share a name."
        )
    cast = Cast(seen)
    count = min(_PSEUDONYMS, len(cast.people))
    weight = sum(name.weight for name in names) / max(count, 1) / 2
    pseudonyms = cast.pseudonyms(count, weight)
    if all(len(set(name.people)) == 1 for name in names + pseudonyms):
        raise InputError(
            f"No name in {', '.join(map(str, corpora))} is labelled as two people, so nothing "
            "shows what namesakes look like. Label articles about two people of one name."
        )
    log.info("Learning from %d labelled names and %d pseudonyms", len(names), len(pseudonyms))
    vocabulary = NamesakesModel.load(SHIPPED / KIND).vocabulary
    model = learn(names + pseudonyms, vocabulary, LEARNERS[learner or "maxent"])
    (_tuned(model, held_out) if held_out else model).save(folder)


def learn(
    names: Sequence[Name], vocabulary: Vocabulary, features: Sequence[str] = PAIR_FEATURES
) -> NamesakesModel:
    return fit([tabulate(name, vocabulary, features) for name in names], vocabulary, features)


def _read(corpus: Path) -> list[Seen]:
    documents = read_corpus(corpus)
    if not any(mention.entity for document in documents for mention in document.mentions):
        raise InputError(
            f"{corpus} has no mentions with an `entity`. Give each mention of one person the same "
            "`entity` in every article, as `bywhom export --format jsonl` does."
        )
    log.info("Finding the people in %d articles of %s", len(documents), corpus)
    # Two corpora may both number their articles from 1.
    documents = [replace(document, id=f"{corpus}:{document.id}") for document in documents]
    return see(documents)


def _tuned(model: NamesakesModel, seen: Sequence[Seen]) -> NamesakesModel:
    names = labelled_names(seen)

    def score(candidate: NamesakesModel) -> float:
        people = link(seen, labelled_blocks(seen), candidate)
        found = ([people[sighting.place] for sighting in name.sightings] for name in names)
        f1 = fmean(b_cubed(name.people, own).f1 for name, own in zip(names, found, strict=True))
        log.info("B³ on dev is %.1f at a threshold of %s", 100 * f1, candidate.cluster_threshold)
        return f1

    candidates = [replace(model, cluster_threshold=threshold) for threshold in _THRESHOLDS]
    return max(candidates, key=score) if names else model
