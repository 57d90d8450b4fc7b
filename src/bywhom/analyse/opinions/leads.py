"""Possible opinions, from the rules and from the networks, before anyone is identified."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bywhom.analyse.opinions.blind import BlindText
from bywhom.analyse.opinions.features import Slot, Slots, link_features, tone_features, with_ends
from bywhom.analyse.opinions.model import PAIR_CLASSES, TONE_CLASSES, OpinionsModel
from bywhom.analyse.opinions.negation import is_question
from bywhom.analyse.opinions.network import Network
from bywhom.analyse.opinions.speech import Speech
from bywhom.analyse.opinions.voice import is_passed_on, is_speakers_own

_MOST_PARTNERS = 6  # later mentions that each is paired with, so that a list takes linear time
_LEAST_FROM_THE_LINK = (
    0.15  # for a pair to be worth the rest of its features; three in four are not
)
# For a network to find an opinion that no rule found:
_LEAST_PAIR_PROBABILITY = 0.5
_LEAST_WITH_A_CLUE = 0.4
_LEAST_TONE_PROBABILITY = 0.8

Pair = tuple[int, int]  # two head tokens, in text order


class Lead(NamedTuple):
    rule: str  # a frame's, or the name of the network that found it
    trigger: int
    holder: int | None  # None if it is whoever utters the words
    target: int
    sign: int
    probability: float  # a network's


def find_leads(
    text: BlindText, mentions: Sequence[int], speech: Speech, model: OpinionsModel
) -> list[Lead]:
    """`mentions` are the heads of the phrases that a network may judge without a rule's help."""
    slots = Slots(text)
    held = [lead for lead in _held(slots, mentions, model) if not _is_borrowed(text, speech, lead)]
    return [*held, *_uttered(slots, mentions, speech, model)]


def _is_borrowed(text: BlindText, speech: Speech, lead: Lead) -> bool:
    """In "They told me, 'We hate it'," Holm said, "we" is not Holm."""
    is_first_person = lead.holder is not None and text.words[lead.holder] in ("i", "we")
    return is_first_person and is_passed_on(text, speech, lead.trigger)


def _held(slots: Slots, mentions: Sequence[int], model: OpinionsModel) -> Iterator[Lead]:
    """Opinions whose holder is in the same sentence as their target."""
    stated = [(f, f.holder) for f in slots.frames if f.holder is not None and f.holder != f.target]
    ruled = {_in_order(holder, frame.target) for frame, holder in stated}
    asserted = {_in_order(holder, frame.target) for frame, holder in stated if frame.sign}
    guesses = _guesses(slots, asserted, set(_neighbours(slots, mentions)) - ruled, model.pairs)
    for frame, holder in stated:
        if frame.sign:
            guess = guesses[_in_order(holder, frame.target)]
            yield Lead(*frame, guess[PAIR_CLASSES.index((holder < frame.target, frame.sign))])
    unruled = (_guessed(slots, pair, guess) for pair, guess in guesses.items() if pair not in ruled)
    yield from _one_each([lead for lead in unruled if lead])


def _guesses(
    slots: Slots, needed: set[Pair], others: set[Pair], network: Network
) -> dict[Pair, list[float]]:
    """The network's probabilities for the pairs that are needed, and for the likely others."""
    links = {pair: link_features(slots, *pair) for pair in sorted(needed | others)}
    rough = network.probabilities(list(links.values()))
    pairs = [
        pair
        for pair, guess in zip(links, rough, strict=True)
        if pair in needed or max(guess[1:]) >= _LEAST_FROM_THE_LINK
    ]
    features = [with_ends(links[a, b], slots[a], slots[b]) for a, b in pairs]
    return dict(zip(pairs, network.probabilities(features), strict=True))


def _guessed(slots: Slots, pair: Pair, guess: list[float]) -> Lead | None:
    probability = max(guess[1:])
    if probability < _LEAST_WITH_A_CLUE:
        return None
    is_forward, sign = PAIR_CLASSES[guess.index(probability, 1)]
    holder, target = pair if is_forward else pair[::-1]
    is_likely = probability >= _LEAST_PAIR_PROBABILITY or _has_clue(slots, holder, target, sign)
    if not is_likely or _is_contradicted(slots[holder], slots[target], sign):
        return None
    return Lead("pair", target, holder, target, sign, probability)


def _one_each(leads: list[Lead]) -> list[Lead]:
    """In a heated sentence the network pairs off everyone. Keep each mention's best guess."""
    best: dict[int | None, Lead] = {}
    for lead in sorted(leads, key=lambda lead: lead.probability):
        best[lead.holder] = best[lead.target] = lead
    return [lead for lead in leads if best[lead.holder] is lead is best[lead.target]]


def _is_contradicted(holder: Slot, target: Slot, sign: int) -> bool:
    """On negation and direction the rules are surer than the network."""
    return (
        any(frame.sign != sign for frame in holder.frames_towards(target))
        or any(not frame.sign and frame.holder is not None for frame in target.undergoes)
        or bool(target.frames_towards(holder))
    )


def _has_clue(slots: Slots, holder: int, target: int, sign: int) -> bool:
    """The holder is doing or saying something, and the target's clause leans the right way."""
    if slots[holder].holds:
        return False  # the words that lean are about someone else
    text, leaning = slots.text, "+" if sign > 0 else "-"
    clause = text.subtree(slots[target].governor)
    return slots[holder].role in ("nsubj", "by", "from") and any(
        text.classes[token].endswith(leaning) for token in slots[target].context if token in clause
    )


def _neighbours(slots: Slots, mentions: Sequence[int]) -> Iterator[Pair]:
    sentence_of = slots.text.sentence_of
    heads = [head for head in mentions if not is_question(slots.text, head)]
    for index, first in enumerate(heads):
        for second in heads[index + 1 : index + 1 + _MOST_PARTNERS]:
            if sentence_of[first] != sentence_of[second]:
                break
            if slots[first].top != slots[second].top:
                yield first, second


def _in_order(a: int, b: int) -> Pair:
    return min(a, b), max(a, b)


def _uttered(
    slots: Slots, mentions: Sequence[int], speech: Speech, model: OpinionsModel
) -> Iterator[Lead]:
    """Judgements inside statements, whose holder is the speaker."""
    uttered = [
        f
        for f in slots.frames
        if f.holder is None and f.sign and is_speakers_own(slots.text, speech, f)
    ]
    # Tone alone is trusted only for the subject of a quotation: "He knows he can't win fairly."
    subjects = [
        head
        for head in mentions
        if speech.is_quoted(head) and slots[head].role == "nsubj" and not slots[head].undergoes
    ]
    targets = sorted({*subjects, *(frame.target for frame in uttered)})
    features = [tone_features(slots, target) for target in targets]
    guesses = dict(zip(targets, model.tone.probabilities(features), strict=True))
    for frame in uttered:
        yield Lead(*frame, guesses[frame.target][TONE_CLASSES.index(frame.sign)])
    for target in subjects:
        for sign, probability in zip(TONE_CLASSES, guesses[target], strict=True):
            if sign and probability >= _LEAST_TONE_PROBABILITY:
                yield Lead("tone", target, None, target, sign, probability)
