"""Making a speaker's confidence mean what it says."""

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from bywhom.analyse.coreference import SourcesModel, resolve
from bywhom.analyse.statements import StatementsModel, find_attributions
from bywhom.analyse.statements.nominees import EVIDENCE, find_nominees
from bywhom.language.names import compatible, parse_name
from bywhom.language.parsing import parse_text
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import Labelled
from bywhom.training.evaluate.figures import match_contents

log = logging.getLogger(__name__)

UNCALIBRATED = {"all_steps": 1.0}  # the product of each step's own probability
_LEAST_TRIALS = 50
_PULL = 2.0  # towards UNCALIBRATED
_FREE = (None, None)
# A few hundred trials from one kind of news must not teach it to ignore a doubtful chain.
_BOUNDS = {"all_steps": (1, None), "chain": (0, None), "by_description": (None, 0)}


class Trial(NamedTuple):
    """A name that was put to a statement in a labelled article."""

    evidence: Mapping[str, float]
    matched: bool  # some labelled statement has part of its content
    right: bool  # and that statement's speaker has this name


def calibrate(model: StatementsModel, documents: Sequence[Labelled]) -> dict[str, float]:
    labelled = [d for d in documents if any(s.fields.get("speaker") for s in d.statements)]
    trials = [trial for own in run_trials(model, labelled) for trial in own] if labelled else []
    if len(trials) < _LEAST_TRIALS:
        log.info("Confidence is not calibrated: that needs a dev corpus with named speakers")
        return UNCALIBRATED
    log.info("Calibrating confidence on %d named statements", len(trials))
    return fit_weights(trials)


def fit_weights(trials: Sequence[Trial]) -> dict[str, float]:
    """Logistic regression, held near the uncalibrated weights because the trials are few."""
    table = np.array([[trial.evidence[name] for name in EVIDENCE] for trial in trials], float)
    right = np.array([trial.right for trial in trials])
    prior = np.array([UNCALIBRATED.get(name, 0) for name in EVIDENCE])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, drift = table @ weights, weights - prior
        value = np.logaddexp(0, odds).sum() - odds[right].sum() + _PULL * drift @ drift / 2
        return value, table.T @ (expit(odds) - right) + _PULL * drift

    weights = minimize(loss, prior, jac=True, bounds=[_BOUNDS.get(n, _FREE) for n in EVIDENCE]).x
    return dict(zip(EVIDENCE, weights.round(3).tolist(), strict=True))


def run_trials(model: StatementsModel, documents: Sequence[Labelled]) -> list[list[Trial]]:
    """For each article, every name that the model could give, however unsure it is."""
    sources = SourcesModel.load(SHIPPED / "sources")
    return [_trials(model, sources, document) for document in documents]


def _trials(model: StatementsModel, sources: SourcesModel, document: Labelled) -> list[Trial]:
    parse = parse_text(document.text)
    findings = find_attributions(parse, model)
    resolution = resolve(parse, findings, [], sources)
    contents = [[parse.span(run) for run in finding.content] for finding in findings]
    matches = match_contents(contents, [statement.content for statement in document.statements])
    trials = []
    for index, nominee in enumerate(find_nominees(parse, findings, resolution)):
        if nominee is None or nominee.name is None:
            continue
        if index not in matches:
            if findings[index].parent is None:  # corpora do not mark nested statements
                trials.append(Trial(nominee.evidence, matched=False, right=False))
        elif "speaker" in (fields := document.statements[matches[index]].fields):
            truth = fields["speaker"]
            right = bool(truth) and compatible(parse_name(truth), parse_name(nominee.name))
            trials.append(Trial(nominee.evidence, matched=True, right=right))
    return trials
