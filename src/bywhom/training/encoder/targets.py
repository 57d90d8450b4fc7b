"""What the encoder should say of each word. What a corpus does not label is unknown."""

import re

import numpy as np

from bywhom.language.encoding import MARKS, NAME_KINDS, POINTERS, Pointer
from bywhom.language.parse import Parse
from bywhom.language.pieces import Inputs
from bywhom.records import ROLES, Span
from bywhom.training.corpora import Labelled
from bywhom.training.naming import name_tokens
from bywhom.training.statements.answers import read_answers

UNKNOWN = -1

_MOST_TARGETS = 12
_KINDS = dict(zip(("PER", "ORG", "LOC", "MISC"), range(len(NAME_KINDS)), strict=True))
_SMALL_WORDS = frozenset({"the", "of", "for", "and", "party"})


class Targets:
    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.names = np.full(len(parse), UNKNOWN)
        self.marks = np.full((len(parse), len(MARKS)), UNKNOWN)
        self.capacities = np.full(len(parse), UNKNOWN)
        # Each word's right answers, as an index into `_answers`. Any one of them will do.
        self._pointers = np.full((len(POINTERS), len(parse)), UNKNOWN)
        self._answers: list[list[int]] = []

    def add_names(self, document: Labelled) -> None:
        """The document's text may be only the start of the parsed one."""
        self.names[self.parse.tokens(Span(0, len(document.text)))] = 0
        for mention in document.mentions:
            if tokens := self.parse.tokens(mention.span):
                kind = _KINDS.get(mention.type or "")
                self.names[tokens] = UNKNOWN if kind is None else 2 + 2 * kind
                self.names[tokens.start] -= kind is not None

    def add_statements(self, document: Labelled) -> None:
        cue, source, content, _ = self.marks.T
        cue[:] = source[:] = content[:] = 0
        for answer in read_answers(self.parse, document):
            said = [token for run in answer.content for token in run]
            heads = [self.parse.root(answer.source)] if answer.source else []
            cue[answer.cue] = source[heads] = content[said] = 1
            self._point("cue", said, [answer.cue])
            self._point("source", [answer.cue, *said], heads)

    def add_voices(self, document: Labelled) -> None:
        parse, voices, voiced = self.parse, document.voices or (), self.marks[:, -1]
        named = name_tokens(parse, {voice.speaker for voice in voices})
        for sentence in document.sentences:
            tokens = list(parse.tokens(sentence))
            own = [voice for voice in voices if voice.sentence == sentence]
            if sure := [voice.speaker for voice in own if voice.sure]:
                voiced[tokens] = 1
                if all(named[speaker] for speaker in sure):
                    self._point("speaker", tokens, [t for speaker in sure for t in named[speaker]])
            elif not own:
                voiced[tokens] = 0
                self._point("speaker", tokens, [])
        for person in document.people:
            tokens = named.get(person.name, [])
            if person.role in ROLES:
                self.capacities[tokens] = ROLES.index(person.role)
            self._point("organisation", tokens, self._words_of(person.organisation))
            self._point("party", tokens, self._words_of(person.party))

    def _words_of(self, name: str | None) -> list[int]:
        words = set(re.findall(r"\w+", (name or "").lower())) - _SMALL_WORDS
        return [
            at
            for at, word in enumerate(self.parse.lower)
            if word.rstrip("s.") in words or word in words
        ]

    def _point(self, pointer: Pointer, tokens: list[int], answers: list[int]) -> None:
        self._pointers[POINTERS.index(pointer), tokens] = len(self._answers)
        self._answers.append(answers)

    def of(self, words: range) -> Inputs:
        """Classes as rows with a single 1, or none. A target of 0 is "none in sight"."""
        own = self._pointers[:, words].T
        targets = np.zeros((*own.shape, _MOST_TARGETS), np.int16)
        is_right = np.zeros(targets.shape, bool)
        for index in np.unique(own[own != UNKNOWN]).tolist():
            inside = [1 + token - words.start for token in self._answers[index] if token in words]
            inside = inside[:_MOST_TARGETS] or [0]
            targets[own == index, : len(inside)] = inside
            is_right[own == index, : len(inside)] = True
        sizes = {
            "names": 1 + 2 * len(NAME_KINDS),
            "marks": 2,
            "capacities": len(ROLES),
        }
        return {"targets": targets, "is right": is_right} | {
            name: getattr(self, name)[words][..., None] == np.arange(size)
            for name, size in sizes.items()
        }
