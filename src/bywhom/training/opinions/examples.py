"""Labelled documents as examples for the two networks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from bywhom.analyse.opinions.blind import hide_names
from bywhom.analyse.opinions.features import Features, Slot, pair_features, tone_features
from bywhom.analyse.opinions.frames import find_frames
from bywhom.analyse.opinions.model import PAIR_CLASSES, TONE_CLASSES
from bywhom.language.parsing import parse_text
from bywhom.records import Span
from bywhom.training.corpora.labelled import Labelled

_SIGNS = {"positive": 1, "negative": -1, "neutral": 0}


class Example(NamedTuple):
    features: Features
    label: int
    text: str  # tells a repeated sentence from a new one


@dataclass
class Examples:
    pairs: list[Example] = field(default_factory=list)
    tones: list[Example] = field(default_factory=list)


def collect_examples(documents: Iterable[Labelled]) -> Examples:
    """Mentions with a `polarity` teach tone. In any other document, two mentions are a pair."""
    examples = Examples()
    for document in documents:
        parse = parse_text(document.text)
        spans = {mention.span for mention in document.mentions}
        spans.update(span for o in document.opinions for span in (o.holder, o.target))
        marked = {span: tokens for span in sorted(spans) if (tokens := parse.tokens(span))}
        text = hide_names(parse, marked.values())
        frames = find_frames(text)
        slots = {span: Slot(text, parse.root(tokens), frames) for span, tokens in marked.items()}
        tones = dict(_tones(document))
        for span in (span for span in slots if span in tones):
            label = TONE_CLASSES.index(tones[span])
            examples.tones.append(Example(tone_features(text, slots[span]), label, document.text))
        if tones and not document.opinions:
            continue
        labels = dict(_pair_labels(document))
        for (a, first), (b, second) in combinations(slots.items(), 2):
            if text.sentence_of[first.token] == text.sentence_of[second.token]:
                features = pair_features(text, first, second)
                examples.pairs.append(Example(features, labels.get((a, b), 0), document.text))
    return examples


def _tones(document: Labelled) -> Iterator[tuple[Span, int]]:
    for mention in document.mentions:
        if (sign := _SIGNS.get(str(mention.fields.get("polarity")))) is not None:
            yield mention.span, sign


def _pair_labels(document: Labelled) -> Iterator[tuple[tuple[Span, Span], int]]:
    for opinion in document.opinions:
        if sign := _SIGNS.get(opinion.polarity):
            first, second = sorted((opinion.holder, opinion.target))
            yield (first, second), PAIR_CLASSES.index((first == opinion.holder, sign))
