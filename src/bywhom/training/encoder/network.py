"""The pretrained encoder, with inputs for what the parser knows and a head for each task."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from bywhom.language.encoding import LIKELIEST, MARKS, NAME_KINDS, POINTERS
from bywhom.language.windows import CODES, WINDOW
from bywhom.records import ROLES

BASE = "sentence-transformers/all-MiniLM-L6-v2"

_CONTEXT = 96  # the parser's numbers for a word
_HIDDEN = 256
_KEY = 48
_INPUT_SCALE = 0.1  # the pretrained embeddings are small, and must not be drowned at the start


def pretrained(name: str = BASE) -> nn.Module:
    """Without dropout, which on a CPU nearly halves the speed. The vocabulary is left as it is."""
    encoder = AutoModel.from_pretrained(
        name, add_pooling_layer=False, hidden_dropout_prob=0, attention_probs_dropout_prob=0
    )
    encoder.embeddings.word_embeddings.requires_grad_(False)
    return encoder


class Network(nn.Module):
    def __init__(self, encoder: nn.Module) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.codes = nn.Embedding(4 * CODES, width)
        self.context = nn.Linear(_CONTEXT, width, bias=False)
        nn.init.normal_(self.codes.weight, std=0.05)
        nn.init.zeros_(self.context.weight)
        self.sizes = [1 + 2 * len(NAME_KINDS), len(MARKS), len(ROLES), len(POINTERS)]
        self.hidden = nn.Sequential(nn.Linear(width + _CONTEXT, _HIDDEN), nn.GELU())
        self.heads = nn.Linear(width + _HIDDEN, sum(self.sizes))
        self.keys = nn.Linear(width + _HIDDEN, 2 * len(POINTERS) * _KEY)
        angles = torch.arange(WINDOW)[:, None] * 1000 ** -torch.linspace(0, 1.3, _KEY // 2)
        self.register_buffer("turns", torch.stack([angles.cos(), angles.sin()]))

    def forward(
        self, pieces: Tensor, codes: Tensor, context: Tensor, firsts: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Logits for each word, from a batch of `Windows.inputs` that is padded with zeros."""
        known = self.codes(codes + CODES * torch.arange(4)).sum(2) + self.context(context) / 10
        embedded = self.encoder.embeddings.word_embeddings(pieces) + _INPUT_SCALE * known
        mask = pieces > 0 if self.training else None  # as shipped, it reads one window at a time
        encoded = self.encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        rows, places = torch.arange(pieces.shape[0])[:, None], firsts[:, 1:]
        words = encoded[rows, places]
        hidden = self.hidden(torch.cat([words, context[rows, places] / 2], -1))
        words = torch.cat([words, hidden], -1)
        names, marks, capacities, none = self.heads(words).split(self.sizes, -1)
        pointers = self._pointers(words).masked_fill(places[:, None, None] == 0, -1e4)
        return names, marks, capacities, torch.cat([none.transpose(1, 2)[..., None], pointers], -1)

    def _pointers(self, words: Tensor) -> Tensor:
        """Queries and keys are rotated by their place, so their product knows the distance."""
        batch, length, _ = words.shape
        a, b = self.keys(words).reshape(batch, length, -1, _KEY).transpose(1, 2).chunk(2, -1)
        cos, sin = self.turns[0, :length], self.turns[1, :length]
        queries, keys = torch.cat([a * cos - b * sin, a * sin + b * cos], -1).chunk(2, 1)
        return queries @ keys.transpose(2, 3) / _KEY**0.5


class Probabilities(nn.Module):
    """The network as it is shipped: its outputs are the fields of `Encoding`."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        names, marks, capacities, pointers = self.network(*inputs)
        # A window of one word has fewer targets than are asked for.
        shares = nn.functional.pad(pointers.softmax(-1).transpose(1, 2), (0, LIKELIEST))
        chances, targets = shares.topk(LIKELIEST)
        return (
            names.softmax(-1),
            marks.sigmoid(),
            capacities.softmax(-1),
            targets * (chances > 0),
            chances,
        )
