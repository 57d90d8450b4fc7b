"""One key for the spellings of a party or an organisation."""

import re
from functools import cache, lru_cache

from bywhom.language.wordlists import WORDS_REMEMBERED, word_groups
from bywhom.link.topics import topic_key

# "University of Washington" is not "Washington University", so only these are turned round.
_OFFICE = re.compile(r"^(department|ministry) (?:of|for) (?:the )?(.+)")
_COUNTRY = re.compile(r"^(?:us|united states) (?=senate|house|congress|department|.* department$)")


@lru_cache(maxsize=WORDS_REMEMBERED)
def spelling_key(field: str, words: str) -> str:
    """
    >>> spelling_key("party", "the GOP") == spelling_key("party", "Republicans")
    True
    """
    if field == "party":
        key = _party_key(words)
        return _party_key(_parties().get(key, words))
    if field == "organisation":
        key = _OFFICE.sub(r"\2 \1", _COUNTRY.sub("", topic_key(words)))
        return key.replace("house of representatives", "house").replace("isation", "ization")
    return words.casefold()


def usual_name(field: str, key: str) -> str | None:
    return _parties().get(key) if field == "party" else None


def is_acronym(words: str) -> bool:
    return words.isupper() and " " not in words and len(words.replace(".", "")) > 1


def stands_for(acronym: str, name: str) -> bool:
    from bywhom.language.names import acronyms  # slow to import, and queries do not need it

    words = re.findall(r"\w+", name.casefold().removeprefix("the "))
    return acronym.replace(".", "").casefold() in acronyms(words)


def _party_key(words: str) -> str:
    return topic_key(words).removesuffix(" party").removesuffix("s")


@cache
def _parties() -> dict[str, str]:
    groups = word_groups("parties")
    return {_party_key(each): name for name, others in groups.items() for each in (name, *others)}
