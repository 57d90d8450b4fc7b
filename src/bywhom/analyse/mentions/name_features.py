"""The evidence for what kind of thing a name belongs to: its words, its place, its other uses."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.mentions.name_shapes import (
    could_be_person,
    ends_a_thing,
    is_headline,
    is_initial,
)
from bywhom.analyse.mentions.words import is_given_name, is_ordinary_word, noun_kind, pronoun_class
from bywhom.language import census, wordnet
from bywhom.language.names import SUFFIXES, bare, is_particle, is_title
from bywhom.language.parse import Parse
from bywhom.language.vectors import word_vectors
from bywhom.language.wordlists import WORDS_REMEMBERED

Floats = NDArray[np.float32]
Key = tuple[str, ...]  # a name's folded words

_LABELS = ("PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "")
_ROLES = ("nsubj", "dobj", "pobj", "poss", "compound", "appos")
_KINDS = ("person", "organisation", "place")
_SAYING = frozenset({"say", "tell", "add", "ask", "write", "explain", "argue"})
_VECTOR_WEIGHT = 4  # makes a unit vector's numbers about as large as the others


def name_inputs(parse: Parse, spans: Sequence[range]) -> dict[str, Floats]:
    """Blocks of columns, with one row for each name.

    "Holm" is seen beside every other "Holm", and beside "Ida Holm"; and the other way round.
    """
    words = [name_key(parse, span) for span in spans]
    same, longer, shorter = _relations(words)
    lower_case = {word for word in parse.words if word.islower()}
    headlines = [is_headline(parse, paragraph) for paragraph in parse.paragraphs]
    own = {
        "label": [[parse.entity_labels[span[-1]] == label for label in _LABELS] for span in spans],
        "spelling": [_spelling(parse, span, lower_case) for span in spans],
        "setting": [_setting(parse, span, headlines) for span in spans],
    }
    blocks = {}
    for block, rows in own.items():
        values = blocks[block] = np.array(rows, np.float32)
        blocks[f"longer_{block}"], blocks[f"shorter_{block}"] = longer @ values, shorter @ values
        if block != "spelling":
            blocks[f"same_{block}"] = same @ values
    firsts, lasts = [span.start for span in spans], [span[-1] for span in spans]
    context = (parse.context[firsts].astype(np.float32) + parse.context[lasts]) / 4
    return blocks | {
        "context": context,
        "same_context": same @ context,
        "longer_context": longer @ context,
        "first_vector": _VECTOR_WEIGHT * word_vectors()[parse.vector_rows[firsts]],
        "last_vector": _VECTOR_WEIGHT * word_vectors()[parse.vector_rows[lasts]],
    }


def name_key(parse: Parse, span: range) -> Key:
    """Without particles or a suffix, so that "De la Cruz" is seen as a surname."""
    words = [bare(parse.words[token]) for token in span if parse.words[token][0].isalnum()]
    if len(words) > 1 and words[-1] in SUFFIXES:
        words.pop()
    has_given = is_given_name(words[0]) and not any(map(is_particle, words[1:2]))
    kept = (w for at, w in enumerate(words[:-1]) if not is_particle(w) or (at == 0 and has_given))
    return (*kept, words[-1])


class _Average:
    """`average @ values` gives each name the mean over a set of names; zeros if it has none."""

    def __init__(self, members: dict[str, list[int]], wanted: Sequence[str]) -> None:
        self.sets = list(members.values())
        places = {key: at for at, key in enumerate(members)}
        self.places = [places.get(key, len(places)) for key in wanted]

    def __matmul__(self, values: Floats) -> Floats:
        means = np.zeros((len(self.sets) + 1, values.shape[1]), np.float32)
        if self.sets:
            sizes = np.array(list(map(len, self.sets)))
            rows = values[[row for members in self.sets for row in members]]
            means[:-1] = np.add.reduceat(rows, np.cumsum(sizes) - sizes) / sizes[:, None]
        return means[self.places]


def same_names(keys: Sequence[Key]) -> _Average:
    members: dict[str, list[int]] = defaultdict(list)
    for at, key in enumerate(keys):
        members[" ".join(key)].append(at)
    return _Average(members, [" ".join(key) for key in keys])


def _relations(keys: Sequence[Key]) -> tuple[_Average, _Average, _Average]:
    ending: dict[str, list[int]] = defaultdict(list)
    opening: dict[str, list[int]] = defaultdict(list)
    alone: dict[str, list[int]] = defaultdict(list)
    for at, key in enumerate(keys):
        if len(key) == 1:
            alone[key[0]].append(at)
        elif key:
            ending[key[-1]].append(at)
            opening[key[0]].append(at)
    parts = [(key[-1] if key[-1] in alone else key[0]) if len(key) > 1 else "" for key in keys]
    longer = _Average(opening | ending, [key[0] if len(key) == 1 else "" for key in keys])
    return same_names(keys), longer, _Average(alone, parts)


@lru_cache(WORDS_REMEMBERED)
def _word(word: str) -> tuple[float, ...]:
    given, surname = census.given_name_frequency(word), census.surname_frequency(word)
    senses = wordnet.senses(word)
    is_common = wordnet.is_common_noun(word)
    return (
        given and max(1 + math.log10(given) / 7, 0.1) * 2,
        surname and max(1 + math.log10(surname) / 8, 0.1) * 2,
        is_common,
        is_ordinary_word(word),
        not (given or surname or senses),
        *(bool(senses) and noun_kind(word) == kind for kind in _KINDS),
        ends_a_thing(word),
        is_initial(word),
        word.isupper() and len(word) <= 4,
        word.endswith("s") and bool(wordnet.senses(word[:-1])),
    )


def _spelling(parse: Parse, span: range, lower_case: set[str]) -> tuple[float, ...]:
    words = [parse.words[token] for token in span if parse.words[token][0].isalnum()]
    has_suffix = len(words) > 1 and bare(words[-1]) in SUFFIXES
    words = words[:-1] if has_suffix else words
    return (
        1.0,
        len(words) == 1,
        len(words) == 2,
        len(words) > 3,
        has_suffix,
        could_be_person(parse, span),
        any(map(is_particle, words[:-1])),
        any(map(is_initial, words[1:-1])),
        any(map(is_ordinary_word, words)),
        words[0].lower() in lower_case,
        words[-1].lower() in lower_case,
        *_word(words[0]),
        *_word(words[-1]),
    )


def _setting(parse: Parse, span: range, headlines: Sequence[bool]) -> tuple[float, ...]:
    head = parse.root(span)
    before = parse.lower[span.start - 1] if span.start else ""
    after = parse.lower[span.stop : span.stop + 3] + [""] * 3
    dep, governor = parse.deps[head], parse.heads[head]
    beside = [child for child in parse.children[head] if parse.deps[child] == "appos"]
    beside += [governor] if dep == "appos" else []
    kinds = {noun_kind(parse.lemmas[token]) for token in beside if parse.pos[token] == "NOUN"}
    is_subject = dep == "nsubj"
    following = {pronoun_class(word) for word in after[1:3] if is_subject}
    return (
        *(dep == role for role in _ROLES),
        *(kind in kinds for kind in _KINDS),
        is_title(before),
        bool(before)
        and parse.tags[span.start - 1] in ("NN", "NNP")
        and noun_kind(before) == "person",
        before in ("the", "a", "an") and dep != "compound",
        before in ("in", "at", "near"),
        is_subject and parse.lemmas[governor] in _SAYING,
        "who" in after[:2],
        "which" in after[:2],
        after[0] == "," == after[2] and after[1].isdigit(),
        after[0] == ":" and parse.paragraphs[parse.paragraph_of[head]].start == span.start,
        "he" in following or "she" in following,
        "it" in following,
        headlines[parse.paragraph_of[head]],
        parse.words[head].isupper(),
        parse.sentences[parse.sentence_of[head]].start == span.start,
        parse.pos[head] == "PROPN",
    )
