"""Phrases as the resolver sees them: one for each head, with its grammar and its speaker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from bywhom.analyse.mentions import pronoun_class
from bywhom.analyse.mentions.noun_phrases import base_phrase
from bywhom.analyse.token_records import Attribution, Phrase
from bywhom.language.names import GENDERS, Gender, title_gender
from bywhom.language.parse import Parse
from bywhom.language.wordlists import WORDS_REMEMBERED, word_groups

_PLURAL_WORDS = frozenset(
    {"we", "they", "and", "people", "police", "some", "many", "few", "both", "several", "those"}
)


@dataclass(slots=True, eq=False)
class Referent:
    """A phrase, with any others that share its head: "Ida Holm" and a given "Mayor Ida Holm"."""

    index: int
    phrase: Phrase
    word: str  # the head's lower-case lemma; for a pronoun, its subject form
    top: int  # the token that holds its place in the clause: "mayor" in "the mayor, Holm, said"
    is_plural: bool
    gender: Gender | None  # what the word itself says: "her", "the widow"; a name says nothing
    is_source: bool = False
    quotation: int | None = None  # the attribution whose quoted words it is in
    speaker: "Referent | None" = None  # the source of those words

    @property
    def head(self) -> int:
        return self.phrase.head

    @property
    def is_name(self) -> bool:
        return self.phrase.form == "name"

    @property
    def is_pronoun(self) -> bool:
        return self.phrase.form == "pronoun"

    @property
    def is_nominal(self) -> bool:
        return self.phrase.form == "nominal"

    @property
    def is_person(self) -> bool:
        """One person, named or not."""
        return self.phrase.kind == "person" and not self.is_plural


@cache
def _gendered_words() -> dict[str, Gender]:
    nouns = word_groups("gendered_nouns")
    return {word: gender for gender in GENDERS for word in (gender, *nouns[gender])}


@lru_cache(WORDS_REMEMBERED)
def noun_gender(lemma: str) -> Gender | None:
    if lemma.endswith("woman"):
        return "she"
    # Women are called chairman, spokesman and freshman too.
    if lemma.endswith("man") and not lemma.endswith(("chairman", "spokesman", "freshman", "human")):
        return "he" if lemma not in ("german", "roman") else None
    return _gendered_words().get(lemma) or title_gender(lemma)


def find_referents(
    parse: Parse, phrases: Sequence[Phrase], attributions: Sequence[Attribution]
) -> tuple[list[Referent], list[int]]:
    """The referents in the order of their heads, and the index of each phrase's referent."""
    shared = [_shared_head(phrase, phrases, at) for at, phrase in enumerate(phrases)]
    chosen: dict[int, Phrase] = {}
    for head, phrase in zip(shared, phrases, strict=True):
        if head not in chosen or _rank(phrase) < _rank(chosen[head]):
            chosen[head] = phrase
    by_head = {head: _referent(parse, at, chosen[head]) for at, head in enumerate(sorted(chosen))}
    referents = list(by_head.values())
    _mark_voices(parse, referents, attributions)
    return referents, [by_head[head].index for head in shared]


def _rank(phrase: Phrase) -> tuple[bool, int]:
    return phrase.is_given, len(phrase.tokens)


def _shared_head(phrase: Phrase, phrases: Sequence[Phrase], at: int) -> int:
    """A given part of a person's name, such as the surname alone, goes with the whole name."""
    if phrase.is_given and phrase.form == "name" and phrase.kind == "person":
        for other in phrases[max(at - 4, 0) : at + 5]:
            if other.form == "name" and not other.is_given and phrase.head in other.tokens:
                return other.head
    return phrase.head


def _referent(parse: Parse, index: int, phrase: Phrase) -> Referent:
    head = top = phrase.head
    if (
        phrase.is_given and parse.deps[head] != "cc"
    ):  # so that no feature depends on how it was marked
        own = base_phrase(parse, head)
        start = max(own.start, phrase.tokens.start) if phrase.form == "name" else own.start
        phrase = replace(phrase, tokens=range(start, own.stop))
    word = parse.lemmas[head].lower()
    if phrase.form == "pronoun":
        word = pronoun_class(parse.words[head]) or parse.lower[head]
    elif word == "elect" and head >= 2:
        word = parse.lower[head - 2]
    if parse.deps[top] in ("appos", "cc"):
        top = parse.heads[top]
    is_plural = parse.tags[head] in ("NNS", "NNPS") or word in _PLURAL_WORDS
    if phrase.form == "name" and phrase.kind == "person":
        is_plural = False
    gender = None if phrase.form == "name" else noun_gender(word)
    return Referent(index, phrase, word, top, is_plural, gender)


def referent_at(referents: Sequence[Referent]) -> dict[int, Referent]:
    """For each head, and each token of a name, its referent."""
    named = {
        token: r
        for r in referents
        if r.is_name and not r.phrase.is_given
        for token in r.phrase.tokens
    }
    return named | {referent.head: referent for referent in referents}


def _mark_voices(
    parse: Parse, referents: Sequence[Referent], attributions: Sequence[Attribution]
) -> None:
    at = referent_at(referents)
    quoted = []
    for index, attribution in enumerate(attributions):
        source = at.get(parse.root(attribution.source)) if attribution.source else None
        if source:
            source.is_source = True
        quoted += [(tokens, index, source) for tokens in attribution.quoted]
    # A quotation inside another comes later, and takes its words over.
    for tokens, index, source in sorted(quoted, key=lambda item: -len(item[0])):
        for token in tokens:
            if (referent := at.get(token)) and referent is not source:
                referent.quotation, referent.speaker = index, source
