"""The tasks that ask whether someone is for or against."""

from collections.abc import Sequence
from statistics import fmean

from bywhom.errors import InputError
from bywhom.learn.metrics import Score, ratio
from bywhom.records import Span
from bywhom.training.corpora.labelled import Labelled, LabelledStatement
from bywhom.training.evaluate.figures import Figures, Pairs, named, require, touch

_SENTIMENTS = {"sentiment-pos": "positive", "sentiment-neg": "negative"}
_NO_OPINION = "none"

Outcomes = Sequence[tuple[str, str]]  # the labelled class and the predicted class of each item


def stance(pairs: Pairs) -> Figures:
    """The polarity of the attributed statements whose cue was found, and the share found."""
    wanted = [
        (statement.cue, polarity, guess)
        for gold, guess in pairs
        if gold.meta.get("has_attitudes")
        for statement in gold.statements
        if statement.cue and statement.source and (polarity := _sentiment(statement))
    ]
    require(wanted, "statements with attitudes")
    outcomes = [
        (polarity, match.fields.get("polarity") or "neutral")
        for cue, polarity, guess in wanted
        if (match := next((s for s in guess.statements if touch(cue, s.cue)), None))
    ]
    f1s = {f"{c}_f1": _score(outcomes, {c}).f1 for c in ("positive", "negative", "neutral")}
    return {"coverage": len(outcomes) / len(wanted), **f1s, "macro_f1": fmean(f1s.values())}


def _sentiment(statement: LabelledStatement) -> str | None:
    """None for a statement that is both for and against."""
    kinds = [attitude.get("type") for attitude in statement.fields.get("attitudes") or ()]
    polarities = {_SENTIMENTS[kind] for kind in kinds if kind in _SENTIMENTS}
    return None if len(polarities) > 1 else next(iter(polarities), "neutral")


def opinions(pairs: Pairs) -> Figures:
    """Five classes for two marked mentions: no opinion, or for or against, in either direction."""
    outcomes = []
    for gold, guess in pairs:
        if len(gold.mentions) != 2:
            raise InputError(
                f"each sentence needs two marked mentions, and {gold.id} has {len(gold.mentions)}."
            )
        first, second = (mention.span for mention in gold.mentions)
        outcomes.append((_opinion(gold, first, second), _opinion(guess, first, second)))
    require(outcomes, "sentences")
    held = {label for outcome in outcomes for label in outcome} - {_NO_OPINION}
    classes = sorted({wanted for wanted, _ in outcomes})
    return named(_score(outcomes, held)) | {
        "accuracy": ratio(sum(wanted == found for wanted, found in outcomes), len(outcomes)),
        "macro_f1": fmean(_score(outcomes, {label}).f1 for label in classes),
    }


def _opinion(document: Labelled, first: Span, second: Span) -> str:
    for opinion in document.opinions:
        for way, holder, target in (("forward", first, second), ("back", second, first)):
            if holder.overlaps(opinion.holder) and target.overlaps(opinion.target):
                return f"{way} {opinion.polarity}"
    return _NO_OPINION


def _score(outcomes: Outcomes, classes: set[str]) -> Score:
    return Score.from_counts(
        sum(wanted == found and wanted in classes for wanted, found in outcomes),
        sum(found in classes for _, found in outcomes),
        sum(wanted in classes for wanted, _ in outcomes),
    )
