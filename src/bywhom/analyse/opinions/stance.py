"""The polarity of a whole statement."""

from collections.abc import Sequence

from bywhom.analyse.opinions.blind import BlindText
from bywhom.analyse.opinions.grammar import is_negated
from bywhom.analyse.opinions.lexicon import lexicon
from bywhom.records import Opinion, Polarity

POLARITIES: dict[int, Polarity] = {1: "positive", -1: "negative", 0: "neutral"}


def statement_polarity(
    text: BlindText, cue: range, content: Sequence[int], opinions: Sequence[Opinion]
) -> Polarity:
    """The cue decides if it can ("hopes", "complained"); otherwise the speaker's own opinions do."""
    balance = _cue_sign(text, cue) or sum(
        o.confidence if o.polarity == "positive" else -o.confidence for o in opinions
    )
    return POLARITIES[(balance > 0) - (balance < 0)]


def _cue_sign(text: BlindText, cue: range) -> int:
    words = lexicon()
    for token in cue:
        word = text.words[token]
        phrase = " ".join(text.words[token : token + 2])
        sign = (
            words.cues.get(phrase)
            or words.cues.get(word)
            or words.attitudes.get(word, {}).get("")
            or words.nouns.get(word)
        )
        if sign:
            return -(sign > 0) if is_negated(text, token) else sign
    return 0
