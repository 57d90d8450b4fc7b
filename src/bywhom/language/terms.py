"""A query's words and phrases, how they combine, and where they stand in a text.

Words are cut and folded as SQLite's `unicode61` tokenizer does it, so that what is marked in a row
is what the index found.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from bywhom.records import Span

ACCENTS = "\u0300-\u036f"  # where they follow their letter as characters of their own
WORD = rf"[^\W_](?:[^\W_]|[{ACCENTS}])*"
_LETTER = rf"(?:[^\W_]|[{ACCENTS}])"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_ACCENT = re.compile(f"[{ACCENTS}]")
# To the index, "won't" holds "won", which is a form of "win".
_BEFORE_NT = frozenset({"won", "don", "haven", "can", "shan", "ain"})


def folded(text: str) -> str:
    """In lower case and without accents, but with every character in its place."""
    return _NOT_ASCII.sub(lambda found: _folded_letter(found[0]), text).lower()


@cache
def _folded_letter(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return base if base.isascii() and base.isalpha() else letter.lower()[0]


def plain(words: str) -> str:
    """As the index has them."""
    return _ACCENT.sub("", folded(words))


@dataclass(frozen=True)
class Word:
    forms: tuple[str, ...]  # any one of them
    is_prefix: bool = False

    @property
    def pattern(self) -> str:
        """Looking back only after the first letter lets `re` skip ahead to that letter."""
        accents = f"[{ACCENTS}]*"
        forms = "|".join(
            f"{form[0]}(?<!{_LETTER}.){accents}" + "".join(letter + accents for letter in form[1:])
            for form in self.forms
        )
        return f"(?:{forms}){f'{_LETTER}*' if self.is_prefix else f'(?!{_LETTER})'}"


@dataclass(frozen=True)
class Term:
    """Words that must follow one another, with any symbols among them: the + of C++."""

    text: str  # as the user wrote it
    parts: tuple[Word | str, ...]

    @property
    def words(self) -> list[Word]:
        return [part for part in self.parts if isinstance(part, Word)]

    @property
    def is_beyond_index(self) -> bool:
        """Whether a text that the index finds may yet not hold it."""
        last = self.words[-1]
        is_negation = not last.is_prefix and not _BEFORE_NT.isdisjoint(last.forms)
        return is_negation or len(self.words) < len(self.parts)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """For a `folded` text."""
        pattern, previous = "", None
        for part in self.parts:
            if isinstance(part, Word):
                gap = r"[\W_]+" if isinstance(previous, Word) else r"[\W_]*?" if previous else ""
                pattern += gap + part.pattern
            else:
                pattern += r"\s?" * bool(previous) + re.escape(part)
            previous = part
        return re.compile(pattern + rf"(?!['’]t(?!{_LETTER}))" * self.is_beyond_index)


@dataclass(frozen=True)
class All:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Either:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Not:
    part: "Query"


Query = Term | All | Either | Not


def holds(query: Query, has: Callable[[Term], object]) -> bool:
    match query:
        case Term():
            return bool(has(query))
        case Not(part):
            return not holds(part, has)
        case All(parts):
            return all(holds(part, has) for part in parts)
        case Either(parts):
            return any(holds(part, has) for part in parts)


def fits(query: Query, text: str) -> bool:
    searched = folded(text)
    return holds(query, lambda term: term.pattern.search(searched))


def wanted_terms(query: Query, wanted: bool = True) -> Iterator[Term]:
    """Those that count for a text, and not against it."""
    match query:
        case Term():
            yield from [query] * wanted
        case Not(part):
            yield from wanted_terms(part, not wanted)
        case All(parts) | Either(parts):
            for part in parts:
                yield from wanted_terms(part, wanted)


def matched_words(terms: Sequence[Term], text: str) -> tuple[str, ...]:
    """As the text writes them, in its order, each once."""
    searched = folded(text) if terms else ""
    spans = sorted(Span(*hit.span()) for term in terms for hit in term.pattern.finditer(searched))
    return tuple(dict.fromkeys(" ".join(span.of(text).split()) for span in spans))
