"""What a single word says of the phrase that it heads."""

from functools import cache, lru_cache
from typing import cast

from bywhom.language import wordnet
from bywhom.language.names import is_title
from bywhom.language.wordlists import WORDS_REMEMBERED, group_of, word_groups
from bywhom.records import EntityKind

_KINDS: dict[str | None, EntityKind] = {
    "person": "person",
    "group": "organisation",
    "place": "place",
}


@lru_cache(WORDS_REMEMBERED)
def pronoun_class(word: str) -> str | None:
    """The lower-case subject form of a personal pronoun: "she" for "Her"."""
    return None if word in ("US", "IT") else group_of("pronouns").get(word.lower())


@lru_cache(WORDS_REMEMBERED)
def noun_kind(lemma: str) -> EntityKind:
    """What a common noun usually stands for in the news."""
    lemma = lemma.lower()
    if listed := group_of("noun_kinds").get(lemma):
        return cast(EntityKind, listed)
    if is_title(lemma):
        return "person"
    return _KINDS.get(wordnet.semantic_class(lemma), "other")


@lru_cache(WORDS_REMEMBERED)
def noun_personhood(lemma: str) -> float:
    share = wordnet.share_under(lemma.lower(), "person")
    return max(share, 0.9) if noun_kind(lemma) == "person" else min(share, 0.4)


@cache
def countries() -> dict[str, str]:
    """The country for each of its names and adjectives, and for "*" plus its capital."""
    groups = word_groups("countries")
    return {form: country for country, forms in groups.items() for form in (country, *forms)}
