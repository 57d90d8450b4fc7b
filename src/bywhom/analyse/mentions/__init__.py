"""Finding an article's noun phrases: names, nominals and pronouns."""

from bywhom.analyse.mentions.phrases import find_phrases
from bywhom.analyse.mentions.words import pronoun_class

__all__ = ["find_phrases", "pronoun_class"]
