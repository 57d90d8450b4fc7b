"""The polarity of whole statements."""

from collections.abc import Sequence

from bywhom.analyse.opinions.assertion import as_asserted
from bywhom.analyse.opinions.blind import BlindText
from bywhom.analyse.opinions.lexicon import lexicon
from bywhom.analyse.opinions.speech import Speech
from bywhom.records import Opinion, Polarity

_LEAST_BALANCE = 0.4  # of the confidences of the opinions for, less those against


def statement_polarities(
    text: BlindText, speech: Speech, opinions: Sequence[Opinion]
) -> list[Polarity]:
    """A cue like "hopes" or "complained" decides; otherwise the speaker's own judgements do."""
    balances = [0.0] * len(speech.statements)
    for opinion in opinions:
        if opinion.statement is not None:
            sign = 1 if opinion.polarity == "positive" else -1
            balances[opinion.statement] += sign * opinion.confidence
    return [
        _polarity(_cue_sign(text, cue) or balance or _wording_sign(text, speech, index))
        for index, (cue, balance) in enumerate(zip(speech.cues, balances, strict=True))
    ]


def _polarity(balance: float) -> Polarity:
    if abs(balance) < _LEAST_BALANCE:
        return "neutral"
    return "positive" if balance > 0 else "negative"


def _cue_sign(text: BlindText, cue: range) -> int:
    words = lexicon()
    for token in cue:
        word = text.words[token]
        sign = (
            words.cues.get(" ".join(text.words[token : token + 2]))
            or words.cues.get(word)
            or words.attitudes.get(word, {}).get("")
            or words.nouns.get(word)
        )
        if sign and word != "attack":  # it may be an act of violence, so its opinions decide
            return as_asserted(text, token, sign)
    return 0


def _wording_sign(text: BlindText, speech: Speech, statement: int) -> int:
    """Strong words count even with no target that can be named: "This is outrageous"."""
    words = lexicon()
    return sum(
        as_asserted(text, token, sign)
        for token in speech.contents[statement]
        if (sign := words.judgements.get(text.words[token]))
        and text.words[token] not in words.mild
        and text.tags[token][0] in "JN"
        and speech.around(token)[0] == statement
    )
