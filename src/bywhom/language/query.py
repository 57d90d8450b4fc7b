"""The query language: words, "phrases", prefix*, OR, NOT and brackets.

NOT binds tightest, then words side by side (or AND), then OR. Whatever other search engines would
read as an operator is refused, since searching for it as text would mislead in silence.
"""

import re
import unicodedata
from typing import NamedTuple, NoReturn

from bywhom.errors import InputError
from bywhom.language.inflections import inflections
from bywhom.language.terms import WORD, All, Either, Not, Query, Term, Word, plain

LONGEST = 4000  # characters
MOST_TERMS = 300  # words, phrases, operators and brackets
DEEPEST = 10  # brackets and NOTs inside one another
_SHOWN = 60  # characters on each side of a fault

_MARKS = '"“”„«»'
_TOKEN = re.compile(
    rf"""(?P<bracket>[()])
       | [{_MARKS}](?P<phrase>[^{_MARKS}]*)[{_MARKS}]
       | ['‘](?P<single>.*?)['’](?![^\s)])
       | (?P<open>[{_MARKS}'‘])
       | (?P<bare>[^\s(){_MARKS}]+)""",
    re.VERBOSE | re.DOTALL,
)
_PART = re.compile(rf"(?P<word>{WORD})(?P<star>\*(?![\w*]))?|\S")
_QUOTE_IT = "To search for it as text, put it in quotation marks."
_FOREIGN_SYNTAX = {
    r"^[-−–!]": "To leave a word out, write NOT before it.",
    r"^\+|\+(?=\w)|^&+$": f"Words side by side must all be there. {_QUOTE_IT}",
    r"\||;|(?<!\d),|,(?!\d)": f"For either word, write OR between them. {_QUOTE_IT}",
    r"[?!]": f"The only wildcard is * at the end of a word. {_QUOTE_IT}",
    r"(?i)^(?:(?:w|pre|near|n)/(?:\d+|[sp])|(?:near|adj)\d+)$|^(?-i:NEAR)$|~": (
        "There is no search by distance. Use a phrase, or --near for words in one paragraph."
    ),
    r"(?<!\d):|:(?!\d)|[=<>^{}\[\]\\]": f"That is not part of the query language. {_QUOTE_IT}",
}


class _Token(NamedTuple):
    kind: str  # a group of _TOKEN, or an operator or bracket itself, or "end"
    text: str
    start: int


def parse_query(text: str) -> Query:
    if len(text) > LONGEST:
        raise InputError(f"A query can have {LONGEST:,} characters, and this has {len(text):,}.")
    if not any(char.isalnum() for char in text):
        raise InputError(f"There is no word to search for in {text!r}. Give at least one.")
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._waiting = [_Token("end", "", len(text)), *reversed(self._tokens())]

    def _tokens(self) -> list[_Token]:
        tokens = []
        for found in _TOKEN.finditer(self._text):
            kind = str(found.lastgroup)
            if kind == "open":
                self._refuse(found.start(), "This quotation mark is never closed.")
            is_syntax = kind == "bracket" or found[0] in ("AND", "OR", "NOT")
            tokens.append(_Token(found[0] if is_syntax else kind, found[kind], found.start(kind)))
        if tokens[MOST_TERMS:]:
            self._refuse(tokens[MOST_TERMS].start, f"A query can have {MOST_TERMS} parts.")
        return tokens

    def whole(self) -> Query:
        query = self._either(0)
        if self._next.kind != "end":
            self._refuse(self._next.start, "This bracket was never opened.")
        return query

    @property
    def _next(self) -> _Token:
        return self._waiting[-1]

    def _takes(self, kind: str) -> bool:
        return self._next.kind == kind and bool(self._waiting.pop())

    def _either(self, depth: int) -> Query:
        parts = [self._all(depth)]
        while self._takes("OR"):
            parts.append(self._all(depth))
        return Either(tuple(parts)) if parts[1:] else parts[0]

    def _all(self, depth: int) -> Query:
        parts = [self._one(depth)]
        while self._takes("AND") or self._next.kind not in ("OR", ")", "end"):
            parts.append(self._one(depth))
        return All(tuple(parts)) if parts[1:] else parts[0]

    def _one(self, depth: int) -> Query:
        token = self._waiting.pop()
        if depth > DEEPEST:
            self._refuse(token.start, f"Brackets and NOTs can only be {DEEPEST} deep.")
        if token.kind == "NOT":
            return Not(self._one(depth + 1))
        if token.kind == "(":
            inner = self._either(depth + 1)
            if not self._takes(")"):
                self._refuse(token.start, "This bracket is never closed.")
            return inner
        if token.kind in ("AND", "OR", ")", "end"):
            self._refuse(token.start, "A word is missing here.")
        return self._term(token)

    def _term(self, token: _Token) -> Term:
        is_bare = token.kind == "bare"
        for syntax, advice in _FOREIGN_SYNTAX.items() if is_bare else ():
            if found := re.search(syntax, token.text):
                self._refuse(token.start + found.start(), advice)
        parts: list[Word | str] = []
        for found in _PART.finditer(token.text):
            if found["word"]:
                parts.append(Word((plain(found["word"]),), is_prefix=bool(found["star"])))
            elif found[0] == "*":
                self._refuse(token.start + found.start(), "A * can only end a word, as in tax*.")
            elif found[0] in "#%&@§" or unicodedata.category(found[0]) in ("Sc", "Sm"):
                parts.append(found[0])
        if not any(isinstance(part, Word) for part in parts):
            self._refuse(token.start, "There is no word to search for here.")
        if is_bare and isinstance(last := parts[-1], Word) and not last.is_prefix:
            parts[-1] = Word(inflections(last.forms[0]))
        return Term(token.text if is_bare else f'"{token.text}"', tuple(parts))

    def _refuse(self, place: int, advice: str) -> NoReturn:
        start = max(place - _SHOWN, 0)
        shown = re.sub(r"\s", " ", self._text[start : place + _SHOWN])
        raise InputError(
            f"Cannot read the query at character {place + 1}. {advice}\n"
            f"  {shown}\n  {' ' * (place - start)}^"
        )
