"""Dependency trees and sentences, by the moves of spaCy's arc-eager system.

They are Shift, reDuce, a Left or Right arc, and a Break between sentences. The paragraphs of a
text move in lock step, so that one matrix scores a move for each.
"""

from collections import defaultdict, deque
from collections.abc import Generator
from itertools import pairwise

import numpy as np

from bywhom.language.parser.encoder import Matrix
from bywhom.language.parser.moves import NO_TOKEN, Moves

# The kinds of move that a state may allow. A Break may be added to each.
_ALLOWED = ("S", "D", "DLR", "SDLR")
_START, _REDUCE, _JOIN, _ANY = range(len(_ALLOWED))
_LIFTED = "||"  # "pobj||prep" is an object whose true head is a preposition further down

State = tuple[int, ...]  # the token in each role, and last what is allowed


class TreeFinder:
    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._allowed = np.array([moves.only(k + b) for b in ("", "B") for k in _ALLOWED])

    def __call__(self, encoded: Matrix, bounds: list[int]) -> tuple[list[int], list[str]]:
        """Each token's head and relation. No tree crosses a bound."""
        by_role, forest = self._moves.by_role(encoded), _Forest(self._moves, len(encoded))
        walks = [forest.walk(start, stop) for start, stop in pairwise(bounds)]
        states = [number for walk in walks for number in next(walk)]
        while walks:
            columns = np.array(states, np.intp).reshape(len(walks), -1).T
            best = self._moves.best(by_role, columns[:-1], self._allowed.take(columns[-1], 0))
            states, unfinished = [], []
            for walk, move in zip(walks, best.tolist(), strict=True):
                if state := walk.send(move):
                    states += state
                    unfinished.append(walk)
            walks = unfinished
        return _lower_lifted(forest.heads, forest.deps)


class _Forest:
    def __init__(self, moves: Moves, size: int) -> None:
        self._moves = moves
        self.heads, self.deps = list(range(size)), ["ROOT"] * size
        # One more than the tokens, so that NO_TOKEN has a place.
        self._left_child, self._right_child, self._elder = ([NO_TOKEN] * (size + 1) for _ in "lre")

    def walk(self, start: int, stop: int) -> Generator[State, int]:
        """Yields each state and is sent its move, until it yields an empty one."""
        kinds, labels, heads, deps = self._moves.kinds, self._moves.labels, self.heads, self.deps
        left_child, right_child, elder = self._left_child, self._right_child, self._elder
        # Each has its next token last, and as many NO_TOKEN beneath as a state looks deep.
        stack, waiting = [NO_TOKEN] * 3, [NO_TOKEN] * 2 + list(range(stop - 1, start - 1, -1))
        openers: set[int] = set()
        put_back: set[int] = set()
        while True:
            top, first, second = stack[-1], waiting[-1], waiting[-2]
            if top == NO_TOKEN:
                if first == NO_TOKEN:
                    break
                allowed = _START
            elif first == NO_TOKEN or first in openers:
                allowed = _REDUCE
            else:
                allowed = _JOIN if second == NO_TOKEN or first in put_back else _ANY
            if second == first + 1 and second not in openers:
                allowed += len(_ALLOWED)
            move = yield (
                first, second, top, stack[-2], stack[-3],
                left_child[first], left_child[top], right_child[top], allowed,
            )  # fmt: skip
            kind = kinds[move]
            if kind == "S":
                stack.append(waiting.pop())
            elif kind == "D":
                stack.pop()
                if heads[top] == top and stack[-1] != NO_TOKEN:
                    put_back.add(top)
                    waiting.append(top)
            elif kind == "L":
                if heads[top] != top:
                    right_child[heads[top]] = elder[top]
                heads[top], deps[top], left_child[first] = first, labels[move], stack.pop()
                put_back.discard(first)
            elif kind == "R":
                heads[first], deps[first] = top, labels[move]
                elder[first], right_child[top] = right_child[top], first
                stack.append(waiting.pop())
            else:
                openers.add(second)
        yield ()


def _lower_lifted(heads: list[int], deps: list[str]) -> tuple[list[int], list[str]]:
    """An arc that would cross another is hung higher up, and its label says so."""
    if not (lifted := [token for token, dep in enumerate(deps) if _LIFTED in dep]):
        return heads, deps
    children = defaultdict(list)
    for token, head in enumerate(heads):
        if head != token:
            children[head].append(token)
    for token in lifted:
        dep, _, head_dep = deps[token].partition(_LIFTED)
        children[heads[token]].remove(token)
        below = deque(children[heads[token]])
        while below and deps[below[0]] != head_dep:
            below.extend(children[below.popleft()])
        heads[token], deps[token] = below[0] if below else heads[token], dep
        children[heads[token]] = sorted([*children[heads[token]], token])
    return heads, deps


def sentence_starts(heads: list[int]) -> list[int]:
    """The first token of each tree."""
    roots = np.array(heads)
    while not np.array_equal(higher := roots[roots], roots):
        roots = higher
    return sorted(np.unique(roots, return_index=True)[1].tolist())
