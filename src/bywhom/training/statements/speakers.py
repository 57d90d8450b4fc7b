"""Learning who speaks, from sentences or statements that are labelled with their speaker."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from bywhom.analyse.coreference import Ranker, resolve
from bywhom.analyse.statements import Document, StatementsModel, find_attributions
from bywhom.analyse.statements.speaker_features import Candidates, Evidence
from bywhom.analyse.statements.speakers import SpeakerModel
from bywhom.analyse.token_records import Attribution
from bywhom.language.names import compatible, parse_name
from bywhom.language.parse import Parse
from bywhom.language.parsing import parse_text
from bywhom.learn.scorer import as_table
from bywhom.learn.trees import Choices, Chooser
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import Labelled
from bywhom.training.corpora.labelled import LabelledVoice

log = logging.getLogger(__name__)

_LEAST_TO_LEARN, _LEAST_TO_CALIBRATE = 1000, 50  # statements with a named speaker
_ROUNDS = 220
_SETTINGS = {
    "learning_rate": 0.05,
    "num_leaves": 12,
    "min_sum_hessian_in_leaf": 1.0,
    "lambda_l2": 10.0,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "max_delta_step": 2.0,
    "num_threads": 1,
}
# Evidence that may only ever count one way, which keeps rare cases sensible.
_FOR = (
    "share_",
    "chain",
    "heads_source",
    "beside_source",
    "voiced",
    "all_steps",
    "agrees",
    "described",
)
_AGAINST = ("rival_", "names_itself", "plural", "indefinite")
_UNSURE_FIT = 0.3  # how well "nobody" fits a doubtful label
_PULL = 2.0  # towards no scaling, because a dev corpus may be small


class Question(NamedTuple):
    """Who made one statement?"""

    candidates: dict[int, Evidence]
    right: set[int]
    may_be_nobody: bool


def fit_speakers(model: StatementsModel, documents: Sequence[Labelled]) -> SpeakerModel:
    """The model's own, if the documents have too few labels to learn from."""
    asked = list(questions(model, documents))
    if (named := sum(bool(question.right) for question in asked)) < _LEAST_TO_LEARN:
        log.info("Speakers are left to the shipped model: that needs %d labels", _LEAST_TO_LEARN)
        return model.speakers
    log.info("Learning who speaks from %d named statements", named)
    rows = [row for question in asked for row in question.candidates.values()]
    choices = Choices(
        as_table(rows, names := list(rows[0])),
        np.repeat(np.arange(len(asked)), [len(question.candidates) for question in asked]),
        np.array([chain in q.right for q in asked for chain in q.candidates], float),
        np.array([q.may_be_nobody * (_UNSURE_FIT if q.right else 1.0) for q in asked]),
        np.ones(len(asked)),
    )
    signs = [name.startswith(_FOR) - name.startswith(_AGAINST) for name in names]
    return SpeakerModel(
        names, Chooser.fit(choices, _ROUNDS, _SETTINGS | {"monotone_constraints": signs})
    )


def calibrated(model: StatementsModel, documents: Sequence[Labelled]) -> SpeakerModel:
    speakers = replace(model.speakers, scaling=(1.0, 0.0))
    asked = list(questions(model, documents))
    if sum(bool(question.right) for question in asked) < _LEAST_TO_CALIBRATE:
        log.info("Confidence is not calibrated: that needs a dev corpus with named speakers")
        return model.speakers
    return replace(speakers, scaling=fit_scaling(trials(speakers, asked)))


def trials(speakers: SpeakerModel, asked: Sequence[Question]) -> list[tuple[float, bool]]:
    """The likeliest speaker's chance, and whether they are right, where the label is sure."""
    sure = [question for question in asked if not (question.right and question.may_be_nobody)]
    chosen = speakers.choose(enumerate(question.candidates for question in sure))
    return [(chance, chain in sure[index].right) for index, (chain, chance) in chosen.items()]


def fit_scaling(outcomes: Sequence[tuple[float, bool]]) -> tuple[float, float]:
    """Platt's: from each confidence and whether it was right, to a slope and a shift."""
    chances, right = np.array(outcomes).T
    odds = logit(chances.clip(1e-4, 1 - 1e-4))

    def loss(scaling: np.ndarray) -> float:
        scaled = expit(scaling[0] * odds + scaling[1])
        missed = -np.log(np.where(right, scaled, 1 - scaled) + 1e-12).sum()
        return missed + _PULL * ((scaling - (1, 0)) ** 2).sum() / 2

    slope, shift = minimize(loss, [1.0, 0.0]).x.round(3).tolist()
    return slope, shift


def questions(model: StatementsModel, documents: Sequence[Labelled]) -> Iterator[Question]:
    sources = Ranker.load(SHIPPED / "sources")
    for document in documents:
        if (voices := _voices(document)) is None:
            continue
        parse = parse_text(document.text)
        doc = Document(parse)
        attributions = find_attributions(doc, model)
        resolution = resolve(parse, attributions, [], sources)
        for index, people in Candidates(doc, attributions, resolution).evidence():
            heard = _heard(parse, attributions[index], voices)
            names = {chain: parse_name(resolution.chains[chain].label) for chain in people}
            fits = {
                c: [v.sure for v in heard if compatible(parse_name(v.speaker), names[c])]
                for c in people
            }
            right = {chain for chain in people if fits[chain]}
            if people:
                yield Question(people, right, not any(map(any, fits.values())))


def _voices(document: Labelled) -> Sequence[LabelledVoice] | None:
    if document.voices is not None:
        return document.voices
    named = [
        LabelledVoice(speaker, part)
        for statement in document.statements
        if (speaker := statement.fields.get("speaker"))
        for part in statement.content
    ]
    return named or None


def _heard(parse: Parse, said: Attribution, voices: Sequence[LabelledVoice]) -> list[LabelledVoice]:
    """The labels of the speakers who have at least half of the content."""
    content = [parse.span(run) for run in said.content]
    shared: Counter[str] = Counter()
    touching = []
    for voice in voices:
        start, end = voice.sentence
        if (size := sum(max(min(end, b) - max(start, a), 0) for a, b in content)) > 2:
            shared[voice.speaker] += size
            touching.append(voice)
    half = sum(end - start for start, end in content) / 2
    return [voice for voice in touching if shared[voice.speaker] >= half]
