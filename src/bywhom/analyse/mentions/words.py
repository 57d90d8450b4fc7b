"""What a single word says of the phrase that it heads."""

from functools import cache, lru_cache

from bywhom.language import census, wordnet
from bywhom.language.names import is_title
from bywhom.language.wordlists import WORDS_REMEMBERED, word_groups
from bywhom.records import EntityKind

_KINDS: dict[str | None, EntityKind] = {
    "person": "person",
    "group": "organisation",
    "place": "place",
}


@cache
def _pronoun_classes() -> dict[str, str]:
    return {word: name for name, words in word_groups("pronouns").items() for word in words}


@lru_cache(WORDS_REMEMBERED)
def pronoun_class(word: str) -> str | None:
    """The lower-case subject form of a personal pronoun: "she" for "Her"."""
    return None if word in ("US", "IT") else _pronoun_classes().get(word.lower())


@cache
def _listed_kinds() -> dict[str, EntityKind]:
    groups = word_groups("noun_kinds")
    return {noun: kind for kind in _KINDS.values() for noun in groups[kind]} | dict.fromkeys(
        groups["other"], "other"
    )


@lru_cache(WORDS_REMEMBERED)
def noun_kind(lemma: str) -> EntityKind:
    """What a common noun usually stands for in the news."""
    lemma = lemma.lower()
    if listed := _listed_kinds().get(lemma):
        return listed
    if is_title(lemma):
        return "person"
    return _KINDS.get(wordnet.semantic_class(lemma), "other")


@lru_cache(WORDS_REMEMBERED)
def noun_personhood(lemma: str) -> float:
    share = wordnet.share_under(lemma.lower(), "person")
    return max(share, 0.9) if noun_kind(lemma) == "person" else min(share, 0.4)


@lru_cache(WORDS_REMEMBERED)
def is_ordinary_word(word: str) -> bool:
    """A dictionary noun that is seldom anyone's name: "Democrat", but not "Baker"."""
    is_name = census.given_name_frequency(word) > 1e-5 or census.surname_frequency(word) > 4e-6
    return not is_name and wordnet.is_common_noun(word)


def is_given_name(word: str) -> bool:
    """A given name that is not rare."""
    return census.given_name_frequency(word) > 2e-5


def is_leader(word: str) -> bool:
    """A word that often stands before a name: "Longtime"."""
    return word.lower() in word_groups("name_neighbours")["leader"]


def is_never_given_name(word: str) -> bool:
    """An everyday word that opens nobody's name: "Staff" or "Policy", but not "Newt" or "Park"."""
    if is_leader(word):
        return True
    is_family_name = any(
        word.lower() in names for names in word_groups("family_first_names").values()
    )
    return not (is_family_name or census.given_name_frequency(word)) and wordnet.uses(word) >= 20


def is_role_word(word: str) -> bool:
    """An ordinary word for a person: "Spokesman"."""
    return is_ordinary_word(word) and noun_kind(word) == "person"


@cache
def countries() -> dict[str, str]:
    """The country for each of its names and adjectives, and for "*" plus its capital."""
    groups = word_groups("countries")
    return {form: country for country, forms in groups.items() for form in (country, *forms)}
