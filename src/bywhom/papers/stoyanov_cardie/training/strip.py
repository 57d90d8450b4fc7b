"""StRip (Stoyanov & Cardie 2006): RIPPER, with every score taken after transitive closure.

An example is a whole document. Its pairs are held as a square matrix of bits for each condition,
so a closure is a flood fill that follows 64 links at a time. It starts only from labelled items
and counts their chains as it goes, so no pair is ever listed. Unlabelled items count for nothing,
but the flood runs through them.
"""

from collections.abc import Sequence

import numpy as np

from bywhom.learn.rules.conditions import Bits, Vocabulary, pack
from bywhom.learn.rules.ruleset import Feature
from bywhom.learn.rules.search import Counts
from bywhom.papers.stoyanov_cardie.training.compiling import compiled
from bywhom.papers.stoyanov_cardie.training.documents import UNLABELLED, Document, Indices


class Closures:
    """StRip's examples, for `learn_rules`. A part of them is an array of document numbers."""

    replaces_in_context = True

    def __init__(
        self, documents: Sequence[Document], features: Sequence[Feature], max_bins: int = 32
    ) -> None:
        self.vocabulary = Vocabulary.of([d.columns for d in documents], features, max_bins)
        self.whole = np.arange(len(documents))
        sizes = np.array([len(document.chains) for document in documents])
        self._first_item = np.concatenate([[0], np.cumsum(sizes)])
        self._first_word = np.concatenate([[0], np.cumsum(sizes * -(-sizes // 64))])
        self._chains = np.concatenate([document.chains for document in documents]).astype(np.int64)
        self._sizes = np.array([_labelled_pairs(document.chains) for document in documents])
        self.everything = np.zeros(self._first_word[-1], np.uint64)
        self.holds = np.zeros((len(self.vocabulary.conditions), len(self.everything)), np.uint64)
        for number, document in enumerate(documents):
            if document.pairs.size:
                self._fill(slice(*self._first_word[number : number + 2]), document)

    def split(self, fired: Bits, folds: int, rng: np.random.Generator) -> tuple[Indices, Indices]:
        """Divide by document. A lone document has to serve for both."""
        shuffled = rng.permutation(self.whole)
        held_out = -(-len(shuffled) // folds)
        pruning, growing = np.sort(shuffled[:held_out]), np.sort(shuffled[held_out:])
        return growing if len(growing) else pruning, pruning

    def size(self, part: Indices) -> Counts:
        return self._sizes[part].sum(axis=0)

    def count(self, fired: Bits, part: Indices) -> Counts:
        return _count(fired, part, self._first_word, self._first_item, self._chains)

    def count_additions(self, fired: Bits, rule: Bits, part: Indices) -> Counts:
        return _count_additions(
            fired, rule, self.holds, part, self._first_word, self._first_item, self._chains
        )

    def _fill(self, words: slice, document: Document) -> None:
        size, (first, second) = len(document.chains), document.pairs
        pair_at = np.full((size, -(-size // 64) * 64), -1)
        pair_at[first, second] = pair_at[second, first] = np.arange(len(first))
        listed = self.everything[words] = pack(pair_at.ravel() >= 0)
        squares = document.columns.take(pair_at.ravel(), axis=1)
        for row, condition in enumerate(self.vocabulary.conditions):
            self.holds[row, words] = pack(condition.holds(squares[condition.feature])) & listed


def _labelled_pairs(chains: Indices) -> tuple[int, int]:
    sizes = np.bincount(chains[chains != UNLABELLED])
    positives = (sizes * (sizes - 1) // 2).sum()
    return positives, sizes.sum() * (sizes.sum() - 1) // 2 - positives


@compiled
def _count(
    fired: Bits, part: Indices, first_word: Indices, first_item: Indices, all_chains: Indices
) -> Counts:
    counts = np.zeros(2, np.int64)
    for document in part:
        links = fired[first_word[document] : first_word[document + 1]]
        chains = all_chains[first_item[document] : first_item[document + 1]]
        right, wrong = _close(links, links, links, chains, _workspace(chains))
        counts[0] += right
        counts[1] += wrong
    return counts


@compiled
def _count_additions(
    fired: Bits,
    rule: Bits,
    holds: Bits,
    part: Indices,
    first_word: Indices,
    first_item: Indices,
    all_chains: Indices,
) -> Counts:
    counts = np.zeros((len(holds), 2), np.int64)
    for document in part:
        start, stop = first_word[document], first_word[document + 1]
        old, new = fired[start:stop], rule[start:stop]
        chains = all_chains[first_item[document] : first_item[document + 1]]
        workspace = _workspace(chains)
        before = _close(old, old, old, chains, workspace)
        if _close(old, new, new, chains, workspace) == before:
            continue  # the rule adds nothing here, so neither can a narrower one
        for condition in range(len(holds)):
            right, wrong = _close(old, new, holds[condition, start:stop], chains, workspace)
            counts[condition, 0] += right - before[0]
            counts[condition, 1] += wrong - before[1]
    return counts


Workspace = tuple[Indices, Indices, Indices, Bits]


@compiled
def _workspace(chains: Indices) -> Workspace:
    """The labelled items, and room for a queue, a count for each chain and a row of bits."""
    size = len(chains)
    return (
        np.flatnonzero(chains != UNLABELLED),
        np.empty(size, np.int64),
        np.zeros(chains.max() + 1 if size else 0, np.int64),
        np.empty((size + 63) // 64, np.uint64),
    )


@compiled
def _close(
    old: Bits, new: Bits, condition: Bits, chains: Indices, workspace: Workspace
) -> tuple[int, int]:
    """The labelled pairs that `old | (new & condition)` joins rightly, and wrongly."""
    labelled, queue, chain_sizes, seen = workspace
    one, width = np.uint64(1), len(seen)
    seen[:] = 0
    right = joined = 0
    unseen = len(labelled)
    for seed in labelled:
        bit = one << np.uint64(seed % 64)
        if seen[seed // 64] & bit:
            continue
        seen[seed // 64] |= bit
        queue[0], done, queued, members = seed, 0, 1, 0
        while done < queued and members < unseen:
            item = queue[done]
            done += 1
            if chains[item] != UNLABELLED:
                right += chain_sizes[chains[item]]
                joined += members
                chain_sizes[chains[item]] += 1
                members += 1
            for word in range(width if queued < len(chains) else 0):
                at = item * width + word
                fresh = (old[at] | (new[at] & condition[at])) & ~seen[word]
                seen[word] |= fresh
                while fresh:
                    queue[queued] = 64 * word + _bit_count(~fresh & (fresh - one))
                    queued += 1
                    fresh &= fresh - one
        unseen -= members
        for item in queue[:done]:
            if chains[item] != UNLABELLED:
                chain_sizes[chains[item]] = 0
    return right, joined - right


@compiled
def _bit_count(word: np.uint64) -> np.int64:
    """LLVM knows this idiom, and makes it one instruction."""
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64((word * np.uint64(0x0101010101010101)) >> np.uint64(56))
