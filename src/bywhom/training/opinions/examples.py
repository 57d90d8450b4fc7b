"""Labelled documents as examples for the two networks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import NamedTuple

from bywhom.analyse.opinions.blind import NAME, hide_names
from bywhom.analyse.opinions.features import Features, Slots, pair_features, tone_features
from bywhom.analyse.opinions.leads import Pair
from bywhom.analyse.opinions.model import PAIR_CLASSES, TONE_CLASSES
from bywhom.language.parsing import parse_text
from bywhom.training.corpora.labelled import Labelled

_SIGNS = {"positive": 1, "negative": -1, "neutral": 0}
_PRONOUNS = frozenset({"he", "she", "him", "they"})
_BYSTANDERS_IF_HEATED, _BYSTANDERS_IF_CALM = 3, 1  # pairs from each document


class Example(NamedTuple):
    features: Features
    label: int
    text: str  # tells a repeated sentence from a new one


@dataclass
class Examples:
    pairs: list[Example] = field(default_factory=list)
    tones: list[Example] = field(default_factory=list)


def collect_examples(documents: Iterable[Labelled]) -> Examples:
    examples = Examples()
    for document in documents:
        lesson = _Lesson(document)
        examples.pairs += lesson.pair_examples()
        examples.tones += lesson.tone_examples()
    return examples


class _Lesson:
    """One document, with its labels moved from spans to tokens."""

    def __init__(self, document: Labelled) -> None:
        self.parse = parse = parse_text(document.text)
        spans = {mention.span for mention in document.mentions}
        spans.update(span for o in document.opinions for span in (o.holder, o.target))
        marked = {span: tokens for span in spans if (tokens := parse.tokens(span))}
        heads = {span: parse.root(tokens) for span, tokens in marked.items()}
        self.text = hide_names(parse, marked.values())
        self.slots = Slots(self.text)
        self.heads = sorted(set(heads.values()))
        self.tones = {
            heads[mention.span]: _SIGNS[polarity]
            for mention in document.mentions
            if mention.span in heads and (polarity := str(mention.fields.get("polarity"))) in _SIGNS
        }
        self.labels: dict[Pair, int] = {}
        for opinion in document.opinions:
            if {opinion.holder, opinion.target} <= heads.keys() and _SIGNS.get(opinion.polarity):
                holder, target = heads[opinion.holder], heads[opinion.target]
                label = PAIR_CLASSES.index((holder < target, _SIGNS[opinion.polarity]))
                self.labels[min(holder, target), max(holder, target)] = label

    def tone_examples(self) -> Iterator[Example]:
        for head, sign in self.tones.items():
            features = tone_features(self.slots, head)
            yield Example(features, TONE_CLASSES.index(sign), self.parse.text)

    def pair_examples(self) -> Iterator[Example]:
        if any(self.tones.values()) and not self.labels:
            return  # someone is praised or blamed, and the labels do not say by whom
        for first, second in [*self._pairs(self.heads), *self._bystanders()]:
            features = pair_features(self.slots, first, second)
            yield Example(features, self.labels.get((first, second), 0), self.parse.text)

    def _pairs(self, heads: Iterable[int]) -> list[Pair]:
        sentence_of = self.text.sentence_of
        return [(a, b) for a, b in combinations(heads, 2) if sentence_of[a] == sentence_of[b]]

    def _bystanders(self) -> list[Pair]:
        """A few pairs that were not marked, which are taken to hold no opinion.

        Without them a network learns only that some sentences are heated, and not between whom.
        """
        parse, slots = self.parse, self.slots
        names = (parse.root(tokens) for tokens, _ in parse.entities)
        others = [head for head in names if self.text.words[head] == NAME]
        others += [token for token, word in enumerate(parse.lower) if word in _PRONOUNS]
        one_for_each_phrase = {slots[head].top: head for head in (*others, *self.heads)}
        pairs = [
            (a, b)
            for a, b in self._pairs(sorted(one_for_each_phrase.values()))
            if not (a in self.heads and b in self.heads)
            and not (slots[a].frames_towards(slots[b]) or slots[b].frames_towards(slots[a]))
        ]
        most = _BYSTANDERS_IF_HEATED if self.labels else _BYSTANDERS_IF_CALM
        return Random(parse.text).sample(pairs, min(len(pairs), most))
