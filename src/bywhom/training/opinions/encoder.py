"""Training the stance encoder. This needs PyTorch; `bywhom train opinions` does not."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch.nn import functional

from bywhom.analyse.opinions.passages import Passage
from bywhom.language.pieces import Inputs
from bywhom.training.encoder.batches import Batch, batched, masked
from bywhom.training.encoder.fitting import fit
from bywhom.training.encoder.pruning import prune
from bywhom.training.opinions.examples import CLASSES, NONE, Answer
from bywhom.training.opinions.network import StanceNetwork, root_chances

_DOUBTFUL = 0.5  # the chance that is taught for a doubtful label
_HIDDEN_PIECES = 0.04
_CUTS = 32  # more cost over half a point: see docs/accuracy.md

Lesson = tuple[Inputs, float]  # an example, and how often an epoch reads it, on average


def example(passage: Passage, answers: Sequence[Answer], is_implied: bool) -> Inputs:
    """`is_implied` if the labels count deeds as opinions too. They teach outputs of their own."""
    inputs, pairs = passage.inputs(), [pair for answer in answers for pair in answer.pairs]
    return inputs | {
        "places": inputs["places"][pairs],
        "relations": inputs["relations"][pairs],
        "answers": np.repeat(np.arange(1, len(answers) + 1), [len(a.pairs) for a in answers]),
        "wanted": np.array(list(map(_wanted, answers)), np.float32),
        "is implied": np.array([is_implied]),
    }


def train_encoder(lessons: Sequence[Lesson], epochs: int, checkpoint: Path) -> StanceNetwork:
    network = StanceNetwork()
    batches = [list(batched(_drawn(lessons, Random(seed)), seed)) for seed in range(epochs)]
    fit(network, batches, lambda batch: _losses(network, batch), 1e-4, checkpoint)
    prune(network, batches[0], root_chances, _CUTS)
    return network


def _drawn(lessons: Sequence[Lesson], random: Random) -> Iterator[Inputs]:
    return (inputs for inputs, share in lessons for _ in range(int(share + random.random())))


def _wanted(answer: Answer) -> list[float]:
    weight = 0.15 if answer.is_misleading else 1.0 if answer.sure else 0.6
    chance = 1.0 if answer.sure or answer.polarity == NONE else _DOUBTFUL
    return [
        weight * (chance * (name == answer.polarity) + (1 - chance) * (name == NONE))
        for name in CLASSES
    ]


def _losses(network: StanceNetwork, batch: Batch) -> Batch:
    """An answer's odds are the sum of its pairs', so the network finds which mentions show it."""
    odds = network(masked(batch, _HIDDEN_PIECES))["odds"]
    stated, implied = odds.clamp(-20, 20).exp().chunk(2, -1)
    own = torch.where(batch["is implied"][..., None], implied, stated)
    summed = own.new_full((len(own), 1 + batch["wanted"].shape[1], 2), 1e-9)
    summed = summed.scatter_add(1, batch["answers"][..., None].expand_as(own), own)[:, 1:]
    logs = functional.pad(summed.log(), (1, 0)).log_softmax(-1)
    return {"stances": -(logs * batch["wanted"]).sum() / 24}  # about the passages in a batch
