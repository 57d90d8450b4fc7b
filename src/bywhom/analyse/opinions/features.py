"""What the model knows of two things in one sentence, or of one thing alone."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from bywhom.analyse.opinions.blind import NAME, BlindText
from bywhom.analyse.opinions.frames import Frame, find_frames
from bywhom.analyse.opinions.grammar import noun_phrase_top
from bywhom.analyse.opinions.negation import is_negated, is_unreal

_WINDOW = 5
_REACH = 60  # tokens on either side; it bounds the work in text that has no full stops

# A model lists the templates that it was trained on. A released one must keep its meaning.
_OF_ONE = ("role", "governor", "modifies", "scope", "near", "before", "after", "frames", "counts")
_OF_TWO = ("route", "turns", "outline", "path", "beside", "between", "sentence", "link", "sizes")
TEMPLATES = (*_OF_TWO, *(f"{end}{name}" for end in ("", "1st ", "2nd ") for name in _OF_ONE))


class Features(NamedTuple):
    facts: dict[str, list[str]]  # the values that each template takes
    pools: dict[str, list[int]]  # the rows of word vectors that each template sums


class Slot:
    """Where one thing stands in its sentence. It is worked out once, for all its pairs."""

    def __init__(self, text: BlindText, token: int, frames: Sequence[Frame]) -> None:
        self.token = token
        self.top = noun_phrase_top(text, token)
        lineage = text.lineage(token)
        depth = lineage.index(self.top)
        self.phrase, self.lineage = lineage[: depth + 1], lineage[depth:]
        self.role, self.governor = text.deps[self.top], text.heads[self.top]
        if self.role == "pobj":
            self.role, self.governor = text.words[self.governor], text.heads[self.governor]
        self.holds = [frame for frame in frames if frame.holder in self.phrase]
        self.undergoes = [frame for frame in frames if frame.target in self.phrase]
        sentence = text.sentence(token)
        reach = range(max(sentence.start, token - _REACH), min(sentence.stop, token + _REACH))
        self.context = [t for t in reach if t != token and text.words[t] != NAME]
        self._text = text

    def frames_towards(self, other: "Slot") -> list[Frame]:
        return [frame for frame in self.holds if frame in other.undergoes]

    @cached_property
    def features(self) -> Features:
        text = self._text
        words, role, governor = text.words, self.role, self.governor
        links = " ".join(
            text.deps[t]
            for t in self.phrase[:-1]
            if words[text.heads[t]] != NAME or text.deps[t] == "poss"
        )
        below = text.subtree(governor)
        scope = [t for t in self.context if t in below]
        before = [t for t in self.context if t < self.token][-_WINDOW:]
        after = [t for t in self.context if t > self.token][:_WINDOW]
        mood = f"{is_negated(text, governor)} {is_unreal(text, governor)}"
        facts = {
            "role": [
                role,
                text.sorts[self.token],
                f"{role} of {links}",
                f"{role} in {text.deps[governor]}",
                f"{role} to {_kind(text, governor)} {mood}",
            ],
            "governor": [words[governor], f"{role} {words[governor]}"],
            "modifies": [words[t] for t in self.phrase[1:]],
            "scope": [words[t] for t in scope] + _classes(text, scope),
            "near": _classes(text, before + after),
            "before": [" ".join(words[t] for t in before[-size:]) for size in (1, 2)],
            "after": [" ".join(words[t] for t in after[:size]) for size in (1, 2)],
            "frames": [f"holds {frame.sign}" for frame in self.holds]
            + [f"undergoes {frame.sign} {frame.holder is None}" for frame in self.undergoes],
            "counts": [f"depth {_rough(len(self.lineage))}", mood, f"links {links}"],
        }
        return Features(facts, {"scope": text.vectors_of(scope)})


class Slots(dict[int, Slot]):
    """A text's frames, and the slot of any token, made when it is first asked for."""

    def __init__(self, text: BlindText) -> None:
        self.text = text
        self.frames = find_frames(text)
        by_sentence = groupby(self.frames, lambda frame: text.sentence_of[frame.trigger])
        self._frames_in = {sentence: list(frames) for sentence, frames in by_sentence}

    def __missing__(self, token: int) -> Slot:
        frames = self._frames_in.get(self.text.sentence_of[token], [])
        return self.setdefault(token, Slot(self.text, token, frames))


