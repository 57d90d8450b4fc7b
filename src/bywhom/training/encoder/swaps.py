"""More examples of names: labelled sentences, with other names put in the places of their own."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bywhom.records import Span
from bywhom.training.corpora import Labelled
from bywhom.training.corpora.labelled import LabelledMention

_SENTENCE = re.compile(r"\S[^\n]*?(?:(?<=[a-z]{4})[.?!][\"”]?(?= )|$)", re.MULTILINE)
_LONGEST = 260  # characters
_PLAIN = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+")
_UNUSUAL_WEIGHT = 4  # for names with particles, initials, hyphens, accents or more than two words
_LETTERS = (" KC", " QC", " MP", " OBE", " MSP", " SC", " PhD", ", M.D.,", " QC MP", " CBE")
_PARTICLES = ("van", "van der", "van den", "von", "de", "de la", "del", "da", "dos", "di", "bin")


class Swapper:
    def __init__(self, documents: Sequence[Labelled], bodies: Sequence[str]) -> None:
        """`bodies` are names of organisations that take no "the"."""
        names = {m.span.of(d.text) for d in documents for m in d.mentions if m.type == "PER"}
        full = sorted(name for name in names if " " in name and not {",", "\n"} & set(name))
        self._people = [
            n for n in full for _ in range(1 if _PLAIN.fullmatch(n) else _UNUSUAL_WEIGHT)
        ]
        self._bodies = bodies
        self._random = random.Random(0)

    def sentences(self, document: Labelled) -> Iterator[Labelled]:
        """Those of its short sentences that have a person's or an organisation's name."""
        for match in _SENTENCE.finditer(document.text):
            start, end = match.span()
            own = [m for m in document.mentions if m.span.overlaps(Span(start, end))]
            is_whole = all(Span(start, end).contains(mention.span) for mention in own)
            if end - start <= _LONGEST and is_whole and any(m.type in ("PER", "ORG") for m in own):
                moved = (
                    replace(m, span=Span(m.span.start - start, m.span.end - start)) for m in own
                )
                yield Labelled(document.id, match[0], mentions=tuple(moved))

    def swapped(self, document: Labelled) -> Labelled:
        people: dict[str, str] = {}  # by the surname that they replace
        text, mentions, done = "", [], 0
        for mention in sorted(document.mentions, key=lambda mention: mention.span):
            if mention.span.start < done:
                continue
            text += document.text[done : mention.span.start]
            name, after = mention.span.of(document.text), ""
            if mention.type == "PER" and "," not in name:
                name, after = self._person_for(name, people)
            elif mention.type == "ORG" and self._is_bare(text, name) and self._chance(0.6):
                name = self._random.choice(self._bodies)
            span = Span(len(text), len(text) + len(name))
            mentions.append(LabelledMention(span, type=mention.type))
            text, done = text + name + after, mention.span.end
        return Labelled(document.id, text + document.text[done:], mentions=tuple(mentions))

    def _person_for(self, old: str, people: dict[str, str]) -> tuple[str, str]:
        """A name of the same fullness and case, and any letters that follow it."""
        new = people.setdefault(old.split()[-1].lower(), self._person())
        if " " not in old:
            particle = re.search(r" ([a-z]+ .*)", new)
            new = particle[1][0].upper() + particle[1][1:] if particle else new.split()[-1]
        letters = self._random.choice(_LETTERS) if " " in old and self._chance(0.05) else ""
        return new.upper() if old.isupper() or self._chance(0.02) else new, letters

    def _person(self) -> str:
        first, second = (self._random.choice(self._people).split() for _ in range(2))
        if self._chance(0.08):
            return f"{first[0]} {self._random.choice(_PARTICLES)} {second[-1]}"
        if self._chance(0.04):
            return (
                f"{first[0][0]}. {self._random.choice((second[0][0] + '.', first[0]))} {second[-1]}"
            )
        if self._chance(0.02):
            return f'{first[0]} "{second[0]}" {second[-1]}'
        return " ".join(first)

    def _is_bare(self, before: str, name: str) -> bool:
        return len(name.split()) < 3 and not before.lower().endswith(("the ", "a ", "an "))

    def _chance(self, share: float) -> bool:
        return self._random.random() < share
