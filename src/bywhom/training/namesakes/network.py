"""Training the network that reads passages. It needs PyTorch.

Each step shows two passages about each of some people, and asks which belong together.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from bywhom.link.passages import SIZES, SLACK, Passage, PassageNetwork
from bywhom.link.vocabulary import Vocabulary

_HIDDEN, _WIDTH = 256, 128
_PEOPLE = 384  # in a step, with a third as many who are named only once
_RATE, _WARMING = 3e-3, 20
_INPUT_GAIN, _GATE_GAIN = 8.0, 0.08  # these make the steps of all weights about alike in effect
_DROPPED_TERMS, _DROPPED_INPUTS, _DROPPED_UNITS = 0.25, 0.2, 0.3
# Other archives have words that ours lacks, and of those only the first half of a vector is known.
_WITHOUT_SUBJECTS = 0.1

Part = tuple[Tensor, Tensor]  # the rows of its terms, and the roots of their counts


class _Reader(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vectors = torch.tensor(vocabulary.vectors).float()
        self.rarity = torch.tensor(vocabulary.idf(np.arange(len(self.vectors))) + 1e-3).log()
        terms, width = self.vectors.shape
        self.by_meaning = nn.Parameter(torch.zeros(width, len(SIZES)))
        self.by_term = nn.Parameter(torch.zeros(terms, len(SIZES)))
        self.by_rarity = nn.Parameter(torch.full((len(SIZES),), 0.5))
        self.by_place = nn.Parameter(
            -(1 + torch.arange(max(SIZES)) / 3).log().repeat(len(SIZES), 1)
        )
        self.direct = nn.Linear(width * len(SIZES), 1 + _WIDTH, bias=False)
        self.hidden = nn.Linear(width * len(SIZES), _HIDDEN)
        self.output = nn.Linear(_HIDDEN, 1 + _WIDTH)
        self.log_length = nn.Parameter(torch.tensor(1.0))

    def term_weights(self) -> Tensor:
        by_meaning = self.vectors @ self.by_meaning * _GATE_GAIN
        return (by_meaning + self.by_term + self.rarity[:, None] * self.by_rarity).exp()

    def place_weights(self) -> Tensor:
        """The article's terms are in no order."""
        return functional.pad(self.by_place[:-1], (0, 0, 0, 1)).exp()

    def forward(self, parts: Sequence[Part]) -> tuple[Tensor, Tensor]:
        known = torch.ones(len(parts[0][0]), self.vectors.shape[1])
        known[torch.rand(len(known)) < _WITHOUT_SUBJECTS, known.shape[1] // 2 :] = 0
        sums = []
        for (rows, counts), by_term, by_place in zip(
            parts, self.term_weights().T.contiguous(), self.place_weights(), strict=True
        ):
            weights = by_term.index_select(0, rows.ravel()).view(rows.shape) * counts
            weights = (
                weights * by_place[: rows.shape[1]] * (torch.rand(rows.shape) > _DROPPED_TERMS)
            )
            total = functional.embedding_bag(
                rows, self.vectors, per_sample_weights=weights, mode="sum"
            )
            sums.append(total * known / ((total * known).norm(dim=1, keepdim=True) + SLACK))
        inputs = functional.dropout(_INPUT_GAIN * torch.cat(sums, 1), _DROPPED_INPUTS)
        hidden = functional.dropout(self.hidden(inputs).relu(), _DROPPED_UNITS)
        outputs = self.direct(inputs) + self.output(hidden)
        return functional.normalize(outputs[:, 1:]) * self.log_length.exp(), outputs[:, 0]

    @torch.no_grad()
    def shipped(self) -> PassageNetwork:
        weights = {
            "hidden": _INPUT_GAIN * self.hidden.weight.T,
            "hidden_bias": self.hidden.bias,
            "output": self.output.weight.T,
            "output_bias": self.output.bias,
            "term_weights": self.term_weights(),
            "place_weights": self.place_weights(),
            "direct": _INPUT_GAIN * self.direct.weight.T,
            "length": self.log_length.exp(),
        }
        return PassageNetwork.of({name: each.detach().numpy() for name, each in weights.items()})


def learn_network(
    people: Sequence[Sequence[Passage]], vocabulary: Vocabulary, steps: int = 1000
) -> PassageNetwork:
    torch.manual_seed(0)
    reader = _Reader(vocabulary)
    parts = _parts([passage for own in people for passage in own], vocabulary)
    quick = {id(reader.by_term), id(reader.log_length)}
    optimiser = torch.optim.AdamW(
        [
            {"params": [w for w in reader.parameters() if id(w) not in quick], "weight_decay": 0.1},
            {"params": [reader.by_term, reader.log_length], "weight_decay": 0, "lr": 3 * _RATE},
        ],
        lr=_RATE,
        fused=True,
    )
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / _WARMING, 1 - step / steps)
    )
    for count, batch in _batches(np.array([len(own) for own in people]), steps):
        vectors, offsets = reader([(rows[batch], counts[batch]) for rows, counts in parts])
        odds = vectors[:count] @ vectors[count:].T + offsets[:count, None] + offsets[count:]
        _loss(odds).backward()
        optimiser.step()
        optimiser.zero_grad()
        rates.step()
    return reader.shipped()


def _loss(odds: Tensor) -> Tensor:
    """The twins are on the diagonal. They weigh as much as all other pairs, so that the odds are
    likelihood ratios."""
    twins = odds.diagonal()
    others = functional.softplus(odds).sum() - functional.softplus(twins).sum()
    balanced = functional.softplus(-twins).mean() + others / (odds.numel() - len(twins))
    return balanced + functional.cross_entropy(odds, torch.arange(len(twins))) / 2


def _parts(passages: Sequence[Passage], vocabulary: Vocabulary) -> list[Part]:
    parts = []
    for part, size in enumerate(SIZES):
        rows = np.full((len(passages), size), len(vocabulary), np.int32)
        counts = np.zeros(rows.shape, np.float32)
        for at, own in enumerate(passage[part] for passage in passages):
            rows[at, : len(own)] = vocabulary.rows(vocabulary.ids(own))
            counts[at, : len(own)] = list(own.values())
        parts.append((torch.tensor(rows), torch.tensor(counts).sqrt()))
    return parts


def _batches(counts: np.ndarray, steps: int) -> Iterator[tuple[int, Tensor]]:
    """One passage for each of so many people, then another for each, then some of strangers."""
    random, starts = np.random.default_rng(0), np.cumsum(counts) - counts
    shares, strangers = np.log(counts) / np.log(counts).sum(), starts[counts == 1]
    size = min(_PEOPLE, int((counts > 1).sum()))
    for _ in range(steps):
        chosen = random.choice(len(counts), size, replace=False, p=shares)
        first = random.integers(counts[chosen])
        second = (first + random.integers(1, counts[chosen])) % counts[chosen]
        others = random.permutation(strangers)[: size // 3]
        yield size, torch.tensor(np.r_[starts[chosen] + first, starts[chosen] + second, others])
