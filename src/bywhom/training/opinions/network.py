"""The stance encoder: a pretrained encoder, and a head that judges pairs of mentions."""

import torch
from torch import Tensor, nn

from bywhom.analyse.opinions.encoder import SUMMARY
from bywhom.analyse.opinions.passages import CODES, PAIR_CODES, WORD_CODES

_HIDDEN = 256
_INPUT_SCALE = 0.1  # the pretrained embeddings are small, and must not be drowned at the start
_PRIOR = -3.0  # the log odds that a pair holds an opinion


class StanceNetwork(nn.Module):
    """A sentence is encoded once, however many pairs it holds."""

    def __init__(self, encoder: nn.Module) -> None:
        super().__init__()
        self.encoder = encoder
        width = encoder.config.hidden_size
        self.codes = nn.Embedding(WORD_CODES * CODES, width)
        self.relations = nn.Embedding(PAIR_CODES * CODES, _HIDDEN)
        self.roles = nn.Linear(width, 5 * _HIDDEN)
        self.summary = nn.Sequential(
            nn.GELU(),
            nn.Dropout(0.1),
            nn.Linear(2 * _HIDDEN, _HIDDEN),
            nn.GELU(),
            nn.Linear(_HIDDEN, SUMMARY),
        )
        self.verdicts = nn.Linear(SUMMARY, 4)
        nn.init.normal_(self.codes.weight, std=0.05)
        nn.init.normal_(self.relations.weight, std=0.05)
        nn.init.constant_(self.verdicts.bias, _PRIOR)

    def forward(
        self, pieces: Tensor, codes: Tensor, places: Tensor, relations: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each pair's log odds and summary, from a batch of `Passage.inputs` padded with zeros."""
        known = self.codes(codes + CODES * torch.arange(WORD_CODES)).sum(2)
        embedded = self.encoder.embeddings.word_embeddings(pieces) + _INPUT_SCALE * known
        encoded = self.encoder(inputs_embeds=embedded, attention_mask=pieces > 0).last_hidden_state
        holders, targets, tops, links, wholes = self.roles(encoded).chunk(5, -1)
        rows = torch.arange(pieces.shape[0])[:, None]
        holder, target = holders[rows, places[..., 0]], targets[rows, places[..., 1]]
        link = links[rows[..., None], places[..., 3:]].amax(2) + tops[rows, places[..., 2]]
        relation = self.relations(relations + CODES * torch.arange(PAIR_CODES)).sum(2)
        joined = holder + target + link + relation + wholes[:, :1]
        summary = self.summary(torch.cat([joined, holder * target + relation], -1))
        return self.verdicts(summary), summary
