"""Recognising one story in many papers, despite new headlines, cuts and small edits.

Articles that share one of their `reprint_keys` are candidates, and `are_reprints` decides.
"""

import re
import unicodedata
import zlib
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from bywhom.language.wordlists import word_groups

Hashes = NDArray[np.uint64]
Mask = NDArray[np.bool_]

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_PUNCTUATION = re.compile("[«»\u2000-\u206f]")
_ONLY_WORDS = bytes(byte if byte > 127 or chr(byte).isalnum() else ord(" ") for byte in range(256))
_QUOTATION = re.compile(r"""(["“][^"“”\n]*["”]?|(?:``|'')[^\n]*?(?:''|$)|‘[^‘\n]*’(?!\w))""", re.M)
_DATELINE = re.compile(r"\A\s*[A-Z]{3}[^\n\"“]{0,60}?(?:\s[-_]\s|--|[–—])")
# A capitalised word that does not start a sentence, or that starts a longer name.
_NAME = re.compile(r"(?<=[\w,] )[A-Z][^\W\d_]+|\b[A-Z][^\W\d_]+(?= [A-Z])")
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS, 2)}
_NEGATION = re.compile(r"\b(?:not|no|never|nor|neither|none|nobody|nothing)\b")

# Archives store the keys, so these four and the hashing must not change.
_KEY_RUN = 7  # words
_KEYS_ANYWHERE = 22
_KEYS_IN_LEAD = 8  # papers cut from the bottom, so the lead is sampled more densely
_LEAD = 80  # words

_SHARED_RUN = 4  # words
_SHORTEST_EDITED = 15  # words; anything shorter must match exactly
_BRIEF = 60  # words
_SUBJECT = 12  # the words within which a story says whom it is about


def reprint_keys(text: str) -> list[int]:
    """Up to 30 signed 64-bit fingerprints: the lowest hashes of the text's runs of words.

    A run that is lowest in an article is also lowest in any cut that keeps it, so a fifth of an
    article nearly always shares a key with the whole.
    """
    words = _quick_words(text)
    runs = _runs(words, min(_KEY_RUN, len(words))).view(np.int64)
    return sorted({*_lowest(runs, _KEYS_ANYWHERE), *_lowest(runs[:_LEAD], _KEYS_IN_LEAD)})


def are_reprints(a: str, b: str) -> bool:
    """Whether the shorter article is mostly the longer one's wording, about the same facts."""
    if not _may_overlap(a, b):
        return False
    short, long = map(_wording, sorted((a, b), key=lambda text: (len(_wording(text).words), text)))
    if short.is_table and len(short.words) < 2 * _SHORTEST_EDITED and "vs" in short.words:
        return False  # "Qtly div 5 cts vs 5 cts": only the headline says whose
    if short.words == long.words:
        return bool(short.words) or a == b
    if len(short.words) < _SHORTEST_EDITED:
        return False
    shared = _shared_words(short, long)
    return (
        bool(shared.mean() >= 0.5)
        and _shares_narration(short, long, shared)
        and _shares_particulars(short, long)
        and _shares_the_opening(short, long, shared)
        and not _has_another_subject(short, long, shared)
    )


def same_wording(a: str, b: str) -> bool:
    """Whether two statements, in reprints of one story, are the same but for small edits."""
    short, long = sorted((_spelled_out(a), _spelled_out(b)), key=lambda words: (len(words), words))
    if short == long:
        return True
    if len(short) < 3:
        return False
    blocks = Indel.editops(short, long).as_matching_blocks()
    kept = [(0, 0, 0), *((block.a, block.b, block.size) for block in blocks)]
    edits = [(a + size, end, b + size, other) for (a, b, size), (end, other, _) in pairwise(kept)]
    if edits[-1][0] == len(short) >= 5:
        del edits[-1]  # the end was cut
    changed = 0
    for start, end, other_start, other_end in edits:
        old, new = " ".join(short[start:end]), " ".join(long[other_start:other_end])
        if bool(_NEGATION.search(old)) != bool(_NEGATION.search(new)):
            return False
        if re.search(r"\d", old) and re.search(r"\d", new):
            return False
        is_respelled = Indel.normalized_similarity(old, new) >= 0.85  # "harbor", "harbour"
        changed += 0 if is_respelled else (end - start) + (other_end - other_start)
    return changed <= (len(short) + min(len(long), 2 * len(short))) / 5


@dataclass(frozen=True, slots=True)
class _Wording:
    words: list[str]
    runs: Hashes
    quoted: Mask
    figures: Counter[str]
    names: Counter[str]

    @property
    def is_table(self) -> bool:
        return self.figures.total() > len(self.words) / 6


@lru_cache(maxsize=64)  # one article is compared with many
def _wording(text: str) -> _Wording:
    text = _DATELINE.sub("", _plain(text))
    parts = [_WORD.findall(part.casefold()) for part in _QUOTATION.split(text)]
    words = [_DIGITS.get(word, word) for part in parts for word in part]
    names = (name.casefold() for name in _NAME.findall(text))
    return _Wording(
        words,
        runs=_runs(_hashed([word.encode() for word in words]), _SHARED_RUN),
        quoted=np.repeat(np.arange(len(parts)) % 2 == 1, [len(part) for part in parts]),
        figures=Counter(word.replace(",", "") for word in words if word[0].isdigit()),
        names=Counter(name for name in names if name not in word_groups("calendar")["weekday"]),
    )


