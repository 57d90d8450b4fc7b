"""The pretrained encoder that both networks start from."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from bywhom.training.encoder.blocks import Attention, FeedForward

BASE = "sentence-transformers/all-MiniLM-L6-v2"

_INPUT_SCALE = 0.1  # the pretrained embeddings are small, and must not be drowned at the start


class _Bert(nn.Module):
    """Without dropout, which on a CPU halves the speed. The vocabulary is left as it is."""

    def __init__(self) -> None:
        super().__init__()
        model = AutoModel.from_pretrained(BASE, add_pooling_layer=False)
        tables = model.embeddings
        self.pieces, self.norm = tables.word_embeddings.requires_grad_(False), tables.LayerNorm
        places = tables.position_embeddings.weight + tables.token_type_embeddings.weight[0]
        self.places = nn.Parameter(places.detach())
        self.blocks = nn.ModuleList()
        for layer in model.encoder.layer:
            heads, joined, last = layer.attention.self, layer.attention.output, layer.output
            projections = [heads.query, heads.key, heads.value]
            self.blocks.append(Attention(projections, joined.dense, joined.LayerNorm))
            self.blocks.append(FeedForward([layer.intermediate.dense], last.dense, last.LayerNorm))

    def forward(self, pieces: Tensor, told: Tensor) -> Tensor:
        states = self.norm(self.pieces(pieces) + told + self.places[: pieces.shape[1]])
        for block in self.blocks:
            states = block(states, pieces > 0)
        return states


class WordEncoder(nn.Module):
    """Reads pieces, is told more about each word, and gives a state for each word."""

    def __init__(self) -> None:
        super().__init__()
        self.pretrained = _Bert()
        self.width: int = self.pretrained.pieces.embedding_dim

    def forward(self, pieces: Tensor, owners: Tensor, firsts: Tensor, known: Tensor) -> Tensor:
        """For a batch of `piece_inputs`, padded with zeros."""
        told = take(nn.functional.pad(known, (0, 0, 1, 0)), owners)
        return take(self.pretrained(pieces, _INPUT_SCALE * told), firsts)


def take(rows: Tensor, places: Tensor) -> Tensor:
    """Each text's own rows. Plain indexing is far slower to train where places repeat."""
    if torch.jit.is_tracing():  # as shipped, there is one text
        return rows[0][places]
    starts = rows.shape[1] * torch.arange(rows.shape[0], device=rows.device)
    taken = rows.flatten(0, 1).index_select(0, (places.flatten(1) + starts[:, None]).flatten())
    return taken.reshape(*places.shape, rows.shape[2])
