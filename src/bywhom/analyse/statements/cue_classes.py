"""The classes of words that can introduce a statement, from data/words/cues.txt."""

from functools import cache

from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups

SPOKEN = ("speech", "remark")


def cue_class(parse: Parse, token: int) -> str:
    """The word's class in the list, or the empty string."""
    classes = _classes()
    word = parse.lower[token]
    # The tagger often takes a rare verb for a name or adjective, and then leaves its ending on.
    forms = (word[:-1], word[:-2], word[:-3]) if word.endswith("ed") else ()
    for form in (parse.lemmas[token].lower(), word, *forms):
        if form in classes:
            return classes[form]
    return ""


@cache
def _classes() -> dict[str, str]:
    return {word: name for name, words in word_groups("cues").items() for word in words}
