"""Recognising one story in many papers, despite new headlines, cuts and small edits.

Articles that share one of their `reprint_keys` are candidates, and `are_reprints` decides.
"""

import re
import unicodedata
import zlib
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]
Mask = NDArray[np.bool_]

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_QUOTATION = re.compile(r"""(["“][^"“”\n]*["”]?|(?:``|'')[^\n]*?(?:''|$)|‘[^‘\n]*’(?!\w))""", re.M)
_NEGATION = re.compile(r"\b(?:not|no|never|nor|neither|none|nobody|nothing)\b")

# Archives store the keys, so these four and the hashing must not change.
_KEY_RUN = 7  # words
_KEYS_ANYWHERE = 22
_KEYS_IN_LEAD = 8  # papers cut from the bottom, so the lead is sampled more densely
_LEAD = 80  # words

_SHARED_RUN = 4  # words
_SHORTEST_EDITED = 15  # words; anything shorter must match exactly


def reprint_keys(text: str) -> list[int]:
    """Up to 30 signed 64-bit fingerprints: the lowest hashes of the text's runs of words.

    A run that is lowest in an article is also lowest in any cut that keeps it, so a fifth of an
    article nearly always shares a key with the whole.
    """
    words = _hashed(_WORD.findall(_plain(text).casefold()) or [text])
    runs = _runs(words, min(_KEY_RUN, len(words)))
    lowest = (np.unique(runs)[:_KEYS_ANYWHERE], np.unique(runs[:_LEAD])[:_KEYS_IN_LEAD])
    return np.union1d(*lowest).view(np.int64).tolist()


def are_reprints(a: str, b: str) -> bool:
    """Whether the shorter article is mostly the longer one's wording, about the same facts."""
    if a == b:
        return True
    short, long = sorted((_wording(a), _wording(b)), key=lambda w: (len(w.words), w.words))
    if short.words == long.words:
        return bool(short.words)
    if len(short.words) < _SHORTEST_EDITED:
        return False
    shared = _shared_words(short, long)
    return (
        shared.mean() >= 0.5
        and _shares_narration(short, long, shared)
        and _shares_particulars(short, long)
        and _shares_the_opening(short, long, shared)
    )


def same_wording(a: str, b: str) -> bool:
    """Whether two statements, in reprints of one story, are the same but for small edits."""
    short, long = sorted((_spelled_out(a), _spelled_out(b)), key=lambda words: (len(words), words))
    if short == long:
        return True
    if len(short) < 3:
        return False
    matcher = SequenceMatcher(None, short, long, autojunk=False)
    edits = [op for op in matcher.get_opcodes() if op[0] != "equal"]
    if edits[-1][0] == "insert" and edits[-1][1] == len(short) and len(short) >= 5:
        del edits[-1]  # the end was cut
    changed = 0
    for _, start, end, other_start, other_end in edits:
        old, new = " ".join(short[start:end]), " ".join(long[other_start:other_end])
        if bool(_NEGATION.search(old)) != bool(_NEGATION.search(new)):
            return False
        if re.search(r"\d", old) and re.search(r"\d", new):
            return False
        is_respelled = SequenceMatcher(None, old, new).ratio() >= 0.85  # "harbor", "harbour"
        changed += 0 if is_respelled else (end - start) + (other_end - other_start)
    return changed <= (len(short) + min(len(long), 2 * len(short))) / 5


@dataclass(frozen=True, slots=True)
class _Wording:
    words: list[str]
    runs: Hashes
    quoted: Mask
    figures: Counter[str]
    names: Counter[str]


@lru_cache(maxsize=64)  # one article is compared with many
def _wording(text: str) -> _Wording:
    parts = [_WORD.findall(part) for part in _QUOTATION.split(_plain(text))]
    written = [word for part in parts for word in part]
    words = [word.casefold() for word in written]
    uncapitalised = set(written)
    return _Wording(
        words,
        runs=_runs(_hashed(words), _SHARED_RUN),
        quoted=np.repeat(np.arange(len(parts)) % 2 == 1, [len(part) for part in parts]),
        figures=Counter(word for word in words if word[0].isdigit()),
        names=Counter(word for word in words if word not in uncapitalised),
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
    is_table = short.figures.total() > len(short.words) / 6
    figures = _replaced(short.figures, long.figures)
    names = _replaced(short.names, long.names)
    if is_table:
        return figures <= short.figures.total() / 10 and names <= short.names.total() / 10
    return figures <= max(1, short.figures.total() / 4) and names <= max(1, short.names.total() / 4)


def _replaced(one: Counter[str], other: Counter[str]) -> int:
    """How many have given way to others. What was only cut or only added does not count."""

    def missing(these: Counter[str], those: Counter[str]) -> int:
        return sum(count for word, count in these.items() if word not in those)

    return min(missing(one, other), missing(other, one))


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
    return _WORD.findall(re.sub(r"^\W*that\b|(?<=\d),(?=\d)", "", text))


def _hashed(words: list[str]) -> Hashes:
    codes = [zlib.crc32(word.encode("utf-8", "replace")) for word in words]
    return np.array(codes, dtype=np.uint64)


def _runs(words: Hashes, length: int) -> Hashes:
    """A hash of every run of so many words."""
    count = max(0, len(words) - length + 1)
    hashes = np.zeros(count, dtype=np.uint64)
    for offset in range(length):
        hashes = (hashes ^ words[offset : offset + count]) * np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(29)
    return hashes
