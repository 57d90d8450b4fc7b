"""The patterns' matches in a large corpus, at a small part of the cost of parsing it.

The patterns need only tags, and only around a name that has a possible concept beside it.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import spacy
from spacy.lang.en.stop_words import STOP_WORDS
from thinc.api import use_ops

from bywhom.language import wordnet
from bywhom.language.names import is_title
from bywhom.language.paragraphs import find_paragraphs
from bywhom.papers.fleischman_hovy.extraction.patterns import Match, find_matches
from bywhom.training.corpora.labelled import Labelled
from bywhom.training.stock_spacy import model_folder

_CAPITALISED = re.compile(r"[A-ZÀ-Þ][\w.'-]*(?: (?:[a-z]{2,3}[ -])?[A-ZÀ-Þ][\w.'-]*)+")
_OPENS_APPOSITION = re.compile(r", (?:[^\s,]+ ){0,20}?[^\s,]+[,.]")
_WORDS_BEFORE, _WORDS_AFTER = 6, 2  # of context for the tagger, beyond what could match
_UNUSED = ["parser", "ner", "senter", "attribute_ruler", "lemmatizer"]


class Found(NamedTuple):
    article: str
    start: int  # of the name
    name: str
    match: Match


def find_in_corpus(articles: Iterable[Labelled]) -> Iterator[Found]:
    with use_ops("numpy", use_blis=False):
        tagger = spacy.load(model_folder(), exclude=_UNUSED)
    for doc, (article, offset) in tagger.pipe(_excerpts(articles), as_tuples=True, batch_size=128):
        for match in find_matches([t.text for t in doc], [t.tag_ for t in doc]):
            name = doc[match.name.start : match.name.stop]
            yield Found(article, offset + name.start_char, name.text, match)


def _excerpts(articles: Iterable[Labelled]) -> Iterator[tuple[str, tuple[str, int]]]:
    for article in articles:
        text = re.sub("[“”]", '"', re.sub("[‘’]", "'", re.sub(r"\s", " ", article.text)))
        for paragraph in find_paragraphs(article.text):
            words = paragraph.of(text)
            for start, end in _windows(words):
                yield words[start:end], (article.id, paragraph.start + start)


def _windows(paragraph: str) -> list[tuple[int, int]]:
    windows: list[tuple[int, int]] = []
    for run in _CAPITALISED.finditer(paragraph):
        before = paragraph[: run.start()].rsplit(" ", _WORDS_BEFORE + 1)[-_WORDS_BEFORE - 1 :]
        after = _OPENS_APPOSITION.match(paragraph, run.end())
        if after and not any(map(_may_be_person, re.findall(r"\w+", after[0])[:9])):
            after = None
        if not after and not _may_follow_concept("".join(before[-2:]), run[0].split()):
            continue
        start, end = run.start() - len(" ".join(before)), (after or run).end()
        end += len(" ".join(paragraph[end:].split(" ", _WORDS_AFTER + 1)[: _WORDS_AFTER + 1]))
        if windows and start <= windows[-1][1]:
            start, earlier_end = windows.pop()
            end = max(end, earlier_end)
        windows.append((start, end))
    return windows


def _may_be_person(word: str) -> bool:
    return word.lower() not in STOP_WORDS and (is_title(word) or wordnet.can_be_a(word, "person"))


def _may_follow_concept(previous: str, run: list[str]) -> bool:
    if previous == "of":  # "Secretary of State Ida Holm"
        return len(run) > 2
    if previous.isalpha() and previous not in STOP_WORDS and wordnet.senses(previous):
        return True
    return any(map(_may_be_person, re.findall(r"\w+", " ".join([previous, *run[:-2]]))))
