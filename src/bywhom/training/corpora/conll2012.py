"""CoNLL-2012 coreference files, with OntoNotes' many columns or GUM's three."""

import re
from collections.abc import Iterator
from pathlib import Path

from bywhom.errors import InputError
from bywhom.training.corpora.bracketed import BracketedDocument, brackets
from bywhom.training.corpora.files import at_line, numbered_lines
from bywhom.training.corpora.labelled import Labelled

_BEGIN = re.compile(r"#\s*begin document\s*\(?(?P<name>.*?)\)?(?:;\s*part\s+(?P<part>\d+))?\s*")
_END = re.compile(r"#\s*end document")
_TYPED_LABEL = re.compile(r"(?P<kind>[a-z]+)-\d+(?:-(?P<identity>.+))?")  # place-9-Sydney

_ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "``": "“",
    "''": "”",
    "/.": ".",
    "/?": "?",
}
_JOINS_PREVIOUS = re.compile(r"[.,;:!?%)\]}”’]+|n['’]t|['’](s|d|m|re|ve|ll)", re.IGNORECASE)
_JOINS_NEXT = frozenset("([{“‘$£€")


class _Spacer:
    """Puts back the spacing that the format leaves out, since the parser expects running text."""

    def __init__(self) -> None:
        self._in_quotation = self._joined = False

    def gap_before(self, word: str, tag: str) -> str:
        closes, opens = bool(_JOINS_PREVIOUS.fullmatch(word)) or tag == "POS", word in _JOINS_NEXT
        if word == '"':
            closes, opens = self._in_quotation, not self._in_quotation
            self._in_quotation = opens
        elif tag == "HYPH":
            closes = opens = True
        gap = "" if closes or self._joined else " "
        self._joined = opens
        return gap


def read_conll2012(path: Path) -> Iterator[Labelled]:
    document, spacer, number = None, _Spacer(), 0
    for number, line in numbered_lines(path):
        if document and _END.match(line):
            yield document.finish()
            document = None
            continue
        with at_line(path, number):
            if begin := _BEGIN.fullmatch(line):
                if document:
                    raise InputError("a document begins inside another. Add `#end document`.")
                name = begin["name"] or path.stem
                part = f"/{begin['part']}" if begin["part"] else ""
                document, spacer = BracketedDocument(path, name + part), _Spacer()
            elif line.strip() and not line.startswith("#"):
                if not document:
                    raise InputError("this word is in no document. Add `#begin document (name)`.")
                _add_row(document, spacer, line, number)
    if document:
        raise InputError(
            f"{path}, line {number}: the file stops before `#end document`. Copy it again."
        )


def _add_row(document: BracketedDocument, spacer: _Spacer, line: str, number: int) -> None:
    match line.split("\t") if "\t" in line else line.split():
        case [_, word, marks] | [_, _, _, word, marks]:
            tag = ""
        case [_, _, _, word, tag, *_, marks]:
            pass
        case columns:
            raise InputError(
                f"this row has {len(columns)} columns. It needs a number, a word and the mentions, "
                "or else five or more, with the word fourth and the mentions last."
            )
    if word == "[WORD]":
        raise InputError("this is a skeleton without words. Run the corpus's skeleton2conll on it.")
    word = _ESCAPES.get(word, word)
    document.add_word(spacer.gap_before(word, tag), word)
    marks = marks.strip()
    for opens, label, closes in brackets("" if marks in ("-", "_") else marks):
        if opens:
            typed = _TYPED_LABEL.fullmatch(label)
            kind, identity = typed.groups() if typed else (None, None)
            document.open(label, number, kind, identity)
        if closes:
            document.close(label)
