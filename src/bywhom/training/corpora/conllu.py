"""CoNLL-U files with CorefUD's `Entity` attribute in the last column."""

import re
from collections.abc import Iterator
from pathlib import Path

from bywhom.errors import InputError
from bywhom.training.corpora.bracketed import BracketedDocument, brackets
from bywhom.training.corpora.files import at_line, numbered_lines
from bywhom.training.corpora.labelled import Labelled

_WORD_ID = re.compile(r"\d+(?:-(?P<last>\d+)|(?P<empty>\.\d+))?")
_LATER_PART = re.compile(r"\[(?!1/)\d+/\d+\]")  # e5[2/2], of a mention in several pieces
_META = {"meta::title": "title", "meta::author": "author", "meta::genre": "genre"}


def read_conllu(path: Path) -> Iterator[Labelled]:
    reader = _Reader(path)
    for number, line in numbered_lines(path):
        if line.startswith("#"):
            key, _, value = (part.strip() for part in line[1:].partition("="))
            if key in ("newdoc", "newdoc id"):
                yield from reader.begin_document(value or f"{path.stem}:{number}")
            else:
                reader.add_comment(key, value)
        elif line.strip():
            with at_line(path, number):
                reader.add_row(line.split("\t"), number)
        else:
            reader.end_sentence()
    yield from reader.begin_document("")


class _Reader:
    def __init__(self, path: Path) -> None:
        self._document = BracketedDocument(path, path.stem)
        self._attributes = ["eid", "etype", "head", "other"]
        self._gap = ""
        self._contraction: tuple[int, str] = (0, "")  # its last word's number, and the gap after

    def begin_document(self, name: str) -> list[Labelled]:
        """Return the document that this one follows, unless it has no words."""
        finished = self._document.finish()
        self._document = BracketedDocument(self._document.path, name)
        return [finished] if finished.text else []

    def add_comment(self, key: str, value: str) -> None:
        if key in ("newpar", "newpar id"):
            self._gap = "\n\n"
        elif key == "global.Entity":
            self._attributes = value.split("-")
        elif key in _META:
            self._document.meta[_META[key]] = value

    def end_sentence(self) -> None:
        self._contraction = (0, "")

    def add_row(self, columns: list[str], number: int) -> None:
        if len(columns) != 10 or not (word_id := _WORD_ID.fullmatch(columns[0])):
            raise InputError(
                "a CoNLL-U row has ten columns between tabs, and begins with the word's number. "
                f"This one has {len(columns)}, and begins with {columns[0]!r:.20}."
            )
        misc = dict(item.partition("=")[::2] for item in columns[9].split("|"))
        gap_after = "" if misc.get("SpaceAfter") == "No" else " "
        if word_id["last"]:  # "didn't", whose words follow on rows of their own
            self._contraction = (int(word_id["last"]), gap_after)
            return
        if word_id["empty"]:
            self._document.add_word("", "")
        else:
            self._document.add_word(self._gap, columns[1])
            position, (last, gap_after_last) = int(columns[0]), self._contraction
            self._gap = "" if position < last else gap_after_last if position == last else gap_after
        self._add_mentions(misc.get("Entity", ""), number)

    def _add_mentions(self, marks: str, number: int) -> None:
        for opens, label, closes in brackets(marks):
            values = label.split("-")
            if _LATER_PART.search(values[0]):  # a span has one piece, so the first stands for all
                continue
            chain = values[0].partition("[")[0]
            if opens:
                known = dict(zip(self._attributes, values, strict=False))
                self._document.open(chain, number, known.get("etype"), known.get("identity"))
            if closes:
                self._document.close(chain)
