"""Cutting a text into tokens, by spaCy's rules for English, applied in spaCy's order."""

import re
from functools import lru_cache
from itertools import chain
from typing import Any

from bywhom.language.paragraphs import find_paragraphs
from bywhom.language.spacy_model import FORMS_REMEMBERED

# The rules take quadratic time on a long run without a space.
_CHUNK = re.compile(r"\S{1,200}")


class Tokeniser:
    def __init__(self, rules: dict[str, Any]) -> None:
        self._prefix, self._suffix, self._infix, self._url = (
            re.compile(rules[name]) for name in ("prefix", "suffix", "infix", "url")
        )
        self._special: dict[str, list[str]] = rules["special"]  # "don't": "do", "n't"
        self._torn = set(map(tuple, rules["torn"]))  # special cases, as the other rules cut them
        self._most_torn = max(map(len, self._torn))
        self.split = lru_cache(FORMS_REMEMBERED)(self._split)

    def __call__(self, text: str) -> tuple[list[int], list[str], list[range]]:
        """The tokens' offsets, their words, and the paragraphs."""
        words: list[str] = []
        paragraphs = []
        for paragraph in find_paragraphs(text):
            first = len(words)
            words += chain.from_iterable(map(self.split, _CHUNK.findall(text, *paragraph)))
            paragraphs.append(range(first, len(words)))
        starts, at = [], 0
        for word in words:
            at = text.index(word, at)
            starts.append(at)
            at += len(word)
        return starts, words, paragraphs

    def _split(self, chunk: str) -> list[str]:
        before, core, after = self._peel(chunk)
        words = [*before, *(self._special.get(core) or self._cut_inside(core)), *reversed(after)]
        return self._mend([word for word in words if word])

    def _peel(self, core: str) -> tuple[list[str], str, list[str]]:
        """Take marks off both ends, outermost first, until a special case is left or none comes."""
        before, after = [], []
        while core and core not in self._special:
            prefix = found[0] if (found := self._prefix.search(core)) else ""
            rest = core.removeprefix(prefix)
            found = None if rest in self._special else self._suffix.search(rest)
            suffix = found[0] if found else ""
            if core.removesuffix(suffix) in self._special:
                prefix, rest = "", core
            if not prefix and not suffix:
                break
            before.append(prefix)
            after.append(suffix)
            core = rest.removesuffix(suffix)
        return before, core, after

    def _cut_inside(self, core: str) -> list[str]:
        if self._url.match(core):
            return [core]
        words: list[str] = []
        at = 0
        for infix in self._infix.finditer(core):
            if infix.start():
                words += core[at : infix.start()], infix[0]
                at = infix.end()
        return [*words, core[at:]]

    def _mend(self, words: list[str]) -> list[str]:
        """Put together the special cases that were cut, the longest first."""
        seen: set[int] = set()
        torn = []
        for length in range(min(len(words), self._most_torn), 0, -1):
            for start in range(len(words) - length + 1):
                if tuple(words[start : start + length]) in self._torn:
                    if seen.isdisjoint((start, start + length - 1)):
                        torn.append((start, start + length))
                    seen.update(range(start, start + length))
        for start, stop in sorted(torn, reverse=True):
            words[start:stop] = self._special["".join(words[start:stop])]
        return words
