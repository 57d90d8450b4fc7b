"""Whether a name is that of a person, an organisation, a place or something else.

spaCy decides this one sentence at a time, and so calls a surname a company here and a town there.
A small network decides it again from all that the article shows of the name.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import softmax

from bywhom.analyse.mentions.name_features import Floats, Key, name_inputs, name_key, same_names
from bywhom.analyse.mentions.name_shapes import could_be_person, ends_a_thing, is_initial
from bywhom.analyse.mentions.words import countries, is_given_name, is_ordinary_word, noun_kind
from bywhom.language.names import is_title
from bywhom.language.parse import Parse
from bywhom.language.wordlists import DATA
from bywhom.records import EntityKind

KINDS: tuple[EntityKind, ...] = ("person", "organisation", "place", "other")
WEIGHTS = DATA / "names" / "kinds.npz"

# The network learns mostly from names that many articles share, and so underrates rare full names.
_FULL_NAME_ODDS = 5.0
_CITED_NAME = 0.6  # the least for "Lind, M.", a form that the network has hardly seen
_OWN_SAY = 0.3  # of a single word's sentence, against the word's other uses in the article


@dataclass(frozen=True)
class KindNetwork:
    """One hidden layer. Its weights are kept by block of inputs, so that blocks go by name."""

    blocks: dict[str, Floats]
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def probabilities(self, inputs: dict[str, Floats]) -> Floats:
        hidden = sum(
            (inputs[name] @ weights for name, weights in self.blocks.items()), self.hidden_bias
        )
        return softmax(np.maximum(hidden, 0) @ self.output + self.output_bias, axis=1)

    def save(self, path: Path) -> None:
        arrays = self.blocks | {k: v for k, v in vars(self).items() if k != "blocks"}
        path.parent.mkdir(parents=True, exist_ok=True)
        halved: dict[str, Any] = {k: v.astype(np.float16) for k, v in arrays.items()}
        np.savez_compressed(path, **halved)

    @classmethod
    def load(cls, path: Path) -> "KindNetwork":
        with np.load(path) as saved:
            arrays = {name: saved[name].astype(np.float32) for name in saved}
        layers = [arrays.pop(name) for name in ("hidden_bias", "output", "output_bias")]
        return cls(arrays, *layers)


@cache
def _shipped() -> KindNetwork:
    return KindNetwork.load(WEIGHTS)


def name_kinds(parse: Parse, spans: Sequence[range]) -> list[tuple[EntityKind, float]]:
    """Each name's kind, and the probability that it is a person's."""
    if not spans:
        return []
    keys = [name_key(parse, span) for span in spans]
    chances = _shipped().probabilities(name_inputs(parse, spans))
    # One word can be two things in an article, as Jordan or Ford can. A full name hardly can.
    own = np.array([[_OWN_SAY * (len(key) == 1)] for key in keys])
    chances = own * chances + (1 - own) * (same_names(keys) @ chances)
    chances[:, 0] = _adjusted(parse, spans, keys, chances[:, 0].tolist())
    return [
        (KINDS[0 if row[0] >= 0.5 else 1 + int(row[1:].argmax())], float(row[0])) for row in chances
    ]


def _adjusted(
    parse: Parse, spans: Sequence[range], keys: Sequence[Key], chances: Sequence[float]
) -> list[float]:
    """A full name needs less to pass for a person. A word that nothing backs needs more."""
    backed = {word for key in keys if len(key) > 1 for word in (key[0], key[-1])}
    free = set()
    for span, key in zip(spans, keys, strict=True):
        if span.start and is_title(parse.words[span.start - 1]):
            backed.update(key)
        if not _modifies_noun(parse, span):
            free.add(key)

    def adjusted(span: range, key: Key, chance: float) -> float:
        words = parse.words[span.start : span.stop]
        if not could_be_person(parse, span):
            return 0.0
        if words[1:2] == [","] and is_initial(words[-1]):
            return max(chance, _CITED_NAME)
        if _reads_as_full_name(parse, span):
            return chance * _FULL_NAME_ODDS / (1 + chance * (_FULL_NAME_ODDS - 1))
        if words[1:-1] == ["-"]:  # "the Lind-Holm bill", "Cover-Up"
            return chance * (key in free and not all(map(is_ordinary_word, words[::2])))
        if len(words) > 1 or key[0] in backed:
            return chance
        is_country = key[0] in countries() or f"*{key[0]}" in countries()
        return 0.0 if is_country or is_ordinary_word(words[0]) else chance**2

    return list(map(adjusted, spans, keys, chances))


def _reads_as_full_name(parse: Parse, span: range) -> bool:
    """Several words, none of them ordinary, that spaCy, a job or a given name vouches for."""
    words = parse.wording(span).split()
    if len(words) < 2 or ends_a_thing(words[-1]) or any(map(is_ordinary_word, words)):
        return False
    has_job = span.start > 0 and noun_kind(parse.words[span.start - 1]) == "person"
    return has_job or is_given_name(words[0]) or parse.entity_labels[span[-1]] == "PERSON"


def _modifies_noun(parse: Parse, span: range) -> bool:
    return parse.deps[parse.root(span)] in ("compound", "nmod", "amod")