def tone_features(text: BlindText, slot: Slot) -> Features:
    facts, pools = slot.features
    near = [t for t in slot.context if abs(t - slot.token) <= _WINDOW]
    sentence = [text.words[t] for t in slot.context] + _classes(text, slot.context)
    return Features(
        facts | {"sentence": sentence},
        pools | {"sentence": text.vectors_of(slot.context), "near": text.vectors_of(near)},
    )


def pair_features(text: BlindText, first: Slot, second: Slot) -> Features:
    """`first` comes first in the text."""
    words = text.words
    path, steps = _path(text, first, second)
    known = {*path, first.top, second.top}
    beside = [c for t in path for c in text.children[t] if c not in known and words[c] != NAME]
    negated = any(text.deps[t] == "neg" for t in beside)
    rest = [t for t in first.context if t != second.token]
    between = [t for t in rest if first.token < t < second.token]
    distance = text.positions[second.token] - text.positions[first.token]
    roles = f"{first.role} {second.role}"
    facts = {
        "route": [" ".join(steps), roles, f"{text.sorts[first.token]}-{text.sorts[second.token]}"],
        "turns": [a + b for a, b in pairwise(["^", *steps, "$"])],
        "outline": [" ".join([roles, *(_kind(text, t) for t in path)])],
        "path": [words[t] for t in path]
        + [f"{words[t]} {first.role}" for t in path]
        + [f"{name} {first.role} {negated}" for name in _classes(text, path)]
        + _classes(text, path),
        "beside": [words[t] for t in beside if text.deps[t] != "punct"],
        "between": [words[t] for t in between] + _classes(text, between),
        "sentence": [words[t] for t in rest] + _classes(text, rest),
        "link": [f"forward {f.sign}" for f in first.frames_towards(second)]
        + [f"backward {f.sign}" for f in second.frames_towards(first)],
        "sizes": [
            f"distance {_rough(distance)}",
            f"path {_rough(len(steps))}",
            f"names between {_rough(max(distance - len(between) - 1, 0))}",
            f"one governor {first.governor == second.governor}",
        ],
    }
    regions = {"path": path, "between": between, "sentence": rest}
    pools = {name: text.vectors_of(tokens) for name, tokens in regions.items()}
    for end, slot in (("1st ", first), ("2nd ", second)):
        facts |= {end + name: values for name, values in slot.features.facts.items()}
        pools |= {end + name: rows for name, rows in slot.features.pools.items()}
    return Features(facts, pools)


def _path(text: BlindText, first: Slot, second: Slot) -> tuple[list[int], list[str]]:
    """The words that join two noun phrases in the dependency tree, and the steps between them."""
    up, down = list(first.lineage), list(second.lineage)
    while len(up) > 1 and len(down) > 1 and up[-2] == down[-2]:
        del up[-1], down[-1]
    words = [t for t in up[1:] + down[-2:0:-1] if t != second.top]
    steps = [text.deps[t] + ">" for t in up[:-1]] + ["<" + text.deps[t] for t in down[-2::-1]]
    return words, steps


def _kind(text: BlindText, token: int) -> str:
    tag = text.tags[token]
    return text.classes[token] or (text.words[token] if tag == "IN" else tag[:1])


def _classes(text: BlindText, tokens: Iterable[int]) -> list[str]:
    """Each lexicon class among the tokens, once for each word of it: "leaning-1", "leaning-2"."""
    names = [name for token in tokens if (name := text.classes[token])]
    return [f"{name}{names[:end].count(name)}" for end, name in enumerate(names, 1)]


def _rough(count: int) -> int:
    return count.bit_length()
