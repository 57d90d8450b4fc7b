"""The concept-instance pairs of a text: ("Ida Holm", "Danish chess coach")."""

from itertools import compress
from typing import NamedTuple

from bywhom.language.parse import Parse
from bywhom.link.concepts.features import Record
from bywhom.link.concepts.words import content_words
from bywhom.papers.fleischman_hovy.extraction.filter import pair_filter
from bywhom.papers.fleischman_hovy.extraction.patterns import find_matches
from bywhom.records import Span


class ConceptPair(NamedTuple):
    name: Span
    concept: Span
    sentence: Span
    head: str

    def record(self, text: str) -> Record:
        own = content_words(self.name.of(text))
        concept, sentence = (content_words(s.of(text)) - own for s in (self.concept, self.sentence))
        return Record((self.head,), concept, sentence)


def find_pairs(parse: Parse) -> list[ConceptPair]:
    """The matches of both patterns that the filter keeps, in the order of the text."""
    matches, pairs = [], []
    for sentence in parse.sentences:
        tokens = slice(sentence.start, sentence.stop)
        for match in find_matches(parse.words[tokens], parse.tags[tokens]):
            name, concept = (sentence[at.start : at.stop] for at in (match.name, match.concept))
            matches.append(match)
            pairs.append(
                ConceptPair(parse.span(name), parse.span(concept), parse.span(sentence), match.head)
            )
    return sorted(compress(pairs, pair_filter().keeps(matches)))