def _shared_words(one: _Wording, other: _Wording) -> Mask:
    """Which of one's words lie in a run that the other has too."""
    return np.convolve(np.isin(one.runs, other.runs), np.ones(_SHARED_RUN)) > 0


def _shares_narration(short: _Wording, long: _Wording, shared: Mask) -> bool:
    """Two reports of one speech share its quotations, but not what the reporters wrote."""
    narration = shared[~short.quoted]
    if len(narration) < _SHORTEST_EDITED:  # nearly all quotation, so little else to go by
        return bool(shared.mean() >= 0.9 and len(short.words) >= 0.7 * len(long.words))
    return bool(narration.mean() >= 0.45)


def _shares_particulars(short: _Wording, long: _Wording) -> bool:
    """Results and market reports fill one template with other figures and other names."""
    if short.is_table:
        return not min(
            (short.figures - long.figures).total(), (long.figures - short.figures).total()
        )
    # A later version may update a toll, but in a brief the one figure is the news.
    allowed = max(short.figures.total() // 4, len(short.words) >= _BRIEF)
    sides = ((short, long), (long, short))
    figures = min(sum(n for f, n in a.figures.items() if f not in b.figures) for a, b in sides)
    names = min(sum(a.names[name] for name in _own_names(a, b)) for a, b in sides)
    if figures <= allowed and names <= max(1, short.names.total() // 4):
        return True
    return any(_differs_only_at_the_end(a, b) for a, b in sides)


def _differs_only_at_the_end(one: _Wording, other: _Wording) -> bool:
    """One paper cuts the last paragraph and another adds its own, each with its own names."""
    shared = np.flatnonzero(_shared_words(one, other))
    if len(shared) < 3 * _SHORTEST_EDITED:
        return False
    has_own_ending = len(one.words) - shared[-1] > _SHARED_RUN
    common = one.words[: shared[-1] + 1] if has_own_ending else one.words
    own = _own_names(one, other) | (one.figures.keys() - other.figures.keys())
    return own.isdisjoint(word.replace(",", "") for word in common)


def _has_another_subject(short: _Wording, long: _Wording, shared: Mask) -> bool:
    """The same first sentence about somebody else: "Acme Corp said it filed..."."""
    return bool(shared[: 2 * _SUBJECT].mean() >= 0.5) and all(
        _own_names(a, b).intersection(a.words[:_SUBJECT]) for a, b in ((short, long), (long, short))
    )


def _own_names(one: _Wording, other: _Wording) -> set[str]:
    """Those that the other lacks. "Gov" is not lacking where there is "Governor"."""
    stems = {name[:3] for name in other.names}
    return {name for name in one.names.keys() - other.words if name[:3] not in stems}


def _shares_the_opening(short: _Wording, long: _Wording, shared: Mask) -> bool:
    """A round-up of many briefs, or a publisher's standing footer, must not join stories."""
    if len(short.words) < len(long.words) / 2 and _shared_words(long, short)[:_LEAD].sum() < 10:
        return False
    return bool(shared[: min(_LEAD, len(shared) // 3)].mean() >= 0.25 or shared.mean() >= 0.75)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _spelled_out(statement: str) -> list[str]:
    text = _plain(statement).casefold().replace("’", "'")
    text = re.sub(r"\bcan(?:'t|not)\b", "can not", text.replace("won't", "will not"))
    text = re.sub(r"per cent\b|%", " percent", text.replace("n't", " not"))
    words = _WORD.findall(re.sub(r"^\W*that\b|(?<=\d),(?=\d)", "", text))
    return [_DIGITS.get(word, word) for word in words]


@lru_cache(maxsize=256)
def _quick_words(text: str) -> Hashes:
    """The words, split as bytes, which is several times faster than by a pattern."""
    data = _PUNCTUATION.sub(" ", _plain(text)).casefold().encode("utf-8", "replace")
    return _hashed(data.translate(_ONLY_WORDS).split() or [data])


def _may_overlap(a: str, b: str) -> bool:
    """Most candidates share one stock phrase and no more, and this turns them away cheaply."""
    fewer, more = sorted((_quick_runs(a), _quick_runs(b)), key=len)
    return len(fewer & more) >= len(fewer) / 8


def _quick_runs(text: str) -> set[int]:
    return set(_runs(_quick_words(text), _SHARED_RUN).tolist())


def _lowest(hashes: NDArray[np.int64], count: int) -> list[int]:
    distinct = np.sort(hashes)
    return distinct[np.diff(distinct, prepend=distinct[0] ^ 1) != 0][:count].tolist()


def _hashed(words: list[bytes]) -> Hashes:
    return np.fromiter(map(zlib.crc32, words), np.uint64, len(words))


def _runs(words: Hashes, length: int) -> Hashes:
    """A hash of every run of so many words."""
    count = max(0, len(words) - length + 1)
    hashes = np.zeros(count, dtype=np.uint64)
    for offset in range(length):
        hashes = (hashes ^ words[offset : offset + count]) * np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(29)
    return hashes
