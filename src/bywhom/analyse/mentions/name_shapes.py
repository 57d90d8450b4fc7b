"""What the tokens of a name look like, and what may stand between them."""

import re
from functools import lru_cache

from bywhom.language import census
from bywhom.language.names import bare, is_particle, is_title
from bywhom.language.parse import Parse
from bywhom.language.wordlists import WORDS_REMEMBERED, word_set

_NAME_WORD = re.compile(r"[^\W\d_]+(?:['.\-]+[^\W\d_]+)*\.?")
_INITIALS = re.compile(r"(?:[A-Z]\.)+|[A-Z]")
_MOST_WORDS = 6


@lru_cache(WORDS_REMEMBERED)
def is_capitalised(word: str) -> bool:
    """A word of letters that opens with a capital, or does so after "d'" or "al-"."""
    if not word[0].isupper():
        word = word[2:] if word[:2] in ("d'", "l'") else word.removeprefix("al-")
    return bool(word) and word[0].isupper() and bool(_NAME_WORD.fullmatch(word))


def is_initial(word: str) -> bool:
    return bool(_INITIALS.fullmatch(word))


def ends_a_thing(word: str) -> bool:
    """The last word of "Holm Foundation" or "King Street"."""
    return bare(word) in word_set("name_endings")


def is_headline(parse: Parse, paragraph: range) -> bool:
    """In a headline every word has a capital, so a capital is no sign of a name."""
    if len(paragraph) > 30:
        return False
    words = [parse.words[t] for t in paragraph if len(parse.words[t]) > 3]
    is_list = parse.words[paragraph.start : paragraph.stop].count(",") > 1
    return sum(map(str.isalpha, words)) >= 4 and not (is_list or any(map(str.islower, words)))


def could_be_person(parse: Parse, tokens: range) -> bool:
    """Whether the run is shaped like a person's name: no digits, no "of", no ampersand."""
    words = parse.words
    others = [token for token in tokens if not is_capitalised(words[token])]
    return 0 < len(tokens) - len(others) <= _MOST_WORDS and all(
        is_second_syllable(parse, token)
        or (token != tokens[-1] and (joins(parse, token) or words[token] == ","))
        for token in others
    )


def is_tight_hyphen(parse: Parse, token: int) -> bool:
    return (
        0 < token < len(parse) - 1
        and parse.words[token] == "-"
        and parse.ends[token - 1] == parse.starts[token]
        and parse.ends[token] == parse.starts[token + 1]
    )


def is_second_syllable(parse: Parse, token: int) -> bool:
    """The "mok" of "Seo Jun-mok", but not the "era" of "Ida Lind-era"."""
    if not is_tight_hyphen(parse, token - 1):
        return False
    first, second = parse.words[token - 2], parse.words[token]
    is_short = max(len(first), len(second)) <= 5 and first.istitle() and second.isalpha()
    return is_short and not (ends_a_thing(second) or is_title(first))


def joins(parse: Parse, token: int) -> bool:
    """Whether a token that is not a capitalised word can stand inside a person's name."""
    word, words = parse.words[token], parse.words
    if word == ",":
        return token + 1 < len(parse) and bare(words[token + 1]) in ("jr", "sr")
    if word == ".":
        return token > 0 and len(words[token - 1]) == 1 and is_initial(words[token - 1])
    if word in ('"', "'", "(", ")"):
        return _opens_nickname(parse, token) or _opens_nickname(parse, token - 2)
    return is_tight_hyphen(parse, token) or (word.islower() and is_particle(word))


def _opens_nickname(parse: Parse, token: int) -> bool:
    if not 0 < token < len(parse) - 3:
        return False
    before, opening, nickname, closing, after = parse.words[token - 1 : token + 4]
    is_enclosed = opening + closing in ('""', "''", "()") and not nickname.isupper()
    is_named = is_enclosed and all(map(is_capitalised, (before, nickname, after)))
    return is_named and (is_initial(before) or census.given_name_frequency(before) > 0)
