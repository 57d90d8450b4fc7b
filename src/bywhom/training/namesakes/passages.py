"""The passages around names in raw text, for the network to learn from.

It needs no labels and no parse: an uncommon full name is taken for one person.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache

from bywhom.language.census import given_name_frequency, log_commonness, surname_frequency
from bywhom.language.furniture import hide_furniture
from bywhom.language.wordnet import is_common_noun
from bywhom.link.passages import Passage, passage_of
from bywhom.training.namesakes.shortcuts import commonest_terms, content_terms

_NAME = re.compile(r"(?=\b(([A-Z][a-z]+) (?:[A-Z]\. )?((?:Mc|O['’])?[A-Z][a-z]+))\b(?! [A-Z]))")
_UNCOMMON = -6.0
_USUAL_GIVEN_NAME, _USUAL_SURNAME = 1e-4, 2e-5
_REACH, _MOST_MENTIONS = 170, 8  # characters on each side of a mention; mentions in an article
_MOST_ARTICLES = 60  # of one name
_LONGEST_ABBREVIATION = 5  # with its full stop


def find_passages(texts: Iterable[str], without: Collection[str] = ()) -> list[list[Passage]]:
    """Those of each person, but for the names `without`."""
    passages: dict[str, list[Passage]] = defaultdict(list)
    for text in map(hide_furniture, texts):
        article = commonest_terms(text)
        firsts = {(m[2], m[3]): m.span(1) for m in reversed(list(_NAME.finditer(text)))}
        for (given, surname), span in firsts.items():
            name = f"{given} {surname}"
            is_wanted = name not in without and _is_name(given, surname)
            if is_wanted and len(passages[name]) < _MOST_ARTICLES:
                passages[name].append(_passage(text, name, span, article))
    return [
        own for name, own in passages.items() if len(own) == 1 or log_commonness(name) < _UNCOMMON
    ]


@cache
def _is_name(given: str, surname: str) -> bool:
    if len(content_terms(f"{given} {surname}")) < 2:
        return False
    if not is_common_noun(surname.lower()):
        return given_name_frequency(given) > 0
    is_usual = given_name_frequency(given) > _USUAL_GIVEN_NAME
    return is_usual and surname_frequency(surname) > _USUAL_SURNAME


def _passage(text: str, name: str, first: tuple[int, int], article: dict[str, int]) -> Passage:
    """As a profile would have it, more or less."""
    later = [use.span() for use in re.compile(name.split()[-1]).finditer(text, first[1])]
    closeness: dict[str, float] = defaultdict(float)
    for span in [first, *later][:_MOST_MENTIONS]:
        for side, inside in _sides(text, *span):
            for distance, word in enumerate(side):
                for term in _terms_of(word):
                    closeness[term] += 1 / (6 + distance + 15 * (distance >= inside))
    before, after = (side[:inside] for side, inside in _sides(text, *first))
    sentence = [term for word in (*before[::-1], name, *after) for term in _terms_of(word)]
    near = sorted(closeness, key=closeness.__getitem__, reverse=True)
    return passage_of(name, near, list(dict.fromkeys(sentence)), article)


def _sides(text: str, start: int, end: int) -> list[tuple[list[str], int]]:
    """The words on each side, the nearest first, and how many of them are in its sentence."""
    before = text[max(start - _REACH, 0) : start].split()[:0:-1]
    after = text[end : end + _REACH].split()[:-1]
    return [(before, _first_stop(before)), (after, _first_stop(after) + 1)]


def _first_stop(words: list[str]) -> int:
    stops = (
        at
        for at, word in enumerate(words)
        if word[-1] in ".?”" and len(word) > _LONGEST_ABBREVIATION
    )
    return next(stops, len(words))


_terms_of = cache(content_terms)
