"""Finding an article's noun phrases: names, nominals and pronouns."""

from bywhom.analyse.mentions.names import find_names
from bywhom.analyse.mentions.phrases import find_phrases
from bywhom.analyse.mentions.words import pronoun_class

__all__ = ["find_names", "find_phrases", "pronoun_class"]
