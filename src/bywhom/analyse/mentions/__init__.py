"""Finding an article's noun phrases: names, nominals and pronouns."""

from bywhom.analyse.mentions.hover_cards import name_wording
from bywhom.analyse.mentions.phrases import find_phrases
from bywhom.analyse.mentions.words import pronoun_class

__all__ = ["find_phrases", "name_wording", "pronoun_class"]
