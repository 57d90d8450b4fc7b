"""Names outside prose, where no punctuation parts one from the next name or from a label."""

import re
from collections.abc import Container
from itertools import pairwise

from bywhom.analyse.mentions.name_shapes import (
    could_be_person,
    ends_a_thing,
    is_capitalised,
    is_initial,
)
from bywhom.analyse.mentions.words import is_given_name, is_ordinary_word
from bywhom.language import census, wordnet
from bywhom.language.names import SUFFIXES, bare, is_particle, reigns
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups, word_set

_EVERYDAY_SENSES = 3
_MINISTER_OF = re.compile(r"(?i:minister|secretary) (?:of|for)(?: [A-Z]\w+ and)?$")


def split_run(parse: Parse, span: range) -> list[range]:
    """The names in a run that may hold several."""
    pieces = [span]
    for split in (_split_credit, _split_portfolio, _split_pair, _split_list):
        pieces = [part for piece in pieces for part in split(parse, piece)]
    return pieces


def _split_credit(parse: Parse, span: range) -> list[range]:
    """Cut "Getty Images Ida Holm" after the credit."""
    furniture, last = word_groups("name_neighbours")["furniture"], parse.words[span[-1]]
    cuts = [at + 1 for at, token in enumerate(span) if parse.lower[token] in furniture]
    if not cuts or cuts[-1] == len(span) or is_ordinary_word(last) or ends_a_thing(last):
        return [span]
    credit, name = span[: cuts[-1]], span[cuts[-1] :]
    return [credit, name] if could_be_person(parse, name) else [span]


def _split_portfolio(parse: Parse, span: range) -> list[range]:
    """Cut "Minister of Energy and Mines Suprapto" before the name."""
    *portfolio, name = parse.words[span.start : span.stop]
    before = " ".join(parse.words[max(span.start - 5, 0) : span.start])
    if not portfolio or not _MINISTER_OF.search(before) or wordnet.senses(name):
        return [span]
    is_subject = all(
        word == "and" or (wordnet.is_common_noun(word) and not census.given_name_frequency(word))
        for word in portfolio
    )
    return [span[:-1], span[-1:]] if is_subject and name.istitle() else [span]


def _split_pair(parse: Parse, span: range) -> list[range]:
    """Cut "the Ida Holm-Erik Lind bill" at its hyphen, and "Queen Ida Ida speaks" in two."""
    words = parse.words[span.start : span.stop]
    if words == words[:1] * 2 and reigns([bare(parse.word_before(span.start))]):
        return [span[:1], span[1:]]
    is_pair = len(words) == 5 and words[2] == "-" and all(map(is_given_name, words[::3]))
    return [span[:2], span[3:]] if is_pair and may_be_surname(words[1]) else [span]


def _split_list(parse: Parse, span: range) -> list[range]:
    """Cut "Ida Holm Erik Lind" where a given name follows a whole name."""
    words = parse.words[span.start : span.stop]
    if len(span) < 4 or not all(map(is_capitalised, words)) or any(map(ends_a_thing, words)):
        return [span]
    cuts = [0]
    for at in range(2, len(words) - 1):
        is_whole = at - cuts[-1] > 1 and may_be_surname(words[at - 1])
        is_opening = is_given_name(words[at]) and not may_be_surname(words[at])
        if is_whole and is_opening and bare(words[at + 1]) not in SUFFIXES:
            cuts.append(at)
    return [span[start:stop] for start, stop in pairwise([*cuts, len(span)])]


def without_label(parse: Parse, span: range, used_alone: Container[tuple[str, ...]]) -> range:
    """Cut "Ida Holm Biography Born" to the name.

    An ordinary word can be a surname too, so it stays if the article uses it as a name by itself.
    """
    words = parse.words[span.start : span.stop]
    is_thing = any(ends_a_thing(word) and not _is_label(word) for word in words)
    if len(span) < 3 or is_thing or is_ordinary_word(words[0]):
        return span
    is_person = parse.entity_labels[span.start] == "PERSON"
    if not (is_person or is_given_name(words[0])):
        return span
    for at in range(2, len(words)):
        surname, word = words[at - 1 : at + 1]
        if bare(word) in SUFFIXES:
            break
        if not is_capitalised(surname) or is_initial(surname) or is_ordinary_word(surname):
            continue
        if _is_label(word) and not is_particle(surname):
            return span[:at]
        is_noun = _is_everyday_noun(word) and (word.lower(),) not in used_alone
        if is_noun and is_person and is_given_name(words[0]) and may_be_surname(surname):
            return span[:at]
    return span


def _is_everyday_noun(word: str) -> bool:
    """Many surnames that the census lacks are rare nouns too, but those have few senses."""
    return (
        len(word) > 2 and is_ordinary_word(word) and len(wordnet.senses(word)) >= _EVERYDAY_SENSES
    )


def _is_label(word: str) -> bool:
    return bare(word) in word_set("name_labels")


def may_be_surname(word: str) -> bool:
    """Likelier to end a name than to open it or stand inside it."""
    if is_initial(word) or is_particle(word) or is_ordinary_word(word):
        return False
    return 2 * census.surname_frequency(word) >= census.given_name_frequency(word)
