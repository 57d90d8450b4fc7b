"""`bywhom train opinions`."""

import logging
from collections.abc import Sequence
from pathlib import Path

from bywhom.analyse.opinions.model import LEARNER, PAIR_CLASSES, TONE_CLASSES, OpinionsModel
from bywhom.analyse.opinions.network import Network
from bywhom.errors import InputError
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import read_corpus
from bywhom.training.corpora.labelled import Labelled
from bywhom.training.opinions.examples import Example, collect_examples
from bywhom.training.opinions.fitting import best_temperature, cooled, fit_network

_log = logging.getLogger(__name__)

_USUAL_TEMPERATURE = 1.3
_LEAST_UNSEEN = 100  # examples, to measure a temperature on


def train(corpora: Sequence[Path], dev: Path | None, learner: str | None, folder: Path) -> None:
    """A part of the model for which the corpora have no labels is copied from the shipped one."""
    if learner not in (None, LEARNER):
        raise InputError(f"There is no learner {learner!r} for opinions. Use {LEARNER}.")
    documents = [document for path in corpora for document in _read(path)]
    held_out = collect_examples(_read(dev) if dev else ())
    _log.info("Reading %d documents", len(documents))
    examples = collect_examples(documents)
    has_opinions = any(example.label for example in examples.pairs)
    if not (has_opinions or examples.tones):
        raise InputError(
            f"No opinion in {', '.join(map(str, corpora))} has its holder and target in one "
            "sentence. Label some that do."
        )
    pairs = tone = None
    if has_opinions:
        _log.info("Learning from %d pairs of mentions", len(examples.pairs))
        pairs = fit_network(examples.pairs, len(PAIR_CLASSES), members=3, epochs=20)
        pairs = _calibrated(pairs, examples.pairs, held_out.pairs)
    if examples.tones:
        _log.info("Learning from the tone towards %d mentions", len(examples.tones))
        tone = fit_network(examples.tones, len(TONE_CLASSES), members=2, epochs=4)
        tone = _calibrated(tone, examples.tones, held_out.tones)
    if not (pairs and tone):
        _log.info("No labels for %s: keeping the shipped weights", "tone" if pairs else "pairs")
        shipped = OpinionsModel.load(SHIPPED / "opinions")
        pairs, tone = pairs or shipped.pairs, tone or shipped.tone
    OpinionsModel(pairs, tone).save(folder)


def _read(path: Path) -> list[Labelled]:
    documents = read_corpus(path)
    if not any(d.opinions or any(m.fields.get("polarity") for m in d.mentions) for d in documents):
        raise InputError(
            f"{path} has no labels for opinions. Give its documents `opinions`, each with a "
            "holder, a target and a polarity, or give its mentions a `polarity`."
        )
    return documents


def _calibrated(network: Network, seen: list[Example], held_out: list[Example]) -> Network:
    # Corpora repeat sentences across their splits, and a network is too sure of those it has met.
    texts = {example.text for example in seen}
    unseen = [example for example in held_out if example.text not in texts]
    if len(unseen) < _LEAST_UNSEEN:
        return cooled(network, _USUAL_TEMPERATURE)
    temperature = best_temperature(network, unseen)
    _log.info("Temperature %.2f fits %d held-out examples best", temperature, len(unseen))
    return cooled(network, temperature)
