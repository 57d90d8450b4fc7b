"""Tokens, parts of speech and lemmas. spaCy's rules are slow, so each word meets them only once."""

import json
import re
from itertools import chain

from spacy.language import Language
from spacy.tokens import Doc

from bywhom.language.paragraphs import find_paragraphs

# spaCy's tokeniser takes quadratic time on a long run without a space.
_CHUNK = re.compile(r"\S{1,200}")
_ANY_RELATION = "dep"

Form = tuple[str, str, str]  # a word with its tag and dependency


class Words:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self._chunks: dict[str, list[str]] = {}
        self._forms: dict[Form, tuple[str, str]] = {}
        self._ruler, self._lemmatiser = map(nlp.get_pipe, ("attribute_ruler", "lemmatizer"))
        # Few rules ask for a word's relation, so the relations that none names are all alike.
        self._named = set(re.findall(r'"(\w+)"', json.dumps(self._ruler.patterns)))  # type: ignore[attr-defined]
        # The lemmatiser looks words up in lists of tens of thousands.
        known_words = self._lemmatiser.lookups.get_table("lemma_index")  # type: ignore[attr-defined]
        for part_of_speech, words in list(known_words.items()):
            known_words[part_of_speech] = frozenset(words)

    def remembered(self) -> int:
        return len(self._chunks) + len(self._forms)

    def tokenise(self, text: str) -> tuple[list[int], list[str], list[range]]:
        """The tokens' offsets, their words, and the paragraphs."""
        words: list[str] = []
        paragraphs = []
        for paragraph in find_paragraphs(text):
            first = len(words)
            words += chain.from_iterable(map(self._split, _CHUNK.findall(text, *paragraph)))
            paragraphs.append(range(first, len(words)))
        starts, at = [], 0
        for word in words:
            at = text.index(word, at)
            starts.append(at)
            at += len(word)
        return starts, words, paragraphs

    def _split(self, chunk: str) -> list[str]:
        if (words := self._chunks.get(chunk)) is None:
            words = self._chunks[chunk] = [token.text for token in self._nlp.tokenizer(chunk)]
        return words

    def look_up(
        self, words: list[str], tags: list[str], deps: list[str]
    ) -> tuple[list[str], list[str]]:
        """Parts of speech and lemmas."""
        telling = [dep if dep in self._named else _ANY_RELATION for dep in deps]
        forms = list(zip(words, tags, telling, strict=True))
        if new := [form for form in dict.fromkeys(forms) if form not in self._forms]:
            self._learn(new)
        found = [self._forms[form] for form in forms]
        return [pos for pos, _ in found], [lemma for _, lemma in found]

    def _learn(self, forms: list[Form]) -> None:
        # A full stop after each form keeps two-word rules from joining strangers.
        apart = [part for form in forms for part in (form, (".", ".", "punct"))]
        words, tags, deps = map(list, zip(*apart, strict=True))
        doc = Doc(self._nlp.vocab, words, tags=tags, deps=deps, heads=list(range(len(words))))
        tokens = list(self._lemmatiser(self._ruler(doc)))
        for form, token in zip(forms, tokens[::2], strict=True):
            self._forms[form] = token.pos_, token.lemma_
