"""Making a trained network quicker, while it goes on giving the same answers.

The heads and inner units that its answers depend on least are cut out, and the weights of the rest
are moved to make up for them, as in Optimal Brain Surgeon.
"""

import logging
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

import torch
from torch import Tensor, nn

from bywhom.training.encoder.batches import Batch
from bywhom.training.encoder.blocks import Attention, Block

log = logging.getLogger(__name__)

Network = TypeVar("Network", bound=nn.Module)
# A network's answers to a batch, scaled so that the square of a change says how much it matters.
Answers = Callable[[Network, Batch], Batch]

_INNER_STEPS = (32, 32, 32, 32)  # units, which together make a cut
_ROUND = 16  # cuts between two measurements
_SAMPLE = 32  # batches for a measurement
_DAMPING = 0.01


def prune(network: Network, batches: Sequence[Batch], answers: Answers[Network], cuts: int) -> None:
    """A cut is a head, or as many inner units as take the same time. Six whole layers have 144."""
    random = Random(0)
    torch.manual_seed(0)
    for done in range(0, cuts, _ROUND):
        surgeons = _measure(network, random.choices(batches, k=_SAMPLE), answers)
        for _ in range(min(_ROUND, cuts - done)):
            min(surgeons, key=lambda surgeon: surgeon.harm).cut()
        log.info("Widths: %s", [surgeon.block.outer.in_features for surgeon in surgeons])


class _Surgeon:
    """Knows the least harmful cut in one block."""

    def __init__(self, block: Block) -> None:
        self.block, self.harm = block, torch.inf
        self._seen = torch.zeros(())  # the second moments of the units, and of a 1 for the bias
        self._felt = torch.zeros(())  # those of the gradients of the block's output

    def watch(self, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        units = nn.functional.pad(inputs[0].detach().flatten(0, 1), (0, 1), value=1)

        def add(gradients: Tensor) -> None:
            # Most pieces hardly bear on any answer, so each counts by the size of its gradient.
            gradients = gradients.flatten(0, 1)
            weights = gradients.norm(dim=1, keepdim=True).sqrt() + 1e-9
            seen, felt = units * weights, gradients / weights
            self._seen, self._felt = self._seen + seen.T @ seen, self._felt + felt.T @ felt

        output.register_hook(add)

    @torch.no_grad()
    def prepare(self) -> None:
        seen, outer = self._seen.double(), self.block.outer
        seen.diagonal().add_(_DAMPING * seen.diagonal().mean())
        self._inverse = torch.linalg.inv(seen).float()
        self._weights = torch.cat([outer.weight, outer.bias[:, None]], 1)
        self._plan()

    @torch.no_grad()
    def cut(self) -> None:
        kept, self._inverse, self._weights = self._next
        for inner in self.block.inner:
            _set(inner, inner.weight[kept], inner.bias[kept])
        _set(self.block.outer, self._weights[:, :-1], self._weights[:, -1])
        self._plan()

    def _plan(self) -> None:
        """Inner units go a few at a time, since of many that are alike not all can be spared."""
        inverse, weights, unit = self._inverse, self._weights, self.block.unit
        steps = (1,) if isinstance(self.block, Attention) else _INNER_STEPS
        kept = torch.arange(len(inverse) - 1, device=inverse.device)
        self.harm = 0.0 if len(kept) > unit * sum(steps) else torch.inf
        for step in steps:
            units = torch.arange(len(kept), device=kept.device).reshape(-1, unit)
            own = weights[:, units].transpose(0, 1)
            spread = own @ inverse[units[:, :, None], units[:, None]].inverse()
            felt = (self._felt @ weights)[:, units].transpose(0, 1)
            order = (spread * felt).sum((1, 2)).argsort()
            gone, left = units[order[:step]].flatten(), units[order[step:].sort().values].flatten()
            lost, stiffness = weights[:, gone], inverse[gone][:, gone].inverse()
            self.harm += float((lost @ stiffness * (self._felt @ lost)).sum())
            moves = stiffness @ inverse[gone]
            rest = nn.functional.pad(left, (0, 1), value=len(kept))
            inverse = (inverse - inverse[:, gone] @ moves)[rest][:, rest]
            weights, kept = (weights - lost @ moves)[:, rest], kept[left]
        self._next = kept, inverse, weights


def _measure(
    network: Network, batches: Sequence[Batch], answers: Answers[Network]
) -> list[_Surgeon]:
    """The gradients of the answers, in random directions, show what they depend on."""
    surgeons = [_Surgeon(part) for part in network.modules() if isinstance(part, Block)]
    hooks = [surgeon.block.outer.register_forward_hook(surgeon.watch) for surgeon in surgeons]
    for batch in batches:
        found = answers(network, batch).values()
        jolt = torch.stack([(rows * torch.randn_like(rows)).sum() for rows in found]).sum()
        torch.autograd.grad(jolt, surgeons[0].block.outer.bias)
    for hook, surgeon in zip(hooks, surgeons, strict=True):
        hook.remove()
        surgeon.prepare()
    return surgeons


def _set(layer: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    layer.weight, layer.bias = nn.Parameter(weight.contiguous()), nn.Parameter(bias.contiguous())
    layer.out_features, layer.in_features = weight.shape
