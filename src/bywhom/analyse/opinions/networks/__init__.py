"""Opinions models whose learner is "network". The other modules here only compute their features.

Stored weights depend on those features, so none may change its meaning.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bywhom.analyse.opinions.candidates import Candidate, find_candidates
from bywhom.analyse.opinions.encoder import read
from bywhom.analyse.opinions.networks.blind import hide_names
from bywhom.analyse.opinions.networks.features import TEMPLATES, Slots, pair_features, tone_features
from bywhom.analyse.opinions.networks.network import Classifier
from bywhom.analyse.opinions.passages import Passage
from bywhom.analyse.token_records import Resolution
from bywhom.language.parse import Parse
from bywhom.language.spacy_model import PIPELINE
from bywhom.model_files import loading, read_manifest

_SIDES = {"positive": 0, "negative": 1}


@dataclass(frozen=True)
class Networks:
    pairs: Classifier  # none; the first for, or against, the second; the second for, or against
    tone: Classifier  # how a sentence speaks of one thing: neutrally, for, or against

    @classmethod
    def load(cls, folder: Path) -> "Networks":
        read_manifest(folder, "opinions", PIPELINE, TEMPLATES)
        with loading(folder):
            return cls(Classifier.load(folder / "pairs.npz"), Classifier.load(folder / "tone.npz"))

    def judge(
        self, passages: Iterable[Passage], parse: Parse, resolution: Resolution
    ) -> Iterator[tuple[Candidate, float]]:
        """Every pair, unscreened, since the networks may have learned what the encoder misses.

        Alone they are too sure of themselves, so the encoder has half the say.
        """
        slots = Slots(hide_names(parse, (p.tokens for p in resolution.phrases if p.form == "name")))
        for passage in passages:
            candidates = list(find_candidates(passage, read(passage), least=0))
            ends = [(c.pair.holder.head, c.pair.target.head) for c in candidates]
            guesses = self._guesses(slots, passage, ends)
            for candidate, pair in zip(candidates, ends, strict=True):
                yield candidate, (guesses[pair][_SIDES[candidate.polarity]] + candidate.stated) / 2

    def _guesses(
        self, slots: Slots, passage: Passage, ends: list[tuple[int, int]]
    ) -> dict[tuple[int, int], list[float]]:
        """For each holder and target, the chances that the one is for, and against, the other."""
        spoken = sorted({(h, t) for h, t in ends if h not in passage.tokens})
        tones = self.tone.probabilities([tone_features(slots, target) for _, target in spoken])
        guesses = {pair: guess[1:] for pair, guess in zip(spoken, tones, strict=True)}
        inside = sorted({(min(h, t), max(h, t)) for h, t in ends if h in passage.tokens})
        both_ways = self.pairs.probabilities([pair_features(slots, *pair) for pair in inside])
        for (first, second), guess in zip(inside, both_ways, strict=True):
            guesses[first, second], guesses[second, first] = guess[1:3], guess[3:]
        return guesses
