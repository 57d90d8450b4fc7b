"""The stance encoder: a pretrained encoder, and a head that judges pairs of mentions."""

import torch
from torch import nn

from bywhom.analyse.opinions.encoder import SUMMARY
from bywhom.analyse.opinions.passages import CODES, PAIR_CODES, WORD_CODES
from bywhom.training.encoder.batches import Batch
from bywhom.training.encoder.pretrained import WordEncoder, take

_HIDDEN = 256
_PRIOR = -3.0  # the log odds that a pair holds an opinion


class StanceNetwork(nn.Module):
    """A sentence is encoded once, however many pairs it holds."""

    def __init__(self) -> None:
        super().__init__()
        self.encoder = encoder = WordEncoder()
        width = encoder.width
        self.codes = nn.Embedding(WORD_CODES * CODES, width)
        self.relations = nn.Embedding(PAIR_CODES * CODES, _HIDDEN)
        self.roles = nn.Linear(width, 5 * _HIDDEN)
        self.summary = nn.Sequential(
            nn.GELU(),
            nn.Linear(2 * _HIDDEN, _HIDDEN),
            nn.GELU(),
            nn.Linear(_HIDDEN, SUMMARY),
        )
        self.verdicts = nn.Linear(SUMMARY, 4)
        nn.init.normal_(self.codes.weight, std=0.05)
        nn.init.normal_(self.relations.weight, std=0.05)
        nn.init.constant_(self.verdicts.bias, _PRIOR)
        self.register_buffer("tables", CODES * torch.arange(PAIR_CODES))

    def forward(self, batch: Batch) -> Batch:
        """Each pair's log odds and summary, from a batch of `Passage.inputs`."""
        known = self.codes(batch["codes"] + self.tables[:WORD_CODES]).sum(2)
        words = self.encoder(batch["pieces"], batch["owners"], batch["firsts"], known)
        holders, targets, tops, links, wholes = self.roles(words).chunk(5, -1)
        places = batch["places"]
        holder, target = take(holders, places[..., 0]), take(targets, places[..., 1])
        link = take(links, places[..., 3:]).amax(2) + take(tops, places[..., 2])
        relation = self.relations(batch["relations"] + self.tables).sum(2)
        joined = holder + target + link + relation + wholes[:, :1]
        summaries = self.summary(torch.cat([joined, holder * target + relation], -1))
        return {"odds": self.verdicts(summaries), "summaries": summaries}


def root_chances(network: StanceNetwork, batch: Batch) -> Batch:
    """The square roots of probabilities, whose distance is Hellinger's, and the summaries of the
    pairs that may hold an opinion."""
    found, is_pair = network(batch), batch["places"][..., :1] > 0
    logs = nn.functional.pad(found["odds"].unflatten(-1, (2, 2)), (1, 0)).log_softmax(-1)
    stated, implied = ((logs.clamp(min=-30) / 2).exp() * is_pair[..., None]).unbind(-2)
    summaries = stated[..., 1:].amax(-1, keepdim=True) * found["summaries"]
    return {"stated": stated, "implied": implied / 3, "summaries": summaries / 30}
