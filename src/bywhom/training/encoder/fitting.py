"""The training loop, which saves its place and takes it up again."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

log = logging.getLogger(__name__)

Batch = TypeVar("Batch")

_SAVE_EVERY = 100  # steps
_WARMING = 0.04  # of the steps
_HEAD_RATE = 8  # times the encoder's, for the weights that start from nothing


def fit(
    network: nn.Module,
    batches: Sequence[Batch],
    losses: Callable[[Batch], Mapping[str, Tensor]],
    checkpoint: Path,
    rate: float,
) -> None:
    """`batches` are those of every epoch, in order. `network.encoder` is the pretrained part."""
    trained = [(name, p) for name, p in network.named_parameters() if p.requires_grad]
    groups = [
        {"params": [p for name, p in trained if name.startswith("encoder.") == is_pretrained]}
        for is_pretrained in (True, False)
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    start = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        start = saved["step"]
    recent: Counter[str] = Counter()
    for step in range(start + 1, len(batches) + 1):
        done = step / (len(batches) + 1)
        for group, factor in zip(optimiser.param_groups, (1, _HEAD_RATE), strict=True):
            group["lr"] = rate * factor * min(done / _WARMING, 1, 1.5 * (1 - done))
        parts = losses(batches[step - 1])
        torch.stack(list(parts.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        recent.update({name: part.item() / _SAVE_EVERY for name, part in parts.items()})
        if step % _SAVE_EVERY == 0 or step == len(batches):
            figures = ", ".join(f"{name} {loss:.3f}" for name, loss in recent.items())
            log.info("Step %d of %d: %s", step, len(batches), figures)
            recent.clear()
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state | {"step": step}, partial := checkpoint.with_suffix(".partial"))
            partial.replace(checkpoint)
