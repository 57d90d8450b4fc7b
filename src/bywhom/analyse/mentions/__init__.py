"""Finding an article's noun phrases: names, nominals and pronouns."""

from bywhom.analyse.mentions.head_words import pronoun_class
from bywhom.analyse.mentions.named_entities import find_names
from bywhom.analyse.mentions.noun_phrases import SUBJECTS, find_phrases

__all__ = ["SUBJECTS", "find_names", "find_phrases", "pronoun_class"]
