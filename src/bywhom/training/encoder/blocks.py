"""The two halves of a BERT layer, written out so that each can be pruned to a width of its own."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

HEAD = 32  # the width of an attention head


class Block(nn.Module):
    """`inner` projections make units of the states, and `outer` adds those back to them."""

    unit = 1  # columns

    def __init__(self, inner: list[nn.Linear], outer: nn.Linear, norm: nn.LayerNorm) -> None:
        super().__init__()
        self.inner, self.outer, self.norm = nn.ModuleList(inner), outer, norm

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        units = self.mix([project(states) for project in self.inner], mask)
        return self.norm(states + self.outer(units))

    def mix(self, projected: list[Tensor], mask: Tensor) -> Tensor:
        raise NotImplementedError


class FeedForward(Block):
    def mix(self, projected: list[Tensor], mask: Tensor) -> Tensor:
        return functional.gelu(*projected)


class Attention(Block):
    unit = HEAD

    def mix(self, projected: list[Tensor], mask: Tensor) -> Tensor:
        if torch.jit.is_tracing():  # as shipped, it has no padding
            return _FusedAttention.apply(self.outer.in_features // HEAD, *projected)
        return _attend(projected, mask[:, None, None])


class _FusedAttention(torch.autograd.Function):
    """Exported as ONNX Runtime's one operator, which is quicker than its parts."""

    @staticmethod
    def forward(context: Any, heads: int, *projected: Tensor) -> Tensor:
        return _attend(list(projected), None)

    @staticmethod
    def symbolic(graph: Any, heads: int, *projected: Any) -> Any:
        mixed = graph.op("com.microsoft::MultiHeadAttention", *projected, num_heads_i=heads)
        return mixed.setType(projected[0].type())


def _attend(projected: list[Tensor], mask: Tensor | None) -> Tensor:
    queries, keys, values = (rows.unflatten(2, (-1, HEAD)).transpose(1, 2) for rows in projected)
    mixed = functional.scaled_dot_product_attention(queries, keys, values, mask)
    return mixed.transpose(1, 2).flatten(2)
