"""Whether an article is in English. In doubt it is: tables and lists of names have no language."""

import re
from functools import cache

from bywhom.language.wordlists import word_groups

_WORD = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u1f00-\u1fff\u3040-\ud7af]")
_WINDOW = 600


def is_english(text: str) -> bool:
    """False only for text that is clearly in another language."""
    sample = _sample(text)
    english_words, foreign_words = _function_words()
    words = sample.lower().split()
    if sum(map(english_words.__contains__, words)) > max(len(words) / 8, len(sample) / 60):
        return True  # as most articles do, without the slower count below
    words = _WORD.findall(sample)
    english = sum(word.lower() in english_words for word in words)
    if english > len(words) / 8:
        return True
    if not sample.isascii() and len(_OTHER_SCRIPT.findall(sample)) > sum(map(len, words)) / 2:
        return False
    # Capitalised words are left out, since they are names or abbreviations as often as not.
    common = [word for word in words if word.islower()]
    foreign = [word for word in common if word in foreign_words or not word.isascii()]
    if len(common) - sum(word in foreign_words for word in common) < 2:
        return True  # "van der" and "de la" in a list of names
    return len(set(foreign)) < 3 or len(foreign) < max(3 * english, len(words) / 8)


def _sample(text: str) -> str:
    if len(text) <= 3 * _WINDOW:
        return text
    starts = (0, len(text) // 3, 2 * len(text) // 3)
    return " ".join(text[start : start + _WINDOW] for start in starts)


@cache
def _function_words() -> tuple[frozenset[str], frozenset[str]]:
    languages = dict(word_groups("function-words-by-language"))
    english = frozenset(languages.pop("english"))
    return english, frozenset(word for words in languages.values() for word in words)
