"""The pretrained encoder that both networks start from."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

BASE = "sentence-transformers/all-MiniLM-L6-v2"

_INPUT_SCALE = 0.1  # the pretrained embeddings are small, and must not be drowned at the start


class WordEncoder(nn.Module):
    """Reads pieces, is told more about each word, and gives a state for each word."""

    def __init__(self) -> None:
        """Without dropout, which on a CPU halves the speed. The vocabulary is left as it is."""
        super().__init__()
        self.pretrained = AutoModel.from_pretrained(
            BASE, add_pooling_layer=False, hidden_dropout_prob=0, attention_probs_dropout_prob=0
        )
        self.pretrained.embeddings.word_embeddings.requires_grad_(False)
        self.width: int = self.pretrained.config.hidden_size

    def forward(self, pieces: Tensor, owners: Tensor, firsts: Tensor, known: Tensor) -> Tensor:
        """For a batch of `piece_inputs`, padded with zeros."""
        told = take(nn.functional.pad(known, (0, 0, 1, 0)), owners)
        embedded = self.pretrained.embeddings.word_embeddings(pieces) + _INPUT_SCALE * told
        mask = None if torch.jit.is_tracing() else pieces > 0  # as shipped, it has no padding
        states = self.pretrained(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        return take(states, firsts)


def take(rows: Tensor, places: Tensor) -> Tensor:
    """Each text's own rows. Plain indexing is far slower to train where places repeat."""
    starts = rows.shape[1] * torch.arange(rows.shape[0], device=rows.device)
    taken = rows.flatten(0, 1).index_select(0, (places.flatten(1) + starts[:, None]).flatten())
    return taken.reshape(*places.shape, rows.shape[2])
