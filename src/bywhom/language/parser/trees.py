"""Dependency trees and sentences, by the moves of spaCy's arc-eager system."""

from collections import defaultdict, deque
from itertools import pairwise

import numpy as np
from spacy.pipeline.transition_parser import Parser

from bywhom.language.parser.encoder import Matrix
from bywhom.language.parser.moves import NO_TOKEN, Moves, Numbers, Scores, best_move
from bywhom.learn.compiling import compiled

_SHIFT, _REDUCE, _LEFT, _RIGHT, _BREAK = range(5)
_LIFTED = "||"  # "pobj||prep" is an object whose true head is a preposition further down


class TreeFinder:
    def __init__(self, component: Parser) -> None:
        self._moves = Moves(component, "SDLRB")

    def __call__(self, encoded: Matrix, bounds: list[int]) -> tuple[list[int], list[str]]:
        """Each token's head and relation. No tree crosses a bound."""
        scores = self._moves.score(encoded)
        heads, labels = np.arange(len(encoded)), np.full(len(encoded), -1)
        for start, stop in pairwise(bounds):
            _attach(scores, start, stop, heads, labels)
        names = [*self._moves.labels, "ROOT"]
        return _lower_lifted(heads.tolist(), [names[label] for label in labels.tolist()])


@compiled
def _nth_last(tokens: list[int], n: int) -> int:
    return tokens[-n] if n <= len(tokens) else NO_TOKEN


@compiled
def _attach(scores: Scores, start: int, stop: int, heads: Numbers, labels: Numbers) -> None:
    waiting = list(range(stop - 1, start - 1, -1))  # the next token is the last
    stack = waiting[:0]
    # One more than the tokens, so that NO_TOKEN has a place.
    left_child = np.full(stop + 1, NO_TOKEN)
    right_child, elder = left_child.copy(), left_child.copy()
    opens = np.zeros(stop + 1, np.bool_)
    put_back = opens.copy()
    while stack or waiting:
        top, first, second = _nth_last(stack, 1), _nth_last(waiting, 1), _nth_last(waiting, 2)
        state = (
            first, second, top, _nth_last(stack, 2), _nth_last(stack, 3),
            left_child[first], left_child[top], right_child[top],
        )  # fmt: skip
        may_join = top != NO_TOKEN and first != NO_TOKEN and not opens[first]
        may_shift = top == NO_TOKEN or (may_join and second != NO_TOKEN and not put_back[first])
        may_break = second == first + 1 and not opens[second]
        allowed = may_shift, top != NO_TOKEN, may_join, may_join, may_break
        kind, label = best_move(scores, state, allowed, -1)
        if kind == _SHIFT:
            stack.append(waiting.pop())
        elif kind == _REDUCE:
            stack.pop()
            if heads[top] == top and stack:
                put_back[top] = True
                waiting.append(top)
        elif kind == _LEFT:
            if heads[top] != top:
                right_child[heads[top]] = elder[top]
            heads[top], labels[top] = first, label
            left_child[first], put_back[first] = stack.pop(), False
        elif kind == _RIGHT:
            heads[first], labels[first] = top, label
            elder[first], right_child[top] = right_child[top], first
            stack.append(waiting.pop())
        elif kind == _BREAK:
            opens[second] = True
        else:
            return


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
