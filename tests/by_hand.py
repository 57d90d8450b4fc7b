"""Parses written by hand, so that a test of a rule or a feature needs no model.

    nsubj:Holm/PER refused=refuse/VBD (xcomp aux:to/TO speak/VB) .

A word is `word/TAG` or `word=lemma/TAG`. In each pair of brackets, as in the whole sentence, the
one word without a relation is the head of the rest. The tags PER, ORG and GPE are those of names.
"""

import re
from itertools import groupby
from types import SimpleNamespace

import numpy as np

from bywhom.language.encoding import NAME_KINDS
from bywhom.language.parse import Entity, Parse
from bywhom.records import Span

_NAMES = {"PER": ("PERSON", "person"), "ORG": ("ORG", "organisation"), "GPE": ("GPE", "place")}
_POS = {
    "NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "MD": "AUX", "JJ": "ADJ", "RB": "ADV", "IN": "ADP",
    "PRP": "PRON", "WP": "PRON", "DT": "DET", "CC": "CCONJ", "CD": "NUM", "TO": "PART",
    "POS": "PART", "": "PUNCT",
}  # fmt: skip
_WORD = re.compile(r"(?:(\w+):)?([^=]+?)(?:=(.+))?/([A-Z$]+)")


def parsed(*paragraphs):
    """Each paragraph is a string, in which " | " parts the sentences."""
    words, sentences, ranges = [], [], []
    for paragraph in paragraphs:
        first = len(words)
        for sentence in paragraph.split(" | "):
            start = len(words)
            _read(iter(re.findall(r"[()]|[^\s()]+", sentence)), "ROOT", words)
            sentences.append(range(start, len(words)))
        ranges.append(range(first, len(words)))
    text, starts = "", []
    for token, word in enumerate(words):
        is_joined = not text or text[-1] == "“" or word.text in (*",.:?”", "'s")
        text += "" if is_joined else "\n\n" if any(token == p.start for p in ranges) else " "
        starts.append(len(text))
        text += word.text
    tags = ["NNP" if word.tag in _NAMES else word.tag for word in words]
    return Parse(
        text=text,
        starts=starts,
        words=[re.sub("[“”]", '"', word.text) for word in words],
        lemmas=[word.lemma or word.text for word in words],
        tags=[tag or word.text for tag, word in zip(tags, words, strict=True)],
        pos=[next(pos for start, pos in _POS.items() if tag.startswith(start)) for tag in tags],
        deps=[word.dep for word in words],
        heads=[word.head for word in words],
        entities=list(_entities(words, sentences)),
        sentences=sentences,
        paragraphs=ranges,
        context=np.zeros((len(words), 96), np.float16),
        vector_rows=np.full(len(words), -1, np.int32),
    )


def _read(pieces, relation, words):
    """Adds one phrase to `words`, and returns the place of its head."""
    members, head = [], None
    for piece in pieces:
        if piece == ")":
            break
        if piece == "(":
            members.append(_read(pieces, next(pieces), words))
            continue
        match = _WORD.fullmatch(piece)
        dep, text, lemma, tag = match.groups() if match else ("punct", piece, None, "")
        head = head if dep else len(words)
        members.append(len(words))
        words.append(SimpleNamespace(text=text, lemma=lemma, tag=tag, dep=dep or relation))
    for member in members:
        words[member].head = head
    return head


def _entities(words, sentences):
    for sentence in sentences:
        for tag, run in groupby(sentence, key=lambda token: words[token].tag):
            if tag in _NAMES:
                tokens = list(run)
                yield Entity(range(tokens[0], tokens[-1] + 1), _NAMES[tag][0])


def names_as_tagged(parse):
    """Stands in for the encoder, and is sure of every name."""
    kinds = dict(_NAMES.values())
    classes = np.zeros(len(parse), int)
    for tokens, label in parse.entities:
        classes[tokens] = 2 + 2 * NAME_KINDS.index(kinds[label])
        classes[tokens.start] -= 1
    return SimpleNamespace(names=np.eye(1 + 2 * len(NAME_KINDS), dtype=np.float32)[classes])


def run_of(parse, wording):
    """The tokens of the first place where the text has this wording."""
    start = parse.text.index(wording)
    return parse.tokens(Span(start, start + len(wording)))
