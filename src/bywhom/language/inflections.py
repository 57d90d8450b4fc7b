"""The inflections of an English word: "tax", "taxes", "taxed" and "taxing", but never "taxi"."""

import gzip
import re
from functools import cache, lru_cache

from bywhom.language.wordlists import DATA

TABLE = DATA / "inflections" / "forms.txt.gz"  # a line for each headword, and then its forms

_REGULAR_ENDINGS = ("s", "ed", "ing")
_SHORTEST_STEM = 3


@lru_cache(maxsize=1000)
def inflections(word: str) -> tuple[str, ...]:
    """The lower-case word itself, and then the other forms of each word that it is a form of."""
    entries = _entries(word)
    own = [entry for entry in entries if entry[0] == word]
    if own and not word.endswith(_REGULAR_ENDINGS):  # the left is not a form of "leave"
        entries = own
    forms = [form for entry in entries for form in entry] or _regular_forms(word)
    return tuple(dict.fromkeys([word, *forms]))


@cache
def _table() -> str:
    lines = gzip.decompress(TABLE.read_bytes()).decode()
    return " " + lines.replace("\n", " \n ") + " \n"


def _entries(word: str) -> list[list[str]]:
    """Searching the text is quicker than building a dictionary for a few words."""
    table, entries, end = _table(), [], 0
    while (at := table.find(f" {word} ", end)) >= 0 and (end := table.find("\n", at + 1)) >= 0:
        entries.append(table[table.rfind("\n", 0, at) + 1 : end].split())
    return entries


def _regular_forms(word: str) -> list[str]:
    """For a word that is too new or rare for the table. No form may be another word of it."""
    if not word.isalpha():
        return []
    stems = [word]
    if re.search("[^isuao]s$", word):
        stems = [word[:-1]]
    elif verb := re.fullmatch("(.*[^aeiou])(?:ed|ing)", word):
        stems = [verb[1], verb[1] + "e"]
    forms = []
    for stem in stems:
        if len(stem) >= _SHORTEST_STEM and not _entries(stem):
            plural = stem + ("es" if stem.endswith(("s", "x", "z", "ch", "sh")) else "s")
            forms += [stem, plural, stem.removesuffix("e") + "ed", stem.removesuffix("e") + "ing"]
    return [form for form in forms if not _entries(form)]
