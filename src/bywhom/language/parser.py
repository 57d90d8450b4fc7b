"""Running spaCy over a text.

A text is always parsed by itself, with its paragraphs as the batch, so its result cannot depend on
which other texts a worker was given.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np
import spacy
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps

from bywhom.errors import ModelError
from bywhom.language.paragraphs import find_paragraphs
from bywhom.language.parse import Entity, Parse
from bywhom.language.spacy_model import model_folder

_NETWORKS = ("tok2vec", "tagger", "parser", "ner")
_CONTEXT_WIDTH = 96
_PIECE_TOKENS = 1000  # longer paragraphs are cut, and
_BATCH_TOKENS = 4000  # longer texts go in several batches, to bound memory
_MOST_FORMS = 400_000
_MOST_NEW_STRINGS = 400_000
# Control characters, zero-width marks and lone surrogates count as white space.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
# The model learned from straight marks: it takes the "n’t" of "don’t" for a subject.
_STRAIGHT = str.maketrans("‘’ʼ“”„‐‑", "'''\"\"\"--")
# spaCy's tokeniser takes quadratic time on a long run without a space.
_CHUNK = re.compile(r"\S{1,200}")

Form = tuple[str, str, str]  # a word with its tag and dependency


class _Parser:
    def __init__(self) -> None:
        try:
            self.nlp = spacy.load(model_folder(), exclude=["senter"])
        except (OSError, ValueError) as error:
            raise ModelError(
                f"The language model in {model_folder()} is damaged ({error}). "
                "Delete that folder and try again."
            ) from error
        self.strings_at_start = len(self.nlp.vocab.strings)
        self.forms: dict[Form, tuple[str, str]] = {}
        ops = NumpyOps(use_blis=False)  # NumPy's BLAS gives the same parse as BLIS, sooner
        for _, component in self.nlp.pipeline:
            if isinstance(model := getattr(component, "model", None), Model):
                for node in model.walk():
                    node.ops = ops
        # The lemmatiser looks words up in lists of tens of thousands.
        known_words = self.nlp.get_pipe("lemmatizer").lookups.get_table("lemma_index")  # type: ignore[attr-defined]
        for part_of_speech, words in list(known_words.items()):
            known_words[part_of_speech] = frozenset(words)

    def is_bloated(self) -> bool:
        """spaCy remembers every word that it has seen, and so do we."""
        new_strings = len(self.nlp.vocab.strings) - self.strings_at_start
        return new_strings > _MOST_NEW_STRINGS or len(self.forms) > _MOST_FORMS

    def parse(self, text: str) -> Parse:
        starts, words, paragraphs = self._tokenise(_INVISIBLE.sub(" ", text).translate(_STRAIGHT))
        tags: list[str] = []
        deps: list[str] = []
        heads: list[int] = []
        entities: list[Entity] = []
        sentences: list[range] = []
        context = np.empty((len(words), _CONTEXT_WIDTH), np.float16)
        rows = np.empty(len(words), np.int32)
        for batch in _batches(words, paragraphs):
            for piece, doc in zip(batch, self._annotate(batch, starts, words), strict=True):
                at = piece.start
                tags += [token.tag_ for token in doc]
                deps += [token.dep_ for token in doc]
                heads += [token.head.i + at for token in doc]
                entities += [Entity(range(e.start + at, e.end + at), e.label_) for e in doc.ents]
                sentences += [range(s.start + at, s.end + at) for s in doc.sents]
                context[at : piece.stop] = doc.tensor
                rows[at : piece.stop] = self.nlp.vocab.vectors.find(keys=doc.to_array("ORTH"))
        pos, lemmas = self._look_up(list(zip(words, tags, deps, strict=True)))
        return Parse(
            text, starts, words, lemmas, tags, pos, deps, heads,
            entities, sentences, paragraphs, context, rows,
        )  # fmt: skip

    def _tokenise(self, text: str) -> tuple[list[int], list[str], list[range]]:
        starts: list[int] = []
        words: list[str] = []
        paragraphs = []
        for paragraph in find_paragraphs(text):
            first, at = len(words), paragraph.start
            for token in self.nlp.tokenizer(" ".join(_CHUNK.findall(text, *paragraph))):
                word = token.text
                at = text.index(word, at)
                starts.append(at)
                words.append(word)
                at += len(word)
            paragraphs.append(range(first, len(words)))
        return starts, words, paragraphs

    def _annotate(self, pieces: list[range], starts: list[int], words: list[str]) -> list[Doc]:
        docs = []
        for piece in pieces:
            spaces = [starts[i] + len(words[i]) < starts[i + 1] for i in piece[:-1]] + [False]
            docs.append(Doc(self.nlp.vocab, words[piece.start : piece.stop], spaces))
        for name in _NETWORKS:
            docs = list(self.nlp.get_pipe(name).pipe(docs, batch_size=len(docs)))  # type: ignore[attr-defined]
        return docs

    def _look_up(self, forms: list[Form]) -> tuple[list[str], list[str]]:
        """Parts of speech and lemmas. spaCy's rules are slow, so each form meets them only once."""
        if new := [form for form in dict.fromkeys(forms) if form not in self.forms]:
            # A full stop after each form keeps two-word rules from joining strangers.
            apart = [part for form in new for part in (form, (".", ".", "punct"))]
            words, tags, deps = map(list, zip(*apart, strict=True))
            doc = Doc(self.nlp.vocab, words, tags=tags, deps=deps, heads=list(range(len(words))))
            doc = self.nlp.get_pipe("lemmatizer")(self.nlp.get_pipe("attribute_ruler")(doc))
            for form, token in zip(new, list(doc)[::2], strict=True):
                self.forms[form] = token.pos_, token.lemma_
        found = [self.forms[form] for form in forms]
        return [pos for pos, _ in found], [lemma for _, lemma in found]


def _pieces(words: list[str], paragraph: range) -> Iterator[range]:
    cuts = [paragraph.start]
    while paragraph.stop - cuts[-1] > _PIECE_TOKENS:
        limit = cuts[-1] + _PIECE_TOKENS
        stops = (
            i for i in range(limit, cuts[-1], -1) if words[i - 1] == "." and words[i].istitle()
        )
        cuts.append(next(stops, limit))
    return (range(start, stop) for start, stop in pairwise([*cuts, paragraph.stop]))


def _batches(words: list[str], paragraphs: list[range]) -> list[list[range]]:
    batches: list[list[range]] = []
    for paragraph in paragraphs:
        for piece in _pieces(words, paragraph):
            if not batches or piece.stop - batches[-1][0].start > _BATCH_TOKENS:
                batches.append([])
            batches[-1].append(piece)
    return batches


@cache
def _parser() -> _Parser:
    return _Parser()


def run_spacy(text: str) -> Parse:
    if _parser().is_bloated():
        _parser.cache_clear()
    return _parser().parse(text)
