"""What the model knows of two things in one sentence, or of one thing alone."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from bywhom.analyse.opinions.networks.blind import NAME, BlindText
from bywhom.analyse.opinions.networks.frames import Frame, find_frames
from bywhom.analyse.opinions.networks.grammar import noun_phrase_top
from bywhom.analyse.opinions.networks.negation import is_negated, is_unreal

_WINDOW = 5
_REACH = 60  # tokens on either side; it bounds the work in text that has no full stops

# A model lists the templates that it was trained on. A released one must keep its meaning.
_OF_ONE = ("role", "governor", "modifies", "scope", "near", "before", "after", "frames", "counts")
_OF_TWO = ("route", "turns", "outline", "path", "beside", "between", "sentence", "link", "sizes")
TEMPLATES = (*_OF_TWO, *(f"{end}{name}" for end in ("", "1st ", "2nd ") for name in _OF_ONE))


class Features(NamedTuple):
    facts: dict[str, list[str]]  # the values that each template takes
    pools: dict[str, list[int]]  # the rows of word vectors that each template sums
    shared: tuple["Features", ...] = ()  # other templates, held in common with other examples

    @property
    def parts(self) -> tuple["Features", ...]:
        return self, *self.shared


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
        self.context = [t for t in _within(text.unnamed, reach) if t != token]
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
        scope = _within(self.context, text.subtree(governor))
        place = bisect_left(self.context, self.token)
        before = self.context[max(place - _WINDOW, 0) : place]
        after = self.context[place : place + _WINDOW]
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
            "before": [" ".join([words[t] for t in before[-size:]]) for size in (1, 2)],
            "after": [" ".join([words[t] for t in after[:size]]) for size in (1, 2)],
            "frames": [f"holds {frame.sign}" for frame in self.holds]
            + [f"undergoes {frame.sign} {frame.holder is None}" for frame in self.undergoes],
            "counts": [f"depth {_rough(len(self.lineage))}", mood, f"links {links}"],
        }
        return Features(facts, {"scope": text.vectors_of(scope)})

    @cached_property
    def as_first(self) -> Features:
        return _prefixed("1st ", self.features)

    @cached_property
    def as_second(self) -> Features:
        return _prefixed("2nd ", self.features)


class Slots(dict[int, Slot]):
    """A text's frames, and the slot of any token, made when it is first asked for."""

    def __init__(self, text: BlindText) -> None:
        self.text = text
        self.frames = find_frames(text)
        by_sentence = groupby(self.frames, lambda frame: text.sentence_of[frame.trigger])
        self._frames_in = {sentence: list(frames) for sentence, frames in by_sentence}
        self._wordings: dict[tuple[int, ...], Features] = {}

    def __missing__(self, token: int) -> Slot:
        frames = self._frames_in.get(self.text.sentence_of[token], [])
        return self.setdefault(token, Slot(self.text, token, frames))

    def wording(self, context: list[int]) -> Features:
        """The "sentence" template, which most pairs in a sentence have in common."""
        text, key = self.text, tuple(context)
        if key not in self._wordings:
            words = [text.words[t] for t in context] + _classes(text, context)
            rows = text.vectors_of(context)
            self._wordings[key] = Features({"sentence": words}, {"sentence": rows})
        return self._wordings[key]


def tone_features(slots: Slots, token: int) -> Features:
    slot = slots[token]
    near = _within(slot.context, range(token - _WINDOW, token + _WINDOW + 1))
    shared = slot.features, slots.wording(slot.context)
    return Features({}, {"near": slots.text.vectors_of(near)}, shared)


def pair_features(slots: Slots, earlier: int, later: int) -> Features:
    return with_ends(link_features(slots, earlier, later), slots[earlier], slots[later])


def with_ends(link: Features, first: Slot, second: Slot) -> Features:
    return Features(link.facts, link.pools, (*link.shared, first.as_first, second.as_second))


def link_features(slots: Slots, earlier: int, later: int) -> Features:
    """What joins a pair, without what is known of each end."""
    text, first, second = slots.text, slots[earlier], slots[later]
    words = text.words
    path, steps = _path(text, first, second)
    known = {*path, first.top, second.top}
    beside = [c for t in path for c in text.children[t] if c not in known and words[c] != NAME]
    negated = "neg" in [text.deps[t] for t in beside]
    rest = first.context if words[later] == NAME else [t for t in first.context if t != later]
    between = _within(rest, range(earlier, later))
    distance = text.positions[later] - text.positions[earlier]
    on_path = _classes(text, path)
    roles = f"{first.role} {second.role}"
    facts = {
        "route": [" ".join(steps), roles, f"{text.sorts[earlier]}-{text.sorts[later]}"],
        "turns": [a + b for a, b in pairwise(["^", *steps, "$"])],
        "outline": [" ".join([roles, *(_kind(text, t) for t in path)])],
        "path": [words[t] for t in path]
        + [f"{words[t]} {first.role}" for t in path]
        + [f"{name} {first.role} {negated}" for name in on_path]
        + on_path,
        "beside": [words[t] for t in beside if text.deps[t] != "punct"],
        "between": [words[t] for t in between] + _classes(text, between),
        "link": [f"forward {f.sign}" for f in first.frames_towards(second)]
        + [f"backward {f.sign}" for f in second.frames_towards(first)],
        "sizes": [
            f"distance {_rough(distance)}",
            f"path {_rough(len(steps))}",
            f"names between {_rough(max(distance - len(between) - 1, 0))}",
            f"one governor {first.governor == second.governor}",
        ],
    }
    pools = {"path": text.vectors_of(path), "between": text.vectors_of(between)}
    return Features(facts, pools, (slots.wording(rest),))


def _prefixed(prefix: str, features: Features) -> Features:
    return Features(
        {prefix + name: values for name, values in features.facts.items()},
        {prefix + name: rows for name, rows in features.pools.items()},
    )


def _within(ordered: list[int], tokens: range) -> list[int]:
    return ordered[bisect_left(ordered, tokens.start) : bisect_left(ordered, tokens.stop)]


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
    return names and [f"{name}{names[:end].count(name)}" for end, name in enumerate(names, 1)]


def _rough(count: int) -> int:
    return count.bit_length()
