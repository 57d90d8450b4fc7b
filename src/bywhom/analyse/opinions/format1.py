"""An opinions model of format 1: two small networks, which judge every pair in a passage."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from bywhom.analyse.opinions.candidates import Candidate, find_candidates
from bywhom.analyse.opinions.encoder import read
from bywhom.analyse.opinions.format1_features import TEMPLATES, Describer, Features
from bywhom.analyse.opinions.passages import Passage
from bywhom.language.spacy_model import PIPELINE
from bywhom.language.vectors import word_vectors
from bywhom.model_files import loading, read_manifest


class Network:
    """One hidden layer, over facts ("template=value") and sums of word vectors."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as saved:
            facts, pools = saved["facts"].tobytes().decode().split("\n"), saved["pools"].tolist()
            self._rows = {fact: row for row, fact in enumerate(facts)}
            self._from_facts = saved["from_facts"] * saved["step"]
            self._from_pools = dict(
                zip(pools, np.split(saved["from_pools"], len(pools)), strict=True)
            )
            self._vectors = (word_vectors() - word_vectors().mean(axis=0)) @ saved["projection"]
            self._output, self._bias = saved["output"], saved["bias"]

    def chances(self, features: Features) -> NDArray[np.float32]:
        facts = {f"{name}={value}" for name, values in features.facts.items() for value in values}
        known = sorted(self._rows[fact] for fact in facts if fact in self._rows)
        hidden = self._from_facts[known].sum(0)
        for name, rows in features.pools.items():
            if rows and name in self._from_pools:
                hidden += self._vectors[rows].sum(0) @ self._from_pools[name] / len(rows) ** 0.5
        return softmax(np.maximum(hidden, 0) @ self._output + self._bias)


@dataclass(frozen=True)
class NetworksModel:
    pairs: Network  # none; the first for, or against, the second; the second for, or against
    tone: Network  # how a sentence speaks of one thing: neutrally, for, or against

    @classmethod
    def load(cls, folder: Path) -> "NetworksModel":
        read_manifest(folder, "opinions", PIPELINE, TEMPLATES)
        with loading(folder):
            return cls(Network(folder / "pairs.npz"), Network(folder / "tone.npz"))

    def judge(self, passages: Iterable[Passage]) -> Iterator[tuple[Candidate, float]]:
        """Every pair, unscreened, since the networks may have learned what the encoder misses.

        Alone they are too sure of themselves, so the encoder has half the say.
        """
        for passage in passages:
            candidates = list(find_candidates(passage, read(passage), least=0))
            describer = Describer(passage, candidates)
            ends = [(c.pair.holder.head, c.pair.target.head) for c in candidates]
            guesses = {pair: self._guess(describer, *pair) for pair in set(ends)}
            for candidate, pair in zip(candidates, ends, strict=True):
                guess = guesses[pair][int(candidate.polarity == "negative")]
                yield candidate, (guess + candidate.stated) / 2

    def _guess(self, describer: Describer, holder: int, target: int) -> NDArray[np.float32]:
        """The chances that the one is for, and against, the other."""
        if holder not in describer.words:  # a speaker who is named in another sentence
            return self.tone.chances(describer.tone(target))[1:]
        both_ways = self.pairs.chances(describer.pair(*sorted((holder, target))))
        return both_ways[1:3] if holder < target else both_ways[3:]
