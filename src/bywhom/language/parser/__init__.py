"""Running spaCy's English pipeline over a text, with its weights and rules but without spaCy.

A text is always parsed by itself, with its paragraphs as the batch, so its result cannot depend on
which other texts a worker was given.
"""

import gzip
import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise

import numpy as np

from bywhom.language.parse import Entity, Parse
from bywhom.language.parser.encoder import Encoder, Linear
from bywhom.language.parser.entities import EntityFinder
from bywhom.language.parser.lemmas import Lemmatiser
from bywhom.language.parser.moves import Moves
from bywhom.language.parser.spelling import Speller, Spellings, Word
from bywhom.language.parser.tokens import Tokeniser
from bywhom.language.parser.trees import TreeFinder, sentence_starts
from bywhom.language.spacy_model import FOLDER
from bywhom.language.vectors import raw_vectors

_CONTEXT_WIDTH = 96
_PIECE_TOKENS = 1000  # longer paragraphs are cut, and
_BATCH_TOKENS = 4000  # longer texts go in several batches, to bound memory
_RUN_ON_TOKENS = 100  # later steps pair the words of a sentence, so one that never ends is cut
# Control characters, zero-width marks and lone surrogates count as white space.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
# The model learned from straight marks: it takes the "n’t" of "don’t" for a subject.
_STRAIGHT = str.maketrans("‘’ʼ“”„‐‑", "'''\"\"\"--")


class _Parser:
    def __init__(self) -> None:
        rules = json.loads(gzip.decompress((FOLDER / "rules.json.gz").read_bytes()))
        self._tokenise = Tokeniser(rules["tokens"])
        self._spell = Speller(rules["spelling"])
        self._lemmatiser = Lemmatiser(rules["lemmas"])
        self._tags = rules["tags"]
        vectors = raw_vectors()
        with np.load(FOLDER / "networks.npz") as weights:
            self._encode = Encoder(weights, "encoder", vectors)
            self._encode_for_entities = Encoder(weights, "entity_encoder", vectors)
            self._score_tags = Linear(weights, "tagger")
            self._find_trees = TreeFinder(Moves(weights, "trees", rules["trees"]))
            self._find_entities = EntityFinder(Moves(weights, "entities", rules["entities"]))

    def parse(self, text: str) -> Parse:
        cleaned = _INVISIBLE.sub(" ", text).translate(_STRAIGHT)
        starts, words, paragraphs = self._tokenise(cleaned)
        parse = Parse(
            text, starts, words, lemmas=[], tags=[], pos=[], deps=[], heads=[], entities=[],
            sentences=[], paragraphs=paragraphs,
            context=np.empty((len(words), _CONTEXT_WIDTH), np.float16),
            vector_rows=np.empty(len(words), np.int32),
        )  # fmt: skip
        for batch in _batches(words, paragraphs):
            self._annotate(parse, batch)
        for pos, lemma in map(self._lemmatiser.look_up, words, parse.tags, parse.deps):
            parse.pos.append(pos)
            parse.lemmas.append(lemma)
        return parse

    def _annotate(self, parse: Parse, pieces: list[range]) -> None:
        at, stop = pieces[0].start, pieces[-1].stop
        distinct, tokens = self._distinct(parse, pieces)
        parse.vector_rows[at:stop] = distinct.vector_rows[tokens]
        lengths = [len(piece) for piece in pieces]
        parse.context[at:stop] = encoded = self._encode(distinct, tokens, lengths)
        parse.tags.extend(self._tags[best] for best in self._score_tags(encoded).argmax(1).tolist())
        heads, deps = self._find_trees(encoded, [0, *accumulate(lengths)])
        parse.heads.extend(at + head for head in heads)
        parse.deps.extend(deps)
        bounds = [*sentence_starts(heads), len(heads)]
        parse.sentences.extend(range(at + first, at + end) for first, end in pairwise(bounds))
        entities = self._find_entities(self._encode_for_entities(distinct, tokens, lengths), bounds)
        parse.entities.extend(Entity(range(at + a, at + b), label) for a, b, label in entities)

    def _distinct(self, parse: Parse, pieces: list[range]) -> tuple[Spellings, np.ndarray]:
        """Each word once, or twice if only sometimes a space follows; and each token's place."""
        starts, ends, words = parse.starts, parse.ends, parse.words
        places: dict[Word, int] = {}
        tokens = [
            places.setdefault(
                (words[t], t + 1 < piece.stop and ends[t] < starts[t + 1]), len(places)
            )
            for piece in pieces
            for t in piece
        ]
        return self._spell(list(places)), np.array(tokens)


def _pieces(words: list[str], paragraph: range) -> Iterator[range]:
    cuts = [paragraph.start]
    while paragraph.stop - cuts[-1] > _PIECE_TOKENS:
        limit = cuts[-1] + _PIECE_TOKENS
        stops = (
            i for i in range(limit, cuts[-1], -1) if words[i - 1] == "." and words[i].istitle()
        )
        cuts.append(next(stops, limit))
    for start, stop in pairwise([*cuts, paragraph.stop]):
        sentences = sum(word in (".", "?", "!") for word in words[start:stop]) + 1
        step = _RUN_ON_TOKENS if stop - start > 4 * _RUN_ON_TOKENS * sentences else stop - start
        yield from (range(at, min(at + step, stop)) for at in range(start, stop, step))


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


def run_parser(text: str) -> Parse:
    return _parser().parse(text)
