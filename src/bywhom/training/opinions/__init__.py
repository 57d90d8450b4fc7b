"""`bywhom train opinions`."""

import logging
from collections.abc import Sequence
from pathlib import Path

from bywhom.analyse.opinions.model import LEARNER, OpinionsModel
from bywhom.errors import InputError
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import read_corpus
from bywhom.training.corpora.labelled import Labelled
from bywhom.training.opinions.fitting import LEAST_EXAMPLES, calibrated, collect_rows, fit_part

log = logging.getLogger(__name__)


def train(corpora: Sequence[Path], dev: Path | None, learner: str | None, folder: Path) -> None:
    """A part of the model for which the corpora have too few labels is the shipped one."""
    if learner not in (None, LEARNER):
        raise InputError(f"There is no learner {learner!r} for opinions. Use {LEARNER}.")
    documents = [document for path in corpora for document in _read(path)]
    held_out = collect_rows(_read(dev) if dev else ())
    log.info("Reading %d documents", len(documents))
    rows = collect_rows(documents)
    if not any(examples.right for examples in rows.values()):
        raise InputError(
            f"No opinion in {', '.join(map(str, corpora))} could be learned from. Label some whose "
            "holder speaks, or is mentioned in, a sentence that mentions the target."
        )
    shipped, parts = OpinionsModel.load(SHIPPED / "opinions"), {}
    for name, examples in rows.items():
        log.info("%s: %d right and %d wrong candidates", name, examples.right, examples.wrong)
        if examples.is_enough:
            parts[name] = calibrated(fit_part(examples), held_out[name])
        else:
            log.warning(
                "It takes %d of each to fit %s: keeping the shipped part", LEAST_EXAMPLES, name
            )
            parts[name] = getattr(shipped, name)
    OpinionsModel(**parts).save(folder)


def _read(path: Path) -> list[Labelled]:
    documents = read_corpus(path)
    if not any(
        d.stances or d.opinions or any(m.fields.get("polarity") for m in d.mentions)
        for d in documents
    ):
        raise InputError(
            f"{path} has no labels for opinions. Give its documents `stances` or `opinions`, each "
            "with a holder, a target and a polarity, or give its mentions a `polarity`."
        )
    return documents
