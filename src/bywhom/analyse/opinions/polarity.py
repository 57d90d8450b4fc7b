"""The polarity of whole statements."""

from collections.abc import Sequence

from bywhom.analyse.opinions.lexicon import word_class
from bywhom.analyse.opinions.speech import Speech
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups
from bywhom.records import Opinion, Polarity

_LEAST_BALANCE = 0.5  # of the confidences of the opinions for, less those against
_ATTITUDES, _JUDGEMENTS = {"for": 1, "against": -1}, {"good": 1, "bad": -1}
_NEGATIONS = frozenset({"not", "n't", "never", "no", "neither", "nor", "nothing", "hardly", "if"})


def statement_polarities(
    parse: Parse, speech: Speech, opinions: Sequence[Opinion]
) -> list[Polarity]:
    """A cue like "hopes" or "complained" decides; otherwise the speaker's own judgements do."""
    balances = [0.0] * len(speech.statements)
    for opinion in opinions:
        if opinion.statement is not None and opinion.confidence >= _LEAST_BALANCE:
            sign = 1 if opinion.polarity == "positive" else -1
            balances[opinion.statement] += sign * opinion.confidence
    return [
        _polarity(_cue_sign(parse, cue))
        or _polarity(balance)
        or _polarity(_wording_sign(parse, speech, index))
        or "neutral"
        for index, (cue, balance) in enumerate(zip(speech.cues, balances, strict=True))
    ]


def _polarity(balance: float) -> Polarity | None:
    if abs(balance) < _LEAST_BALANCE:
        return None
    return "positive" if balance > 0 else "negative"


def _cue_sign(parse: Parse, cue: range) -> int:
    cues = word_groups("polar_cues")
    for token in cue:
        lemma = parse.lemmas[token].lower()
        forms = {lemma, " ".join([lemma, *parse.lower[token + 1 : token + 2]])}
        is_for, is_against = (not forms.isdisjoint(cues[side]) for side in ("positive", "negative"))
        if sign := is_for - is_against or _ATTITUDES.get(word_class(parse, token), 0):
            return 0 if is_negated(parse, token) else sign
    return 0


def _wording_sign(parse: Parse, speech: Speech, statement: int) -> int:
    """Strong words count even with no target that can be named: "This is outrageous"."""
    return sum(
        _JUDGEMENTS.get(word_class(parse, token), 0)
        for token in speech.contents[statement]
        if parse.pos[token] in ("ADJ", "NOUN")
        and speech.around(token)[0] == statement
        and word_class(parse, token)
        and not is_negated(parse, token)
    )


def is_negated(parse: Parse, token: int) -> bool:
    """Whether a word of denial or doubt hangs on the token, or on one of the two above it."""
    heads = [token, *parse.ancestors(token)[:2]]
    return any(parse.lower[child] in _NEGATIONS for head in heads for child in parse.children[head])
