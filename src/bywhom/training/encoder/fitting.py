"""The training loop, which saves its place and takes it up again."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn

from bywhom.training.encoder.batches import DEVICE, Batch

log = logging.getLogger(__name__)

_SAVE_EVERY = 120  # seconds
_LOG_EVERY = 200  # steps
_WARMING = 0.06  # of the steps
_HEAD_RATE = 6  # times the encoder's, for the weights that were not pretrained


def fit(
    network: nn.Module,
    epochs: Sequence[Sequence[Batch]],
    losses: Callable[[Batch], Mapping[str, Tensor]],
    rate: float,
    checkpoint: Path,
) -> None:
    """Leaves the network trained, and ready to predict."""
    random = Random(0)
    batches = [batch for epoch in epochs for batch in random.sample(epoch, len(epoch))]
    named = list(network.to(DEVICE).train().named_parameters())
    groups = [
        {"params": [weights for name, weights in named if (".pretrained." in name) == is_old]}
        for is_old in (True, False)
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    start, saved_at = 0, time.monotonic()
    if checkpoint.exists():
        saved = torch.load(checkpoint, DEVICE, weights_only=True)
        network.load_state_dict(saved["network"])
        if (start := saved["step"]) < len(batches):
            optimiser.load_state_dict(saved["optimiser"])
    recent = []
    for step in range(start + 1, len(batches) + 1):
        done = step / (len(batches) + 1)
        for group, highest in zip(optimiser.param_groups, (rate, _HEAD_RATE * rate), strict=True):
            group["lr"] = highest * min(done / _WARMING, 1, 1.25 * (1 - done))
        parts = losses(batches[step - 1])
        (stacked := torch.stack(list(parts.values()))).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0, error_if_nonfinite=True)
        optimiser.step()
        optimiser.zero_grad()
        recent.append(stacked.detach())
        if step % _LOG_EVERY == 0:
            means = zip(parts, torch.stack(recent).mean(0).tolist(), strict=True)
            figures = ", ".join(f"{name} {loss:.4f}" for name, loss in means)
            log.info("Step %d of %d: %s", step, len(batches), figures)
            recent.clear()
        if (is_last := step == len(batches)) or time.monotonic() - saved_at > _SAVE_EVERY:
            state = {"network": network.state_dict(), "step": step}
            state["optimiser"] = {} if is_last else optimiser.state_dict()
            torch.save(state, partial := checkpoint.with_suffix(".partial"))
            partial.replace(checkpoint)
            saved_at = time.monotonic()
    network.eval()
