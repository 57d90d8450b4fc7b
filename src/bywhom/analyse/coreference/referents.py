"""Phrases as the resolver sees them: one for each head, with its grammar and its speaker."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from bywhom.analyse.mentions import pronoun_class
from bywhom.analyse.mentions.noun_phrases import base_phrase
from bywhom.analyse.token_records import Attribution, Phrase
from bywhom.language.names import GENDERS, Gender, bare, title_gender
from bywhom.language.parse import Parse
from bywhom.language.wordlists import WORDS_REMEMBERED, word_groups

_NO_PART = frozenset({"the", "inc", "corp", "co", "ltd", "llc", "plc", "corporation"})
_PLURAL_WORDS = frozenset(
    {"we", "they", "and", "people", "police", "some", "many", "few", "both", "several", "those"}
)


class Referent:
    """A phrase, with any others that share its head: "Ida Holm" and a given "Mayor Ida Holm"."""

    def __init__(self, parse: Parse, index: int, phrase: Phrase) -> None:
        self.index, self.phrase = index, phrase
        self.head = head = phrase.head
        self.is_name = phrase.form == "name"
        self.is_nominal = phrase.form == "nominal"
        self.is_pronoun = phrase.form == "pronoun"
        self.word = _head_word(parse, head, self.is_pronoun)
        # The token that holds its place in the clause: "mayor" in "the mayor, Holm, said".
        self.top = parse.heads[head] if parse.deps[head] in ("appos", "cc") else head
        self.below = [parse.deps[child] for child in parse.children[head]]
        self.determiner = _determiner(parse, head)
        self.is_named_person = self.is_name and phrase.kind == "person"
        looks_plural = parse.tags[head] in ("NNS", "NNPS") or self.word in _PLURAL_WORDS
        self.is_plural = looks_plural and not self.is_named_person
        self.is_person = phrase.kind == "person" and not self.is_plural  # one, named or not
        # What the word itself says: "her", "the widow". A name says nothing.
        self.gender = None if self.is_name else noun_gender(self.word)
        self.name_words = _name_words(parse, phrase.tokens) if self.is_name else ()
        self.is_source = False
        self.quotation: int | None = None  # the attribution whose quoted words it is in
        self.speaker: Referent | None = None  # the source of those words


def _head_word(parse: Parse, head: int, is_pronoun: bool) -> str:
    """The lower-case lemma; for a pronoun, its subject form."""
    if is_pronoun:
        return pronoun_class(parse.words[head]) or parse.lower[head]
    word = parse.lemmas[head].lower()
    return parse.lower[head - 2] if word == "elect" and head >= 2 else word


def _determiner(parse: Parse, head: int) -> str:
    """It is "'s" for any possessor."""
    for child in parse.children[head]:
        if child < head and parse.deps[child] in ("det", "poss"):
            return "'s" if parse.deps[child] == "poss" else parse.lower[child]
    return ""


def _name_words(parse: Parse, name: range) -> tuple[str, ...]:
    """The words that identify a name, without "the", "Inc." or punctuation."""
    words = [bare(parse.words[token]) for token in name if parse.tags[token] != "POS"]
    return tuple(word for word in words if word[:1].isalnum() and word not in _NO_PART)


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
    chosen: dict[int, Phrase] = {}
    for phrase in sorted(phrases, key=lambda phrase: (phrase.is_given, len(phrase.tokens))):
        chosen.setdefault(phrase.head, phrase)
    by_head = {
        head: Referent(parse, at, _as_if_found(parse, chosen[head]))
        for at, head in enumerate(sorted(chosen))
    }
    referents = list(by_head.values())
    _mark_speakers(parse, referents, attributions)
    return referents, [by_head[phrase.head].index for phrase in phrases]


def _as_if_found(parse: Parse, phrase: Phrase) -> Phrase:
    """So that no feature depends on how a given phrase was marked."""
    if not phrase.is_given or parse.deps[phrase.head] == "cc":
        return phrase
    own = base_phrase(parse, phrase.head)
    start = max(own.start, phrase.tokens.start) if phrase.form == "name" else own.start
    return replace(phrase, tokens=range(start, own.stop))


def referent_at(referents: Sequence[Referent]) -> dict[int, Referent]:
    """For each head, and each token of a name, its referent."""
    named = {
        token: r
        for r in referents
        if r.is_name and not r.phrase.is_given
        for token in r.phrase.tokens
    }
    return named | {referent.head: referent for referent in referents}


def _mark_speakers(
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
