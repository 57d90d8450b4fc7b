"""What the two CoNLL formats share: a text built word by word, with mentions in brackets."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from bywhom.errors import InputError
from bywhom.records import Span
from bywhom.training.corpora.files import trimmed
from bywhom.training.corpora.labelled import Labelled, LabelledMention

_BRACKET = re.compile(r"(\(?)([^()|]+)(\)?)\|?")


def brackets(cell: str) -> list[tuple[bool, str, bool]]:
    """Split `(1(2)3)` or `(1|(2)|3)` into (opens, label, closes) for each mention."""
    found = [(bool(opens), label, bool(closes)) for opens, label, closes in _BRACKET.findall(cell)]
    if _BRACKET.sub("", cell) or not all(opens or closes for opens, _, closes in found):
        raise InputError(f"{cell!r} does not mark mentions. Write them as (7, 7) or (7).")
    return found


class BracketedDocument:
    def __init__(self, path: Path, name: str) -> None:
        self.path, self.name = path, name
        self.meta: dict[str, str] = {}
        self._pieces: list[str] = []
        self._word = Span(0, 0)
        self._open: dict[str, list[tuple[LabelledMention, int]]] = defaultdict(list)
        self._mentions: list[LabelledMention] = []

    def add_word(self, gap: str, word: str) -> None:
        gap = gap if self._word.end else ""
        self._pieces += [gap, word]
        start = self._word.end + len(gap)
        self._word = Span(start, start + len(word))

    def open(self, label: str, line: int, kind: str | None, identity: str | None) -> None:
        """Start a mention of the chain `label` at the latest word."""
        mention = LabelledMention(self._word, label, unquote(identity) if identity else None, kind)
        self._open[label].append((mention, line))

    def close(self, label: str) -> None:
        if not self._open[label]:
            raise InputError(f"the mention {label} ends here but never began. Add its bracket.")
        mention, _ = self._open[label].pop()
        self._mentions.append(replace(mention, span=Span(mention.span.start, self._word.end)))

    def finish(self) -> Labelled:
        unclosed = [(line, label) for label, stack in self._open.items() for _, line in stack]
        if unclosed:
            line, label = min(unclosed)
            raise InputError(
                f"{self.path}, line {line}: the mention {label} begins here but never ends. "
                "Add its closing bracket."
            )
        text = "".join(self._pieces)
        # A dropped pronoun has no words, and so no span.
        mentions = [
            replace(mention, span=span)
            for mention in self._mentions
            if (span := trimmed(mention.span, text))
        ]
        return Labelled(self.name, text, self.meta, tuple(sorted(mentions, key=lambda m: m.span)))
