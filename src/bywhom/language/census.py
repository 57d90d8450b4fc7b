"""How common names are, by the 1990 US census. Case, accents and apostrophes are ignored."""

import math
import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache

import numpy as np

from bywhom.language.tables import unpack_strings
from bywhom.language.wordlists import DATA, WORDS_REMEMBERED

TABLE = DATA / "census" / "names.npz"

# For names that the tables lack: somewhat rarer than the rarest that they list.
UNLISTED_GIVEN_NAME = 2e-6
UNLISTED_SURNAME = 3e-7
_USUAL_GIVEN_NAME = 1e-4
_SUFFIXES = frozenset(["jr", "sr", "ii", "iii", "iv"])


@cache
def _table(table: str) -> tuple[list[str], list[float]]:
    with np.load(TABLE) as arrays:
        shares = np.exp(arrays[f"{table}_log_shares"].astype(float))
        return unpack_strings(arrays[table]), shares.tolist()


def _letters(word: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word.casefold())))


@lru_cache(WORDS_REMEMBERED)
def _share(table: str, word: str) -> float:
    names, shares = _table(table)
    at = bisect_left(names, name := _letters(word))
    return shares[at] if at < len(names) and names[at] == name else 0.0


def given_name_frequency(word: str) -> float:
    """The share of people with this given name; 0 if the census does not list it."""
    return (_share("male", word) + _share("female", word)) / 2


def surname_frequency(word: str) -> float:
    """The share of people with this surname; 0 if the census does not list it."""
    return _share("surname", word)


def is_given_name(word: str) -> bool:
    """A usual one, and more often that than a surname."""
    return given_name_frequency(word) > max(_USUAL_GIVEN_NAME, surname_frequency(word))


def male_share(given_name: str) -> float | None:
    """The share of the name's bearers who are male; None if the census does not list it.

    It helps to resolve pronouns. It says nothing of any one person, so it is never reported.
    """
    male, female = _share("male", given_name), _share("female", given_name)
    return male / (male + female) if male or female else None


def log_commonness(name: str) -> float:
    """The log10 of the share of people expected to bear a name, the product of its parts' shares.

    "John Smith" is about -3.8 and "Yasir Arafat" about -12. The last word is taken for the
    surname. Initials and suffixes such as "Jr." are passed over.
    """
    words = [w for w in map(_letters, name.split()) if len(w) > 1 and w not in _SUFFIXES]
    *given, surname = words or [""]
    shares = [given_name_frequency(word) or UNLISTED_GIVEN_NAME for word in given]
    return sum(map(math.log10, [*shares, surname_frequency(surname) or UNLISTED_SURNAME]))
