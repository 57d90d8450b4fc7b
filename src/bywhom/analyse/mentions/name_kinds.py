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

from bywhom.analyse.mentions.name_features import Floats, name_inputs, name_key, same_names
from bywhom.analyse.mentions.personhood import corrected_personhood
from bywhom.language.parse import Parse
from bywhom.language.wordlists import DATA
from bywhom.records import EntityKind

KINDS: tuple[EntityKind, ...] = ("person", "organisation", "place", "other")
WEIGHTS = DATA / "names" / "kinds.npz"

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
    chances[:, 0] = corrected_personhood(parse, spans, keys, chances[:, 0].tolist())
    return [
        (KINDS[0 if row[0] >= 0.5 else 1 + int(row[1:].argmax())], float(row[0])) for row in chances
    ]
