"""A parse seen through its quotation marks."""

from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from bywhom.analyse.mentions import SUBJECTS, find_names
from bywhom.analyse.statements.cue_classes import cue_class
from bywhom.language.encoder import encode
from bywhom.language.encoding import Encoding
from bywhom.language.parse import FINITE, Parse
from bywhom.language.quotations import find_quotations, quote_depths

LONG_PASSAGE = 400  # tokens; each cue looks at its whole passage, so this keeps time linear
_UNQUOTED_STEP = 100
_LEAST_TIE = 0.02
DASHES = frozenset((*"-–—―", "--"))
_EDGE_PUNCTUATION = DASHES.union(",.;:!?")


class Marks(NamedTuple):
    """For each token, how likely it is to be each of the encoder's `MARKS`."""

    cue: list[float]
    source: list[float]
    content: list[float]
    voiced: list[float]


class Document:
    """What every step of finding statements needs to know about the text."""

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        found = find_quotations(parse)
        self.depths = quote_depths(parse, found)
        self.quotations = [quotation for quotation in found if not quotation.depth]
        self.opening_at = {quotation.tokens.start: quotation for quotation in reversed(found)}
        self.closing_at = {quotation.tokens.stop: quotation for quotation in reversed(found)}
        self._quoted_before = [0, *accumulate(map(bool, self.depths))]

    @cached_property
    def encoding(self) -> Encoding:
        return encode(self.parse)

    @cached_property
    def marks(self) -> Marks:
        return Marks(*self.encoding.marks.T.tolist())

    @cached_property
    def people(self) -> list[range]:
        """The names of people, but not of the article's authors."""
        names = (name.tokens for name in find_names(self.parse) if name.kind == "person")
        return [name for name in names if not self.is_in_byline(name.start)]

    def is_in_byline(self, token: int) -> bool:
        line = self.parse.paragraphs[self.parse.paragraph_of[token]]
        is_bare = len(line) < 15 and not FINITE.intersection(
            self.parse.tags[line.start : line.stop]
        )
        return is_bare and "by" in self.parse.lower[line.start : min(line.start + 3, token)]

    @cached_property
    def person_at(self) -> dict[int, range]:
        return {token: name for name in self.people for token in name}

    @cached_property
    def passages(self) -> list[range]:
        """Sentences, mended so that each quotation is whole and has its "she said" with it."""
        parse = self.parse
        cuts = {sentence.start for sentence in parse.sentences}
        for quotation in self.quotations:
            start, stop = quotation.tokens.start, quotation.tokens.stop
            cuts.difference_update(range(start + 1, stop + 1))
            if self._ends_sentence(quotation.inner[-1], stop):
                cuts.add(stop)
            if parse.word_before(start) == ".":
                cuts.add(start)
        cuts.difference_update([cut for cut in cuts if cut and parse.words[cut - 1] == ":"])
        cuts.update(p.start for p in parse.paragraphs if not self._is_introduced(p.start))
        for start, stop in pairwise(sorted({*cuts, len(parse)})):
            if stop - start > LONG_PASSAGE:
                cuts.update(self._unquoted_cuts(range(start, stop)))
        return [range(start, stop) for start, stop in pairwise(sorted({*cuts, len(parse)}))]

    @cached_property
    def passage_of(self) -> list[int]:
        return [index for index, passage in enumerate(self.passages) for _ in passage]

    def passage_at(self, token: int) -> range:
        return self.passages[self.passage_of[token]]

    def tied_to(self, cue: int) -> dict[int, float]:
        """The words that may be in this cue's content, and how likely that is."""
        return self._ties.get(cue, {})

    @cached_property
    def _ties(self) -> dict[int, dict[int, float]]:
        targets, chances = self.encoding.pointer("cue")
        chances = chances * self.encoding.mark("content")[:, None]
        ties: dict[int, dict[int, float]] = {}
        tokens, _ = likely = np.nonzero(chances > _LEAST_TIE)
        for token, cue, chance in zip(
            *(a.tolist() for a in (tokens, targets[likely], chances[likely])), strict=True
        ):
            ties.setdefault(cue, {})[token] = chance
        return ties

    def count_quoted(self, tokens: range) -> int:
        return self._quoted_before[tokens.stop] - self._quoted_before[tokens.start]

    def has_words(self, tokens: range) -> bool:
        """Whether it is more than punctuation and symbols."""
        return any(letter.isalnum() for token in tokens for letter in self.parse.words[token])

    def word(self, token: int, within: range) -> str:
        """The word in lower case, or the empty string beyond the ends of `within`."""
        return self.parse.lower[token] if token in within else ""

    def tag(self, token: int, within: range) -> str:
        return self.parse.tags[token] if token in within else ""

    def child(self, token: int, *deps: str) -> int | None:
        for child in self.parse.children[token]:
            if self.parse.deps[child] in deps:
                return child
        return None

    def subject(self, verb: int) -> int | None:
        """The verb's own subject, or the one that it shares: "she stood up and left"."""
        parse = self.parse
        while (subject := self.child(verb, *SUBJECTS)) is None:
            if parse.deps[verb] in ("acl", "relcl"):
                return parse.heads[verb]
            if parse.deps[verb] not in ("conj", "xcomp", "advcl", "pcomp", "prep", "acomp"):
                return None
            verb = parse.heads[verb]
        return subject

    def trim(self, tokens: range) -> range:
        """Without the commas, dashes and full stops at either end, unless they are quoted."""
        start, stop = tokens.start, tokens.stop
        while start < stop and self._is_loose(start):
            start += 1
        while start < stop and self._is_loose(stop - 1):
            stop -= 1
        return range(start, stop)

    def _unquoted_cuts(self, tokens: range) -> list[int]:
        """Cuts at even steps, but never inside a quotation."""
        unquoted = [token for token in tokens if not self.depths[token]]
        return unquoted[_UNQUOTED_STEP::_UNQUOTED_STEP]

    def _is_introduced(self, start: int) -> bool:
        """The paragraph before ends in "she wrote:", or in a colon before a quotation."""
        if start < 2 or self.parse.words[start - 1] != ":":
            return False
        return start in self.opening_at or cue_class(self.parse, start - 2) == "speech"

    def _is_loose(self, token: int) -> bool:
        return self.parse.words[token] in _EDGE_PUNCTUATION and not self.depths[token]

    def _ends_sentence(self, last_word: int, following: int) -> bool:
        parse = self.parse
        while parse.words[last_word] in ("'", '"') and last_word:
            last_word -= 1
        if following == len(parse) or parse.words[last_word][-1] not in ".?!":
            return False
        if parse.words[following][0].islower() or parse.words[following] in _EDGE_PUNCTUATION:
            return False
        if parse.words[last_word] == "." or self.depths[following]:
            return True
        # "Why?" Holm asked.  But:  "Why?" Holm left the room.
        rest = range(following, parse.sentences[parse.sentence_of[following]].stop)
        return all(cue_class(parse, token) != "speech" for token in rest[:12])


def overlap(a: range, b: range) -> int:
    """How many tokens the two runs share."""
    return max(0, min(a.stop, b.stop) - max(a.start, b.start))


def most(values: list[float], run: range) -> float:
    return max(values[run.start : run.stop]) if run else -1
