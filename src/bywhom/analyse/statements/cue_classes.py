"""The classes of words that can introduce a statement, from data/words/cues.txt."""

from bywhom.language.parse import Parse
from bywhom.language.wordlists import group_of

SPOKEN = ("speech", "remark")


def cue_class(parse: Parse, token: int) -> str:
    """The word's class in the list, or the empty string."""
    classes = group_of("cues")
    word = parse.lower[token]
    # The tagger often takes a rare verb for a name or adjective, and then leaves its ending on.
    forms = (word[:-1], word[:-2], word[:-3]) if word.endswith("ed") else ()
    for form in (parse.lemmas[token].lower(), word, *forms):
        if form in classes:
            return classes[form]
    return ""
