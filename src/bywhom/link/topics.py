"""One key for the plain variants of an organisation, place or topic."""

import re
from functools import cache

from bywhom.language.wordlists import word_groups
from bywhom.wording import one_line, without_accents

_DETERMINERS = frozenset({"the", "a", "an", "this", "that", "these", "those"})
_LEGAL_FORMS = frozenset(
    {"inc", "incorporated", "corp", "corporation", "co", "ltd", "limited", "llc", "plc", "gmbh"}
)
_POSSESSIVE = re.compile(r"(?<=[\w.])['’]s?\W*$")
_INITIALS = re.compile(r"\b(?:[^\W\d_]\. ?)+[^\W\d_]\b\.?")  # U.S., U. S., U.S
_WORD = re.compile(r"\w+")


def topic_key(label: str) -> str:
    """A key to group and search by, never to show.

    >>> topic_key("the U.S.") == topic_key("United States'")
    True
    """
    plain = _plain(label)
    return _usual_names().get(plain, plain) or one_line(label.casefold())


def _plain(label: str) -> str:
    text = _POSSESSIVE.sub("", without_accents(label.casefold()).strip()).replace("&", " and ")
    text = _INITIALS.sub(lambda found: re.sub("[. ]", "", found[0]) + " ", text)
    words = _WORD.findall(re.sub("['’]", "", text))
    while len(words) > 1 and words[0] in _DETERMINERS:
        del words[0]
    while len(words) > 1 and (words[-1] in _LEGAL_FORMS or words[-1] == "and"):  # Holm & Co.
        del words[-1]
    return " ".join(words)


@cache
def _usual_names() -> dict[str, str]:
    groups = word_groups("topic_variants")
    return {_plain(variant): _plain(name) for name in groups for variant in groups[name]}
