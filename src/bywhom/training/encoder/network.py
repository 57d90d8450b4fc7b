"""The reader: an encoder, with inputs for what the parser knows and a head for each task."""

import torch
from torch import Tensor, nn

from bywhom.language.encoding import LIKELIEST, MARKS, NAME_KINDS, POINTERS
from bywhom.language.windows import CODES, WINDOW
from bywhom.records import ROLES
from bywhom.training.encoder.batches import Batch
from bywhom.training.encoder.pretrained import WordEncoder

_CONTEXT = 96  # the parser's numbers for a word
_HIDDEN = 256
_KEY = 48
_RARE = 1.3  # the log of the weight of answers about names, which few words have
_SIZES = {
    "names": 1 + 2 * len(NAME_KINDS),
    "marks": len(MARKS),
    "capacities": len(ROLES),
    "pointers": len(POINTERS),
}


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = encoder = WordEncoder()
        self.codes = nn.Embedding(4 * CODES, encoder.width)
        self.context = nn.Linear(_CONTEXT, encoder.width, bias=False)
        nn.init.normal_(self.codes.weight, std=0.05)
        nn.init.zeros_(self.context.weight)
        self.hidden = nn.Sequential(nn.Linear(encoder.width + _CONTEXT, _HIDDEN), nn.GELU())
        self.heads = nn.Linear(encoder.width + _HIDDEN, sum(_SIZES.values()))
        self.keys = nn.Linear(encoder.width + _HIDDEN, 2 * len(POINTERS) * _KEY)
        angles = torch.arange(WINDOW)[:, None] * 1000 ** -torch.linspace(0, 1.3, _KEY // 2)
        self.register_buffer("turns", torch.stack([angles.cos(), angles.sin()]))
        self.register_buffer("tables", CODES * torch.arange(4))

    def forward(self, batch: Batch) -> Batch:
        """Logits for each word, from a batch of `Windows.inputs`."""
        context, firsts = batch["context"].float(), batch["firsts"]
        known = self.codes(batch["codes"] + self.tables).sum(2) + self.context(context) / 10
        words = self.encoder(batch["pieces"], batch["owners"], firsts, known)[:, 1:]
        words = torch.cat([words, self.hidden(torch.cat([words, context / 2], -1))], -1)
        parts = self.heads(words).split(list(_SIZES.values()), -1)
        logits = dict(zip(_SIZES, parts, strict=True))
        pointers = self._pointers(words)
        if not torch.jit.is_tracing():
            pointers = pointers.masked_fill(firsts[:, None, None, 1:] == 0, -1e4)
        none = logits["pointers"].transpose(1, 2)[..., None]
        return logits | {"pointers": torch.cat([none, pointers], -1)}

    def _pointers(self, words: Tensor) -> Tensor:
        """Queries and keys are rotated by their place, so their product knows the distance."""
        batch, length, _ = words.shape
        a, b = self.keys(words).reshape(batch, length, -1, _KEY).transpose(1, 2).chunk(2, -1)
        cos, sin = self.turns[0, :length], self.turns[1, :length]
        queries, keys = torch.cat([a * cos - b * sin, a * sin + b * cos], -1).chunk(2, 1)
        return queries / _KEY**0.5 @ keys.transpose(2, 3)


def root_chances(network: Reader, batch: Batch) -> Batch:
    """The square roots of probabilities, whose distance is Hellinger's. Where a word points counts
    only as far as it is the kind of word that is asked."""
    logits = network(batch)
    is_word = torch.where(batch["firsts"][:, 1:, None] > 0, 0, -1e4)
    names = logits["names"].log_softmax(-1) + is_word
    marks = nn.functional.logsigmoid(logits["marks"]) + is_word
    unmarked = nn.functional.logsigmoid(-logits["marks"]) + is_word
    cue, source, content, _ = marks.unbind(-1)
    person = names[..., 1:3].logsumexp(-1) + _RARE
    said = torch.stack([cue, source, content]).amax(0)
    asked = torch.stack([content - 1, cue.maximum(content) - 1, said, person, person], 1)
    logs = {
        "names": names + 1.5 * _RARE,
        "marks": torch.cat([marks, unmarked], -1),
        "capacities": logits["capacities"].log_softmax(-1) + person[..., None],
        "pointers": logits["pointers"].log_softmax(-1) + asked[..., None],
    }
    # Cut off, since a processor is very slow with numbers that are nearly zero.
    return {name: (rows.clamp(min=-30) / 2).exp() for name, rows in logs.items()}


def probabilities(logits: Batch) -> Batch:
    """The fields of `Encoding`, except that a target of 0 is none, and 1 the first word."""
    # A window of one word has fewer targets than are asked for.
    shares = nn.functional.pad(logits["pointers"].softmax(-1), (0, LIKELIEST))
    chances, targets = (rows.transpose(1, 2) for rows in shares.topk(LIKELIEST))
    return {
        "names": logits["names"].softmax(-1),
        "marks": logits["marks"].sigmoid(),
        "capacities": logits["capacities"].softmax(-1),
        "targets": targets * (chances > 0),
        "chances": chances,
    }
