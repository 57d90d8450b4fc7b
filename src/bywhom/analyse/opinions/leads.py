"""Possible opinions, from the rules and from the networks, before anyone is identified."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bywhom.analyse.opinions.blind import BlindText
from bywhom.analyse.opinions.features import Slot, pair_features, tone_features
from bywhom.analyse.opinions.frames import Frame, find_frames
from bywhom.analyse.opinions.model import PAIR_CLASSES, TONE_CLASSES, OpinionsModel
from bywhom.analyse.opinions.speech import Speech

_MOST_PARTNERS = 6  # later mentions that each is paired with, so that a list takes linear time
_LEAST_PROBABILITY = 0.4


class Lead(NamedTuple):
    rule: str
    holder: int | None  # None if it is whoever utters the words
    target: int
    sign: int
    trigger: int
    probability: float  # a network's


def find_leads(
    text: BlindText, mentions: Sequence[int], speech: Speech, model: OpinionsModel
) -> list[Lead]:
    """`mentions` are the heads of the phrases that the network may pair without a rule's help."""
    slots = _Slots(text, find_frames(text))
    return [*_pair_leads(slots, mentions, model), *_tone_leads(slots, speech, model)]


class _Slots(dict[int, Slot]):
    def __init__(self, text: BlindText, frames: list[Frame]) -> None:
        self.text, self.frames = text, frames
        self._by_sentence = {
            sentence: list(group)
            for sentence, group in groupby(frames, lambda frame: text.sentence_of[frame.trigger])
        }

    def __missing__(self, token: int) -> Slot:
        frames = self._by_sentence.get(self.text.sentence_of[token], [])
        return self.setdefault(token, Slot(self.text, token, frames))


def _pair_leads(slots: _Slots, mentions: Sequence[int], model: OpinionsModel) -> Iterator[Lead]:
    text = slots.text
    stated = [(f, f.holder) for f in slots.frames if f.holder is not None and f.holder != f.target]
    ruled = {_in_order(holder, frame.target) for frame, holder in stated}
    pairs = sorted(ruled.union(_neighbours(text, mentions)))
    features = [pair_features(text, slots[first], slots[second]) for first, second in pairs]
    guesses = dict(zip(pairs, model.pairs.probabilities(features), strict=True))
    for frame, holder in stated:
        if frame.sign:
            guess = guesses[_in_order(holder, frame.target)]
            probability = guess[PAIR_CLASSES.index((holder < frame.target, frame.sign))]
            yield Lead(frame.rule, holder, frame.target, frame.sign, frame.trigger, probability)
    for (first, second), guess in guesses.items():
        probability = max(guess[1:])
        if probability < _LEAST_PROBABILITY or (first, second) in ruled:
            continue
        is_forward, sign = PAIR_CLASSES[guess.index(probability, 1)]
        holder, target = (first, second) if is_forward else (second, first)
        if all(f.sign == sign for f in slots[holder].holds if f in slots[target].undergoes):
            yield Lead("pair", holder, target, sign, target, probability)


def _neighbours(text: BlindText, mentions: Sequence[int]) -> Iterator[tuple[int, int]]:
    for index, first in enumerate(mentions):
        for second in mentions[index + 1 : index + 1 + _MOST_PARTNERS]:
            if text.sentence_of[first] == text.sentence_of[second]:
                yield first, second


def _in_order(a: int, b: int) -> tuple[int, int]:
    return min(a, b), max(a, b)


def _tone_leads(slots: _Slots, speech: Speech, model: OpinionsModel) -> Iterator[Lead]:
    uttered = [f for f in slots.frames if f.holder is None and f.sign and speech.around(f.trigger)]
    features = [tone_features(slots.text, slots[frame.target]) for frame in uttered]
    for frame, guess in zip(uttered, model.tone.probabilities(features), strict=True):
        probability = guess[TONE_CLASSES.index(frame.sign)]
        yield Lead(frame.rule, None, frame.target, frame.sign, frame.trigger, probability)
