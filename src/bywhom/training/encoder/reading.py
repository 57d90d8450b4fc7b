"""Teaching the encoder to read names, statements and speakers."""

import logging
import random
from collections.abc import Sequence
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from bywhom.language.encoding import POINTERS, Encoding
from bywhom.language.parsing import parse_text
from bywhom.language.windows import Windows
from bywhom.training.encoder.export import export
from bywhom.training.encoder.fitting import fit
from bywhom.training.encoder.network import Network, Probabilities
from bywhom.training.encoder.targets import UNKNOWN, Targets

log = logging.getLogger(__name__)

_PIECES_PER_STEP = 1024
# Labels that few words have weigh more.
_NAME_WEIGHT, _CAPACITY_WEIGHT = 3.0, 2.0
_MARK_WEIGHTS = (6.0, 3.0, 1.0, 1.0)
_POINTER_WEIGHTS = (0.5, 0.5, 0.8, 1.0, 1.0)
_HIDDEN_NAMES = 0.1  # the share of names' pieces that are masked, so that context has to tell
_MASK = 103


class Example(NamedTuple):
    windows: Windows
    targets: Targets
    words: range

    @property
    def size(self) -> int:
        return self.windows.size(self.words)


def teach(
    network: Network, lessons: Sequence[Targets], epochs: int, rate: float, checkpoint: Path
) -> None:
    shuffler = random.Random(0)
    articles = [(Windows(targets.parse), targets) for targets in lessons]
    batches = [batch for epoch in range(epochs) for batch in _batches(articles, epoch, shuffler)]
    log.info("Learning from %d word pieces", sum(e.size for batch in batches for e in batch))
    fit(network, batches, partial(_losses, network), checkpoint, rate)


def save_encoder(network: Network, path: Path) -> None:
    parse = parse_text('"The bridge is late," Mayor Ida Holm said.')
    shown = Windows(parse).inputs(range(len(parse)))
    sample = {name: torch.from_numpy(rows)[None] for name, rows in shown.items()}
    export(Probabilities(network), sample, [field.name for field in fields(Encoding)], path)


def _batches(
    articles: Sequence[tuple[Windows, Targets]], epoch: int, shuffler: random.Random
) -> list[list[Example]]:
    """Windows of like size go together. Every other epoch cuts the articles in other places."""
    examples = []
    for windows, targets in articles:
        start = 0
        while start < len(targets.parse):
            words = windows.starting_at(start)
            if epoch % 2 and not start and words.stop < len(targets.parse):
                words = range(windows.lead_in(words.stop, 120) or words.stop)
            examples.append(Example(windows, targets, words))
            start = words.stop
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda example: example.size + 24 * shuffler.random()):
        if example.size * (len(batches[-1]) + 1) > _PIECES_PER_STEP:
            batches.append([])
        batches[-1].append(example)
    shuffler.shuffle(batches)
    return batches


def _losses(network: Network, batch: list[Example]) -> dict[str, Tensor]:
    def padded(name: str, padding: float) -> Tensor:
        rows = [torch.from_numpy(getattr(e.targets, name)[e.words]) for e in batch]
        return pad_sequence(rows, batch_first=True, padding_value=padding)

    shown = [example.windows.inputs(example.words) for example in batch]
    inputs = {
        name: pad_sequence([torch.from_numpy(own[name]) for own in shown], batch_first=True)
        for name in shown[0]
    }
    true_names, true_marks = padded("names", UNKNOWN), padded("marks", float("nan"))
    lines, words = torch.where((true_names > 0) & (torch.rand(true_names.shape) < _HIDDEN_NAMES))
    inputs["pieces"][lines, inputs["firsts"][lines, words + 1]] = _MASK
    names, marks, capacities, pointers = network(**inputs)

    right = torch.zeros(pointers.shape, dtype=torch.bool)
    for row, (_, targets, own) in enumerate(batch):
        right[row, :, : len(own), : len(own) + 1] = torch.from_numpy(targets.pointers(own))
    known = right.any(-1)
    asked = pointers[known]
    missed = asked.logsumexp(-1) - asked.masked_fill(~right[known], -1e4).logsumexp(-1)
    which = torch.where(known)[1]
    mark_weights = torch.tensor(_MARK_WEIGHTS) * ~true_marks.isnan()
    losses = {
        "names": _NAME_WEIGHT * _class_loss(names, true_names),
        "marks": functional.binary_cross_entropy_with_logits(
            marks, true_marks.nan_to_num(), mark_weights, reduction="sum"
        ),
        "capacities": _CAPACITY_WEIGHT * _class_loss(capacities, padded("capacities", UNKNOWN)),
        **{
            f"{name} pointer": _POINTER_WEIGHTS[at] * missed[which == at].sum()
            for at, name in enumerate(POINTERS)
        },
    }
    return {name: loss / _PIECES_PER_STEP for name, loss in losses.items()}


def _class_loss(logits: Tensor, classes: Tensor) -> Tensor:
    return functional.cross_entropy(logits.flatten(0, 1), classes.flatten(), reduction="sum")
