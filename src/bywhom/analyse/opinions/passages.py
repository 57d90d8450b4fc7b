"""What the stance encoder is shown: a sentence, its speaker, and the pairs to be judged."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from bywhom.analyse.opinions.blind import SPEAKER, Blindfold
from bywhom.analyse.opinions.lexicon import LISTED, word_class
from bywhom.analyse.opinions.parties import Parties, Party
from bywhom.analyse.opinions.speech import Speech
from bywhom.analyse.token_records import Resolution
from bywhom.language.parse import Parse
from bywhom.language.pieces import Inputs, piece_inputs, pieces_of
from bywhom.language.wordlists import WORDS_REMEMBERED

CODES = 256  # the values that each code of a word or a pair can have
WORD_CODES, PAIR_CODES, LINK = 4, 9, 8

_LONGEST = 90  # words; a longer sentence is read in parts
_LEAD_IN = [SPEAKER, "said", ":"]


class Pair(NamedTuple):
    holder: Party
    target: Party
    link: list[int]  # the path in the tree between them; from the root, for a speaker outside
    top: int  # the highest token of the link
    # 0: narrated; 1: in the holder's words; 2: the holder is in another's words; 3: the target is
    voice: int


@dataclass(frozen=True, eq=False)
class Passage:
    parse: Parse
    speech: Speech
    tokens: range
    words: list[str]  # as `Blindfold` gives them
    speaker: Party | None
    holders: list[Party]
    targets: list[Party]

    @cached_property
    def classes(self) -> list[str]:
        """Each word's group in the lexicon. A word that is hidden has none."""
        return [
            word_class(self.parse, token) if word == self.parse.lower[token] else ""
            for token, word in zip(self.tokens, self.words, strict=True)
        ]

    @cached_property
    def has_two_people(self) -> bool:
        return len({p.chain for p in (*self.holders, *self.targets) if p.sort == "person"}) > 1

    @cached_property
    def pairs(self) -> list[Pair]:
        lineages = {p.head: self._lineage(p.head) for p in (*self.holders, *self.targets)}
        return [
            self._pair(holder, target, lineages)
            for holder in self.holders
            for target in self.targets
            if holder.chain != target.chain and holder.head != target.head
        ]

    @cached_property
    def groups(self) -> list[list[int]]:
        """The indexes of the pairs, grouped by the holder and the target that they mean."""
        groups = defaultdict(list)
        for index, pair in enumerate(self.pairs):
            groups[pair.holder.chain, pair.target.identity].append(index)
        return list(groups.values())

    def inputs(self) -> Inputs:
        """A speaker who is named in another sentence is put before this one: "john said :"."""
        lead_in = _LEAD_IN if self.speaker and self.speaker.head not in self.tokens else []
        places = {token: at for at, token in enumerate(self.tokens, 1 + len(lead_in))}
        return piece_inputs(list(map(pieces_of, lead_in + self.words))) | {
            "codes": np.array([(0,) * WORD_CODES] * len(lead_in) + self._word_codes(), np.int64),
            "places": np.array([_places(pair, places) for pair in self.pairs], np.int64),
            "relations": np.array([self._pair_codes(pair) for pair in self.pairs], np.int64),
        }

    def _pair(self, holder: Party, target: Party, lineages: dict[int, list[int]]) -> Pair:
        down = lineages[target.head]
        up = lineages[holder.head] if holder.head in self.tokens else down[-1:]
        top = next((token for token in up if token in down), down[-1])
        link = up[: up.index(top) if top in up else None] + down[: down.index(top) + 1][::-1]
        sources = [self.speech.statements[i].chain for i in self.speech.around(target.head)]
        if holder.chain in sources:
            voice = 1
        else:
            voice = 2 if self.speech.around(holder.head) else 3 if sources else 0
        return Pair(holder, target, link, top, voice)

    def _lineage(self, token: int) -> list[int]:
        return [token, *(above for above in self.parse.ancestors(token) if above in self.tokens)]

    def _word_codes(self) -> list[tuple[int, ...]]:
        parse, statements = self.parse, self.speech.statements
        own = {p.head for p in self.targets if self.speaker and p.chain == self.speaker.chain}
        people = {p.head for p in self.targets if p.sort == "person"}
        rows: list[tuple[int, ...]] = []
        for token, listed in zip(self.tokens, self.classes, strict=True):
            around = self.speech.around(token)
            is_quoted = bool(around) and statements[around[-1]].kind == "direct"
            rows.append(
                (
                    1 + min(len(around), 2) + 2 * is_quoted,
                    1 + (token in people) + 2 * (token in own),
                    1 + LISTED.index(listed) if listed else 0,
                    _code(parse.deps[token]),
                )
            )
        return rows

    def _pair_codes(self, pair: Pair) -> list[int]:
        deps, rise = self.parse.deps, pair.link.index(pair.top)
        up, down = (
            [deps[t] for t in side] + ["", "", ""]
            for side in (pair.link[:rise], pair.link[:rise:-1])
        )
        fall = len(pair.link) - 1 - rise
        order = 1 + (pair.holder.head < pair.target.head) if pair.holder.head in self.tokens else 0
        return [
            *map(_code, (up[0], up[1], down[0], down[1], down[2])),
            _code(f"{up[max(rise - 1, 0)]} {down[max(fall - 1, 0)]}"),
            6 * min(rise, 5) + min(fall, 5),
            3 * pair.voice + order,
            int(pair.target.sort == "topic"),
        ]


def find_passages(parse: Parse, resolution: Resolution, speech: Speech) -> Iterator[Passage]:
    """Those in which someone could hold an opinion about something else."""
    parties, blindfold = Parties(parse, resolution), Blindfold(parse, resolution)
    for sentence in parse.sentences:
        for start in range(sentence.start, sentence.stop, _LONGEST):
            tokens = range(start, min(start + _LONGEST, sentence.stop))
            targets = parties.within(tokens)
            speakers = _speakers(parties, speech, tokens)
            speaker = speakers[0] if speakers else None
            holders = {p.head: p for p in targets if p.sort != "topic"}
            holders |= {p.head: p for p in speakers if p.head in tokens or p is speaker}
            if any(
                h.chain != t.chain and h.head != t.head for h in holders.values() for t in targets
            ):
                words = blindfold.words(tokens, speaker and speaker.chain)
                yield Passage(parse, speech, tokens, words, speaker, [*holders.values()], targets)


def _speakers(parties: Parties, speech: Speech, tokens: range) -> list[Party]:
    """The outermost first."""
    indexes = sorted({index for token in tokens for index in speech.around(token)})
    ordered = sorted((speech.statements[i] for i in indexes), key=lambda s: s.parent is not None)
    return [speaker for statement in ordered if (speaker := parties.speaker(statement, tokens))]


def _places(pair: Pair, places: dict[int, int]) -> list[int]:
    """Of the holder, the target, the top of their link, and the link, filled up with its top."""
    inner = [token for token in pair.link if token not in (pair.holder.head, pair.target.head)]
    link = (inner[-LINK:] + [pair.top] * LINK)[:LINK]
    return [
        places.get(pair.holder.head, 1),
        *(places[t] for t in (pair.target.head, pair.top, *link)),
    ]


@lru_cache(WORDS_REMEMBERED)
def _code(label: str) -> int:
    return zlib.crc32(label.encode()) % CODES
