"""Labelled documents as examples: for each passage, what its pairs of mentions hold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from bywhom.analyse.article import ArticleModels, find_speakers
from bywhom.analyse.opinions.parties import Party
from bywhom.analyse.opinions.passages import Pair, Passage, find_passages
from bywhom.analyse.opinions.speech import Speech
from bywhom.language.parsing import parse_text
from bywhom.model_files import model_folders
from bywhom.records import Span
from bywhom.training.corpora.labelled import Labelled, LabelledStance
from bywhom.training.evaluate.by_name import identify

NONE = "neutral"
CLASSES = (NONE, "positive", "negative")


class Answer(NamedTuple):
    pairs: list[int]  # indexes into the passage's pairs, of which at least one shows it
    polarity: str
    sure: bool = True
    # The labels give this stance for another sentence, or give this sentence a stance that no pair
    # fits, as when a pronoun was resolved wrongly. So the wording may well show one.
    is_misleading: bool = False


def passages_of(document: Labelled) -> list[Passage]:
    """With the mentions and speakers that the shipped models find, mistakes and all."""
    parse = parse_text(document.text)
    resolution, statements = find_speakers(parse, _models())
    return list(find_passages(parse, resolution, Speech(parse, statements)))


@cache
def _models() -> ArticleModels:
    return ArticleModels.load(model_folders(None))


def answers(document: Labelled, passage: Passage) -> list[Answer]:
    """Pairs that the labels say nothing about are left out."""
    if document.stances is not None:
        return list(_from_stances(document.stances, passage))
    if (
        any(mention.fields.get("polarity") for mention in document.mentions)
        and not document.opinions
    ):
        return list(_from_tones(document, passage))
    return list(_from_opinions(document, passage))


def _from_stances(stances: Sequence[LabelledStance], passage: Passage) -> Iterator[Answer]:
    names = {name for stance in stances for name in (stance.holder, stance.target)}
    span = passage.parse.span(passage.tokens)
    here = [s for s in stances if not s.evidence or any(map(span.overlaps, s.evidence))]
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, (holder, target, *_) in enumerate(passage.pairs):
        if holder.sort == target.sort == "person":
            groups[identify(holder.label, names), identify(target.label, names)].append(index)
    is_missed = any((stance.holder, stance.target) not in groups for stance in here)
    for people, pairs in groups.items():
        if held := [stance for stance in here if (stance.holder, stance.target) == people]:
            stance = max(held, key=lambda stance: stance.sure)
            yield Answer(pairs, stance.polarity, stance.sure)
        elif any((stance.holder, stance.target) == people for stance in stances):
            yield Answer(pairs, NONE, sure=False, is_misleading=True)
        else:
            is_guessed = any(_is_guessed(passage.pairs[index]) for index in pairs)
            yield Answer(pairs, NONE, is_misleading=is_missed and is_guessed)


def _is_guessed(pair: Pair) -> bool:
    return pair.holder.form != "name" or pair.target.form != "name"


def _from_opinions(document: Labelled, passage: Passage) -> Iterator[Answer]:
    """Where sentences or mentions are marked, only those were judged. Otherwise all were."""
    span = passage.parse.span(passage.tokens)
    if document.sentences and not any(map(span.overlaps, document.sentences)):
        return
    marked = [mention.span for mention in document.mentions]
    shown: set[int] = set()
    unmatched: set[tuple[int | None, str]] = set()
    for opinion in document.opinions:
        holders = _fitting(passage, passage.holders, opinion.holder)
        targets = _fitting(passage, passage.targets, opinion.target)
        pairs = [
            index
            for index, pair in enumerate(passage.pairs)
            if pair.holder.identity in holders and pair.target.identity in targets
        ]
        if pairs:
            shown.update(pairs)
            yield Answer(pairs, opinion.polarity, bool(opinion.fields.get("sure", True)))
        elif span.overlaps(opinion.target):
            unmatched |= targets or holders
    judged = {
        identity
        for span in marked
        for identity in _fitting(passage, [*passage.holders, *passage.targets], span)
    }
    for group in passage.groups:
        holder, target, *_ = passage.pairs[group[0]]
        if shown.isdisjoint(group) and (not marked or {holder.identity, target.identity} <= judged):
            is_misleading = not unmatched.isdisjoint({holder.identity, target.identity})
            yield Answer(group, NONE, is_misleading=is_misleading)


def _from_tones(document: Labelled, passage: Passage) -> Iterator[Answer]:
    """The tone towards a mention inside someone's words is taken for their opinion."""
    for mention in document.mentions:
        targets = _fitting(passage, passage.targets, mention.span)
        pairs = [
            i for i, p in enumerate(passage.pairs) if p.voice == 1 and p.target.identity in targets
        ]
        if pairs and (polarity := mention.fields.get("polarity")) in CLASSES:
            yield Answer(pairs, polarity)


def _fitting(passage: Passage, parties: Sequence[Party], span: Span) -> set[tuple[int | None, str]]:
    """Those that the span's main word heads; failing that, the narrowest that it touches."""
    if not (touched := [party for party in parties if party.span.overlaps(span)]):
        return set()
    tokens = passage.parse.tokens(span)
    head = passage.parse.root(tokens) if tokens else None
    return {min(touched, key=lambda p: (p.head != head, p.span.end - p.span.start)).identity}
