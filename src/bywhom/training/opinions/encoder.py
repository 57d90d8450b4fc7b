"""Training the stance encoder. This needs PyTorch; `bywhom train opinions` does not."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from bywhom.analyse.opinions.passages import Inputs
from bywhom.training.encoder.export import export
from bywhom.training.encoder.fitting import fit
from bywhom.training.encoder.network import pretrained
from bywhom.training.opinions.examples import CLASSES, NONE, Answer
from bywhom.training.opinions.network import StanceNetwork

_BATCH = 24  # passages
_RATE = 1.2e-4
_MASK, _MASKED_SHARE = 103, 0.04  # hiding a few pieces does the work of dropout, for nothing
_DOUBTFUL = 0.6  # the chance that is taught for a doubtful label


class Lesson(NamedTuple):
    inputs: Inputs
    answers: list[Answer]
    is_implied: bool  # its labels count deeds as opinions too, and teach outputs of their own
    share: float  # how often it is read in an epoch, on average


def train_encoder(epochs: Sequence[Sequence[Lesson]], checkpoint: Path) -> StanceNetwork:
    torch.manual_seed(0)
    network = StanceNetwork(pretrained()).train()
    batches = [
        batch for seed, lessons in enumerate(epochs) for batch in _batches(lessons, Random(seed))
    ]
    fit(network, batches, lambda batch: {"stances": _loss(network, batch)}, checkpoint, _RATE)
    return network


def save_encoder(network: StanceNetwork, sample: Inputs, path: Path) -> None:
    batch = {name: torch.from_numpy(array)[None] for name, array in sample.items()}
    export(network, batch, ["odds", "summaries"], path)


def _batches(lessons: Sequence[Lesson], random: Random) -> list[list[Lesson]]:
    """Each of passages of about one length, so that little is padding."""
    drawn = [lesson for lesson in lessons for _ in range(int(lesson.share + random.random()))]
    drawn.sort(key=lambda lesson: len(lesson.inputs["pieces"]) + random.random())
    batches = [drawn[start : start + _BATCH] for start in range(0, len(drawn), _BATCH)]
    random.shuffle(batches)
    return batches


def _loss(network: StanceNetwork, batch: Sequence[Lesson]) -> Tensor:
    """An answer's odds are the sum of its pairs', so the network finds which mentions show it."""
    columns: dict[str, list[Tensor]] = {name: [] for name in batch[0].inputs}
    pairs: list[int] = []
    wanted: list[list[float]] = []
    rows, groups, weights = [], [], []
    for row, lesson in enumerate(batch):
        asked = sorted({pair for answer in lesson.answers for pair in answer.pairs})
        for name, array in lesson.inputs.items():
            columns[name].append(
                torch.from_numpy(array[asked] if name in ("places", "relations") else array)
            )
        for answer in lesson.answers:
            rows += [row] * len(answer.pairs)
            pairs += map(asked.index, answer.pairs)
            groups += [len(wanted)] * len(answer.pairs)
            wanted.append(_chances(answer))
            weights.append(0.15 if answer.is_misleading else 1.0 if answer.sure else 0.6)
    inputs = {name: pad_sequence(column, batch_first=True) for name, column in columns.items()}
    pieces = inputs["pieces"]
    inputs["pieces"] = pieces.masked_fill(
        (torch.rand(pieces.shape) < _MASKED_SHARE) & (pieces > _MASK), _MASK
    )
    is_implied = torch.tensor([lesson.is_implied for lesson in batch])[:, None, None]
    stated, implied = network(**inputs)[0].chunk(2, -1)
    odds = torch.where(is_implied, implied, stated)[rows, pairs].clamp(-20, 20).exp()
    summed = torch.zeros(len(wanted), 2).index_add(0, torch.tensor(groups), odds).log()
    logits = torch.nn.functional.pad(summed, (1, 0))
    losses = torch.nn.functional.cross_entropy(logits, torch.tensor(wanted), reduction="none")
    return losses @ torch.tensor(weights) / len(batch)


def _chances(answer: Answer) -> list[float]:
    chance = 1.0 if answer.sure or answer.polarity == NONE else _DOUBTFUL
    return [chance * (name == answer.polarity) + (1 - chance) * (name == NONE) for name in CLASSES]
