"""Finding a quotation in a text that may shorten it, interrupt it or change a few of its words."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from bywhom.errors import InputError
from bywhom.language.terms import WORD, folded, plain
from bywhom.language.wordlists import word_set
from bywhom.records import Span

LONGEST = 300  # words
_WORD = re.compile(rf"{WORD}(?:['’]{WORD})*")
_QUOTED = re.compile(r'“[^“”\n]+”|(?<!\w)"(?=\S)[^"\n]+"|(?<!\w)[‘\'](?=\S).{1,400}?[’\'](?!\w)')
_STOP_WEIGHT = 0.25
_WIDEST_GAP = 8  # words that may interrupt it, such as ", the senator told reporters,"
_MOST = 0.75  # of the quotation's weight, or of a quoted fragment's
_TELLING_WEIGHT = 2.25  # two rare words and a common one are the least that tells a phrase apart
_UNMISTAKABLE_WEIGHT = 5.0  # of an unbroken run, however long the quotation


class Telling(NamedTuple):
    span: Span
    overlap: float  # the share of the quotation's words that it has


class _Word(NamedTuple):
    form: str
    start: int
    end: int


def _words(text: str) -> list[_Word]:
    found = _WORD.finditer(folded(text))
    return [_Word(_form(each[0]), *each.span()) for each in found]


def _form(word: str) -> str:
    return word if word.isalnum() else re.sub("['’\u0300-\u036f]", "", word)


def _weight(forms: Sequence[str]) -> float:
    common = word_set("stop_words")
    return sum(_STOP_WEIGHT if form in common or len(form) < 2 else 1 for form in forms)


class Quotation:
    """A text carries it if it has most of its words in order, a long run of them, or a piece of it
    that stands in quotation marks by itself."""

    def __init__(self, text: str) -> None:
        words = _words(text)
        if not 0 < len(words) <= LONGEST:
            raise InputError(
                f"A quotation to trace has 1 to {LONGEST} words, and this has {len(words):,}."
            )
        self._forms = [word.form for word in words]
        self._run = min(len(words), 3)
        self._runs = {
            tuple(self._forms[at : at + self._run]): " ".join(
                re.findall(WORD, plain(text[words[at].start : words[at + self._run - 1].end]))
            )
            for at in range(len(words) - self._run + 1)
        }
        # "it is the" is in every text, and so says nothing.
        self._runs = {run: v for run, v in self._runs.items() if _weight(run) > 1} or self._runs

    @property
    def phrases(self) -> list[str]:
        """Every text that carries it holds one of these."""
        return list(self._runs.values())

    def tellings(self, text: str) -> Iterator[Telling]:
        words = _words(text)
        forms = [word.form for word in words]
        end = 0
        for at, run in enumerate(zip(*(forms[n:] for n in range(self._run)), strict=False)):
            if at >= end and run in self._runs:
                places = self._aligned(forms, at, end)
                end = places[-1] + 1
                span = Span(words[places[0]].start, words[places[-1]].end)
                if self._is_enough(forms, places) or _is_quoted(text, span, forms, places):
                    yield Telling(span, len(places) / len(self._forms))

    def _aligned(self, forms: list[str], at: int, earliest: int) -> list[int]:
        """The places of the quotation's words in the text, around the run that starts `at`."""
        first = max(at - len(self._forms), earliest)
        window = forms[first : at + len(self._forms) + 2 * _WIDEST_GAP]
        run = forms[at : at + self._run]
        # A run may occur twice in the quotation, and the longest continuation says which is meant.
        starts = [n for n in range(len(self._forms)) if self._forms[n : n + self._run] == run]
        start = max(starts, key=lambda n: _common_start(self._forms[n:], forms[at:]))
        before = _matching(self._forms[:start][::-1], window[: at - first][::-1])
        after = _matching(self._forms[start:], window[at - first :])
        return [*(at - 1 - n for n in reversed(before)), *(at + n for n in after)]

    def _is_enough(self, forms: list[str], places: list[int]) -> bool:
        found = _weight([forms[place] for place in places])
        is_whole = len(places) == len(self._forms) and places[-1] - places[0] < len(places)
        breaks = [0, *(n for n, (a, b) in enumerate(pairwise(places), 1) if b > a + 1), len(places)]
        longest = max(_weight([forms[n] for n in places[a:b]]) for a, b in pairwise(breaks))
        is_most = found > _MOST * _weight(self._forms) and found >= _TELLING_WEIGHT
        return is_whole or is_most or longest >= _UNMISTAKABLE_WEIGHT


def _common_start(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = list(zip(one, other, strict=False))
    return next((n for n, (a, b) in enumerate(pairs) if a != b), len(pairs))


def _matching(wanted: list[str], text: list[str]) -> list[int]:
    """The places of the wanted words, from the start of the text until they break off."""
    same = _common_start(wanted, text)
    places = list(range(same))
    for _, start, size in Indel.editops(wanted[same:], text[same:]).as_matching_blocks():
        start += same
        gap = start - (places[-1] + 1 if places else 0)
        if gap > (_WIDEST_GAP if size > 1 else 2):
            continue
        if size > 1 or _weight(text[start : start + size]) >= 1:
            places += range(start, start + size)
    return places


def _is_quoted(text: str, span: Span, forms: list[str], places: list[int]) -> bool:
    found = _weight([forms[place] for place in places])
    if found < _TELLING_WEIGHT:
        return False
    line = text.rfind("\n", 0, span.start) + 1
    for quoted in _QUOTED.finditer(text, line):
        if quoted.start() >= span.end:
            break
        if Span(*quoted.span()).overlaps(span):
            return found > _MOST * _weight([word.form for word in _words(quoted[0])])
    return False
