"""What the networks of format 1 are told. Stored weights depend on the wording of every value."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from bywhom.analyse.opinions.blind import NAMES
from bywhom.analyse.opinions.candidates import Candidate
from bywhom.analyse.opinions.passages import Pair, Passage
from bywhom.analyse.opinions.polarity import is_negated
from bywhom.analyse.opinions.topics import MODIFIERS
from bywhom.language.wordlists import group_of, word_groups

_OF_ONE = ("role", "governor", "modifies", "scope", "near", "before", "after", "frames", "counts")
_OF_TWO = ("route", "turns", "outline", "path", "beside", "between", "sentence", "link", "sizes")
TEMPLATES = (*_OF_TWO, *(f"{end}{name}" for end in ("", "1st ", "2nd ") for name in _OF_ONE))

_NAME, _IDENTITY = "NAME", "IDENTITY"
_WINDOW = 5
_LEAST_STATED = 0.5  # for an opinion that the encoder sees to be a "frame" or a "link"
_SIGNS = {"positive": 1, "negative": -1}
_SORTS = {"GPE": "place", "LOC": "place", "NORP": "group"}
_CLASSES = {
    "for": "attitude+", "against": "attitude-", "good": "judgement+", "bad": "judgement-",
    "mildly good": "judgement+", "mildly bad": "judgement-",
    "leaning good": "leaning+", "leaning bad": "leaning-",
}  # fmt: skip


class Features(NamedTuple):
    facts: dict[str, list[str]]  # the values that each template takes
    pools: dict[str, list[int]]  # the rows of word vectors that each template sums


class _Place(NamedTuple):
    """Where a mention stands in its sentence."""

    phrase: list[int]  # up to the head of the largest phrase that it modifies: "Holm's aide"
    lineage: list[int]  # from there to the root
    role: str  # its relation, or its preposition
    governor: int


class Describer:
    """The features of one passage's mentions, which are given by their heads."""

    def __init__(self, passage: Passage, candidates: Sequence[Candidate]) -> None:
        self._parse, self._passage = passage.parse, passage
        self.words = dict(zip(passage.tokens, map(self._hide, passage.tokens), strict=True))
        self._classes = dict(zip(passage.tokens, map(_CLASSES.get, passage.classes), strict=True))
        self._unnamed = [token for token, word in self.words.items() if word != _NAME]
        self._stated = [
            (c.pair.holder.head, c.pair.target.head, _SIGNS[c.polarity], self._is_said(c.pair))
            for c in candidates
            if c.stated >= _LEAST_STATED
        ]
        self._mention = cache(self._of_mention)

    def tone(self, token: int) -> Features:
        facts, pools = self._mention(token)
        context = [t for t in self._unnamed if t != token]
        near = [t for t in context if abs(t - token) <= _WINDOW]
        return Features(
            facts | {"sentence": self._bag(context)},
            pools | {"sentence": self._vectors(context), "near": self._vectors(near)},
        )

    def pair(self, earlier: int, later: int) -> Features:
        features = self._of_link(earlier, later)
        for prefix, token in (("1st ", earlier), ("2nd ", later)):
            facts, pools = self._mention(token)
            features.facts.update({prefix + name: values for name, values in facts.items()})
            features.pools.update({prefix + name: rows for name, rows in pools.items()})
        return features

    def _of_mention(self, token: int) -> Features:
        parse, word = self._parse, self._word
        phrase, lineage, role, governor = self._place(token)
        inner = (t for t in phrase[:-1] if word(parse.heads[t]) != _NAME or parse.deps[t] == "poss")
        links = " ".join(parse.deps[t] for t in inner)
        below = parse.subtree(governor)
        scope = [t for t in self._unnamed if t in below and t != token]
        before = [t for t in self._unnamed if t < token][-_WINDOW:]
        after = [t for t in self._unnamed if t > token][:_WINDOW]
        mood = f"{is_negated(parse, governor)} {self._is_unreal(governor)}"
        facts = {
            "role": [
                role,
                self._sort(token),
                f"{role} of {links}",
                f"{role} in {parse.deps[governor]}",
                f"{role} to {self._kind(governor)} {mood}",
            ],
            "governor": [word(governor), f"{role} {word(governor)}"],
            "modifies": [word(t) for t in phrase[1:]],
            "scope": self._bag(scope),
            "near": self._counted_classes(before + after),
            "before": [" ".join(map(word, before[-size:])) for size in (1, 2)],
            "after": [" ".join(map(word, after[:size])) for size in (1, 2)],
            "frames": [f"holds {s}" for h, _, s, said in self._stated if h in phrase and not said]
            + [f"undergoes {s} {said}" for _, t, s, said in self._stated if t in phrase],
            "counts": [f"depth {len(lineage).bit_length()}", mood, f"links {links}"],
        }
        return Features(facts, {"scope": self._vectors(scope)})

    def _of_link(self, earlier: int, later: int) -> Features:
        parse, word = self._parse, self._word
        first, second = self._place(earlier), self._place(later)
        up, down = list(first.lineage), list(second.lineage)
        while len(up) > 1 and len(down) > 1 and up[-2] == down[-2]:
            del up[-1], down[-1]
        path = [t for t in up[1:] + down[-2:0:-1] if t != down[0]]
        steps = [parse.deps[t] + ">" for t in up[:-1]] + ["<" + parse.deps[t] for t in down[-2::-1]]
        known = {*path, up[0], down[0]}
        beside = [c for t in path for c in parse.children[t] if c not in known and word(c) != _NAME]
        negated = "neg" in [parse.deps[t] for t in beside]
        rest = [t for t in self._unnamed if t not in (earlier, later)]
        between = [t for t in rest if earlier < t < later]
        # A name and its titles are one word.
        distance = sum(not word(t) == word(t + 1) == _NAME for t in range(earlier, later))
        on_path, roles = self._counted_classes(path), f"{first.role} {second.role}"
        facts = {
            "route": [" ".join(steps), roles, f"{self._sort(earlier)}-{self._sort(later)}"],
            "turns": [a + b for a, b in pairwise(["^", *steps, "$"])],
            "outline": [" ".join([roles, *map(self._kind, path)])],
            "path": self._bag(path)
            + [f"{word(t)} {first.role}" for t in path]
            + [f"{name} {first.role} {negated}" for name in on_path],
            "beside": [word(t) for t in beside if parse.deps[t] != "punct"],
            "between": self._bag(between),
            "sentence": self._bag(rest),
            "link": [
                f"{way} {sign}"
                for way, holder, target in (("forward", first, second), ("backward", second, first))
                for h, t, sign, said in self._stated
                if h in holder.phrase and t in target.phrase and not said
            ],
            "sizes": [
                f"distance {distance.bit_length()}",
                f"path {len(steps).bit_length()}",
                f"names between {max(distance - len(between) - 1, 0).bit_length()}",
                f"one governor {first.governor == second.governor}",
            ],
        }
        pools = {"path": path, "between": between, "sentence": rest}
        return Features(facts, {name: self._vectors(tokens) for name, tokens in pools.items()})

    def _place(self, token: int) -> _Place:
        parse, phrase = self._parse, [token]
        while parse.deps[token] in (*MODIFIERS, "appos", "conj"):
            if parse.tags[parse.heads[token]].startswith("V"):
                break
            phrase.append(token := parse.heads[token])
        role, governor = parse.deps[token], parse.heads[token]
        if role == "pobj":
            role, governor = self._word(governor), parse.heads[governor]
        return _Place(phrase, [token, *parse.ancestors(token)], role, governor)

    def _hide(self, token: int) -> str:
        shown = self._passage.words[token - self._passage.tokens.start]
        if shown in NAMES:
            return _NAME
        lemma = "he" if shown in ("he", "him", "his") else self._parse.lemmas[token].lower()
        return _IDENTITY if lemma in group_of("identities") else lemma

    def _word(self, token: int) -> str:
        return self.words.get(token, "")

    def _sort(self, token: int) -> str:
        return _SORTS.get(self._parse.entity_labels[token], "agent")

    def _kind(self, token: int) -> str:
        tag = "NNP" if self._word(token) == _NAME else self._parse.tags[token]
        return self._classes.get(token) or (self._word(token) if tag == "IN" else tag[:1])

    def _is_said(self, pair: Pair) -> bool:
        """The holder passes judgement ("a liar," Holm said), and is not reported to ("blamed")."""
        is_reported = any(self._classes[token] in ("attitude+", "attitude-") for token in pair.link)
        return pair.voice == 1 and not (is_reported and pair.holder.head in self.words)

    def _is_unreal(self, verb: int) -> bool:
        """Whether it is asked, supposed or only possible."""
        parse, unsaid = self._parse, word_groups("unsaid")
        signs = {*unsaid["condition"], *unsaid["modal"], "to", "?"} - {"will", "would"}
        return any(
            parse.lower[c] in signs and parse.deps[c] != "prep" for c in parse.children[verb]
        )

    def _bag(self, tokens: Sequence[int]) -> list[str]:
        return [*map(self._word, tokens), *self._counted_classes(tokens)]

    def _counted_classes(self, tokens: Iterable[int]) -> list[str]:
        """Each class of evaluative words, once for each word of it: "leaning-1", "leaning-2"."""
        counts = Counter(filter(None, map(self._classes.get, tokens)))
        return [f"{name}{n + 1}" for name, count in counts.items() for n in range(count)]

    def _vectors(self, tokens: Iterable[int]) -> list[int]:
        """Those of the content words that are not hidden."""
        parse = self._parse
        shown = (t for t in tokens if self._word(t) not in (_NAME, _IDENTITY))
        return [
            row for t in shown if parse.tags[t][0] in "NVJR" and (row := parse.vector_rows[t]) >= 0
        ]
