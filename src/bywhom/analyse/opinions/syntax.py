"""A linear model of the words and the tree around a pair. Its errors are not the encoder's."""

import zlib
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.opinions.passages import Pair, Passage
from bywhom.language.wordlists import DATA

SYNTAX = DATA / "stances" / "syntax.npy"
SLOTS = 2**17

_REACH = 3  # steps in the tree from the target, within which a word may bear on it
_MARKERS = frozenset({"neg", "aux", "auxpass", "mark", "prt", "advmod"})


def syntax_chances(passage: Passage, pair: Pair) -> NDArray[np.float32]:
    """Of no opinion, of one for, and of one against."""
    odds = np.exp(_weights()[slots(passage, pair)].sum(0))
    return odds / odds.sum()


def slots(passage: Passage, pair: Pair) -> list[int]:
    return sorted(
        {zlib.crc32(fact.encode(errors="replace")) % SLOTS for fact in _facts(passage, pair)}
    )


def _facts(passage: Passage, pair: Pair) -> Iterator[str]:
    parse = passage.parse
    holder, target, link, top, voice = pair
    rise, is_speaker = link.index(top), voice == 1
    up, down = (" ".join(parse.deps[t] for t in side) for side in (link[:rise], link[rise + 1 :]))
    inner = [token for token in link if token not in (holder.head, target.head)]
    yield "bias"
    yield f"{voice} {holder.head in passage.tokens} {target.sort == 'person'}"
    yield f"{is_speaker} route {up} > {down}"
    yield f"{is_speaker} up {up}"
    yield f"{is_speaker} down {down}"
    yield f"{is_speaker} target {target.form} {parse.deps[target.head]} {target.sort}"
    yield f"{is_speaker} steps {min(len(link), 9)} {holder.head < target.head}"
    yield f"words {' '.join(_word(passage, token) for token in inner)} {up} > {down}"
    if any(party.head in inner for party in passage.targets if party.sort == "person"):
        yield f"through another {is_speaker} {top == holder.head}"
    for token in inner:
        yield from _link_facts(passage, pair, token, up, down)
    yield from _target_facts(passage, pair)


def _link_facts(passage: Passage, pair: Pair, token: int, up: str, down: str) -> Iterator[str]:
    """About one word between the holder and the target, and what hangs on it."""
    deps, link, is_speaker = passage.parse.deps, pair.link, pair.voice == 1
    at, rise, kind = link.index(token), link.index(pair.top), _kind(passage, token)
    near = f"{'s' if is_speaker else min(at, 3)} {min(len(link) - 1 - at, 4)}"
    before = deps[link[at - 1]] if 0 < at <= rise else f"{deps[token]}^"
    sides = f"{before} {deps[link[at + 1]] if rise <= at < len(link) - 1 else '^'}"
    for label in filter(None, (_word(passage, token), kind.upper())):
        yield from (f"link {label} {sides}", f"link {label} {near}", f"link {label} {up}")
    if kind:
        yield from (f"link {kind} {up} > {down}", f"link {kind} {near} {sides}")
    for child in passage.parse.children[token]:
        if child in passage.tokens and child not in link:
            if deps[child] in _MARKERS:
                yield f"marked {_word(passage, child)} {kind} {is_speaker}"
            if _kind(passage, child):
                yield f"beside {_kind(passage, child)} {deps[child]} {near} {sides}"
                yield f"beside {_word(passage, child)} {near}"


def _target_facts(passage: Passage, pair: Pair) -> Iterator[str]:
    """About the words near the target, and those of a holder who speaks."""
    parse, is_speaker = passage.parse, pair.voice == 1
    role = parse.deps[pair.target.head]
    for token, steps in _around(passage, pair.target.head).items():
        if token not in pair.link and parse.pos[token] not in ("PUNCT", "PROPN"):
            yield f"{is_speaker} near {_word(passage, token)} {steps > 2}"
            if kind := _kind(passage, token):
                yield f"{is_speaker} near {kind} {steps} {parse.deps[token]} {role}"
    for token in filter(passage.speech.around, passage.tokens if is_speaker else ()):
        yield f"said {_word(passage, token)}"
        yield f"said {_kind(passage, token)} {role.startswith('nsubj')}"


def _word(passage: Passage, token: int) -> str:
    """Its lemma, unless it is hidden."""
    parse, shown = passage.parse, passage.words[token - passage.tokens.start]
    is_plain = shown == parse.lower[token] and parse.pos[token] != "PRON"
    return parse.lemmas[token].lower() if is_plain else shown


def _kind(passage: Passage, token: int) -> str:
    return passage.classes[token - passage.tokens.start]


def _around(passage: Passage, token: int) -> dict[int, int]:
    """The tokens within reach, and the steps to each."""
    parse, steps, edge = passage.parse, {token: 0}, [token]
    for step in range(1, _REACH + 1):
        reached = (other for at in edge for other in (parse.heads[at], *parse.children[at]))
        edge = [other for other in reached if other not in steps and other in passage.tokens]
        steps.update(dict.fromkeys(edge, step))
    return steps


@cache
def _weights() -> NDArray[np.float32]:
    return np.load(SYNTAX).astype(np.float32)
