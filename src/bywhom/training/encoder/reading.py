"""Teaching the encoder to read names, statements and speakers."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from bywhom.language.encoding import MARKS, POINTERS
from bywhom.language.parsing import parse_text
from bywhom.language.pieces import Inputs
from bywhom.language.windows import Windows
from bywhom.training.encoder.batches import Batch, batched, masked
from bywhom.training.encoder.export import export
from bywhom.training.encoder.fitting import fit
from bywhom.training.encoder.network import Reader, probabilities, root_chances
from bywhom.training.encoder.pruning import prune
from bywhom.training.encoder.targets import Targets

# Labels that few words have weigh more.
_CLASS_WEIGHTS = {"names": 3.0, "capacities": 2.0}
_MARK_WEIGHTS = (6.0, 3.0, 1.0, 1.0)
_POINTER_WEIGHTS = (0.5, 0.5, 0.8, 1.0, 1.0)
_HIDDEN_PIECES = 0.02
_CUTS = 32  # more cost over half a point: see docs/accuracy.md


def train_reader(lessons: Sequence[Targets], epochs: int, checkpoint: Path) -> Reader:
    def losses(batch: Batch) -> Batch:
        return _losses(network(masked(batch, _HIDDEN_PIECES)), batch)

    network = Reader()
    batches = [list(batched(_examples(lessons, 120 * (n % 2)), n)) for n in range(epochs)]
    fit(network, batches, losses, 2e-4, checkpoint)
    prune(network, batches[0], root_chances, _CUTS)
    return network


def save_reader(network: Reader, path: Path) -> None:
    parse = parse_text('"The bridge is late," Mayor Ida Holm said.')
    export(network, Windows(parse).inputs(range(len(parse))), path, probabilities)


def _examples(lessons: Sequence[Targets], shift: int) -> Iterator[Inputs]:
    """A text's first window is `shift` pieces short, to cut the rest in other places."""
    for targets in lessons:
        windows, start = Windows(targets.parse), 0
        while start < len(targets.parse):
            words = windows.starting_at(start)
            if shift and not start and words.stop < len(targets.parse):
                words = range(windows.lead_in(words.stop, shift) or words.stop)
            yield windows.inputs(words) | targets.of(words)
            start = words.stop


def _losses(logits: Batch, answers: Batch) -> Batch:
    """The answers are those of `Targets.of`."""
    losses = {
        name: -weight * (logits[name].log_softmax(-1) * answers[name]).sum()
        for name, weight in _CLASS_WEIGHTS.items()
    }
    either = functional.logsigmoid(torch.stack([-logits["marks"], logits["marks"]], -1))
    marks = -(either * answers["marks"]).sum((0, 1, 3))
    losses |= {name: _MARK_WEIGHTS[at] * marks[at] for at, name in enumerate(MARKS)}
    missed = _pointer_losses(logits["pointers"], answers)
    losses |= {f"to {name}": _POINTER_WEIGHTS[at] * missed[at] for at, name in enumerate(POINTERS)}
    return {name: loss / answers["pieces"].numel() for name, loss in losses.items()}


def _pointer_losses(logits: Tensor, answers: Batch) -> Tensor:
    """Any of a word's right targets will do."""
    targets, is_right = (answers[name].transpose(1, 2) for name in ("targets", "is right"))
    logs = logits.log_softmax(-1).gather(-1, targets.long())
    return -(logs.masked_fill(~is_right, -1e4).logsumexp(-1) * is_right[..., 0]).sum((0, 2))
