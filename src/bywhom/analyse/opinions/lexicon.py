"""The words that hint at an opinion."""

from bywhom.language.parse import Parse
from bywhom.language.wordlists import group_of

LISTED = (
    "against",
    "for",
    "bad",
    "good",
    "mildly bad",
    "mildly good",
    "leaning bad",
    "leaning good",
)


def word_class(parse: Parse, token: int) -> str:
    """The token's group in evaluative.txt, or the empty string."""
    classes, lemma = group_of("evaluative"), parse.lemmas[token].lower()
    phrase = " ".join([lemma, *parse.lower[token + 1 : token + 2]])
    return classes.get(phrase) or classes.get(lemma) or classes.get(parse.lower[token], "")
