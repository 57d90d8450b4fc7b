"""Boosted trees over named features, each of them a number or a word."""

import gzip
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bywhom.learn.boosting import lightgbm

Features = dict[str, float | str]
Codes = Mapping[str, Mapping[str, int]]  # for each feature that is a word, the words' numbers


@dataclass(frozen=True)
class Scorer:
    names: Sequence[str]
    codes: Codes
    trees: lightgbm.Booster

    def score(self, rows: Sequence[Features]) -> list[float]:
        if not rows:
            return []
        scores = self.trees.predict(encode(rows, self.names, self.codes), num_threads=1)
        return np.asarray(scores).tolist()

    def save(self, path: Path) -> None:
        saved = {"codes": self.codes, "trees": self.trees.model_to_string()}
        path.write_bytes(gzip.compress(json.dumps(saved).encode(), mtime=0))

    @classmethod
    def load(cls, path: Path, names: Sequence[str]) -> "Scorer":
        try:
            saved = json.loads(gzip.decompress(path.read_bytes()))
            return cls(names, saved["codes"], lightgbm.Booster(model_str=saved["trees"]))
        except (lightgbm.basic.LightGBMError, zlib.error) as error:
            raise ValueError(f"{path.name}: {error}") from error


def encode(rows: Sequence[Features], names: Sequence[str], codes: Codes) -> NDArray[np.float32]:
    """A row of numbers for each row of features. Words without a code are 0."""
    table = np.empty((len(rows), len(names)), np.float32)
    for column, name in enumerate(names):
        values = [row[name] for row in rows]
        known = codes.get(name)
        table[:, column] = values if known is None else [known.get(str(v), 0) for v in values]
    return table
