"""Examples as padded tensors. An example has a network's inputs and what it should answer."""

from collections.abc import Iterable, Iterator
from random import Random

import numpy as np
import torch
from torch import Tensor

from bywhom.language.pieces import Inputs

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")

_PIECES = 1024  # in a batch
_MASK = 103  # BERT's

Batch = dict[str, Tensor]


def batched(examples: Iterable[Inputs], seed: int = 0) -> Iterator[Batch]:
    """Those of like length go together, so that little is padding."""
    random = Random(seed)
    group: list[Inputs] = []
    for example in sorted(examples, key=lambda e: len(e["pieces"]) * random.uniform(1, 1.1)):
        if group and len(example["pieces"]) * (len(group) + 1) > _PIECES:
            yield _padded(group)
            group = []
        group.append(example)
    yield _padded(group)


def _padded(examples: list[Inputs]) -> Batch:
    batch = {}
    for name, first in examples[0].items():
        longest = max(len(example[name]) for example in examples)
        rows = np.zeros((len(examples), longest, *first.shape[1:]), first.dtype)
        for row, example in zip(rows, examples, strict=True):
            row[: len(example[name])] = example[name]
        batch[name] = torch.from_numpy(rows).to(DEVICE)
    return batch


def masked(batch: Batch, share: float) -> Batch:
    """Hiding a few pieces does the work of dropout, for nothing."""
    pieces = batch["pieces"]
    is_hidden = (torch.rand(pieces.shape, device=pieces.device) < share) & (pieces > _MASK)
    return batch | {"pieces": pieces.masked_fill(is_hidden, _MASK)}
