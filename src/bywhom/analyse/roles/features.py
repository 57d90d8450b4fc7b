"""What an article shows of a person's role, and of the organisations that they might belong to."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.token_records import Phrase, Resolution
from bywhom.language.encoder import encode
from bywhom.language.parse import Parse
from bywhom.language.quotations import find_quotations, quote_depths
from bywhom.language.vectors import word_vectors
from bywhom.learn.scorer import Features
from bywhom.records import Attested, Chain, Span

_PARTY_LETTER = re.compile(r"(?<=[,(] |.\()[A-Z](?=[-–)])")  # "Holm, R-Ohio" and "Holm (D)"
_MOST_USES = 12  # of a person's name that are looked at
_NEAR = 14  # tokens around each use
_COMMONEST = 4  # of the article's organisations are candidates for everyone


def _vector(parse: Parse, tokens: list[int]) -> NDArray[np.float32]:
    total = word_vectors()[parse.vector_rows[tokens]].sum(0)
    return total / max(float(np.sqrt(total.dot(total))), 1e-6)


class Cast:
    """One article's people and organisations, leaving out what stands in quotations."""

    def __init__(self, parse: Parse, resolution: Resolution) -> None:
        self.parse, self.encoding = parse, encode(parse)
        depths = quote_depths(parse, find_quotations(parse))
        self.uses: dict[int, list[range]] = defaultdict(list)
        self.organisations: dict[Span, Phrase] = {}
        for phrase, chain in zip(resolution.phrases, resolution.chain_of, strict=True):
            if depths[phrase.head]:
                continue
            if resolution.chains[chain].name:
                self.uses[chain] += [phrase.tokens] * (phrase.form == "name")
            elif phrase.form == "name" or phrase.kind == "organisation":
                has_article = parse.tags[phrase.tokens.start] in ("DT", "PRP$")
                self.organisations[parse.span(phrase.tokens[has_article:] or phrase.tokens)] = (
                    phrase
                )
        for match in _PARTY_LETTER.finditer(parse.text):
            if (at := parse.tokens(span := Span(*match.span()))) and not depths[at.start]:
                self.organisations[span] = Phrase(at, at.start, "name", "other")
        self.spans = sorted(self.organisations)
        self.keys = {span: " ".join(span.of(parse.text).lower().split()) for span in self.spans}
        self.counts = Counter(self.keys.values())
        first = {self.keys[span]: span for span in reversed(self.spans)}
        self.names = sorted(use.start for uses in self.uses.values() for use in uses)
        self.chains = resolution.chains
        self.vector = cache(lambda token: _vector(parse, [token]))
        self.commonest = [first[key] for key, _ in self.counts.most_common(_COMMONEST)]
        opening = [t for t, pos in enumerate(parse.pos[:600]) if pos in ("NOUN", "VERB")]
        self.subject = 2 * _vector(parse, opening)  # what the article is about

    def people(self) -> Iterator["Person"]:
        for chain, uses in self.uses.items():
            if uses:
                yield Person(self, chain, uses[:_MOST_USES])


class Person:
    def __init__(self, cast: Cast, number: int, uses: list[range]) -> None:
        self.cast, self.parse, self.number, self.uses = cast, cast.parse, number, uses
        self.chain: Chain = cast.chains[number]

    @cached_property
    def guessed_role(self) -> NDArray[np.float32]:
        """The encoder's. The first use of a name is the one that has the description."""
        by_use = [self.cast.encoding.capacities[use.start : use.stop].mean(0) for use in self.uses]
        return (by_use[0] + np.mean(by_use, 0)) / 2

    @cached_property
    def _titles(self) -> NDArray[np.float32]:
        parse = self.parse
        return _vector(parse, [parse.root(parse.tokens(d.span)) for d in self.chain.descriptions])

    def role_inputs(
        self, organisation: Attested | None, party: Attested | None
    ) -> NDArray[np.float32]:
        parse = self.parse
        described = [t for d in self.chain.descriptions for t in parse.tokens(d.span)]
        around = [
            token
            for use in self.uses[:2]
            for token in parse.sentences[parse.sentence_of[use.start]][:60]
            if parse.pos[token] in ("NOUN", "VERB")
        ]
        employer = list(parse.tokens(organisation.evidence)) if organisation else []
        vectors = (
            _vector(parse, described),
            self._titles,
            _vector(parse, employer),
            _vector(parse, around),
        )
        flags = np.array([bool(described), bool(organisation), bool(party)], np.float32)
        return np.hstack([np.log(self.guessed_role + 0.01) / 4, flags, *vectors, self.cast.subject])

    @cached_property
    def candidates(self) -> dict[Span, Features]:
        """Each candidate for their organisation or party, where it stands nearest to them."""
        cast, parse = self.cast, self.parse
        every = [token for use in self.uses for token in use]
        pointed = {
            f"{pointer}_{which}": cast.encoding.pointed(pointer, tokens)
            for pointer in ("organisation", "party")
            for which, tokens in (("first", self.uses[0]), ("all", every))
        }
        near = [range(use.start - _NEAR, use.stop + _NEAR) for use in self.uses]
        near += [range(t, t + 1) for t, p in pointed["organisation_all"].items() if p > 0.02]
        near += [parse.tokens(description.span) for description in self.chain.descriptions]
        found = list(cast.commonest)
        for run in near:
            start, stop = (
                parse.starts[min(max(t, 0), len(parse) - 1)] for t in (run.start, run.stop)
            )
            found += cast.spans[
                bisect_left(cast.spans, (start,)) : bisect_left(cast.spans, (stop,))
            ]
        places: dict[str, list[Span]] = defaultdict(list)
        offsets = {span: self._offset(span) for span in set(found)}
        for span in sorted(offsets, key=lambda span: (abs(offsets[span]), span)):
            places[cast.keys[span]].append(span)
        shared: Features = {f"{name}_none": own.get(-1, 0) for name, own in pointed.items()}
        shared |= {f"role_{at}": chance for at, chance in enumerate(self.guessed_role.tolist())}
        return {
            own[0]: shared | self._features(own, offsets[own[0]], pointed)
            for own in places.values()
        }

    def _offset(self, span: Span) -> int:
        """In tokens from the nearest use of the name; negative if before it."""
        organisation = self.cast.organisations[span].tokens
        apart = (
            organisation.start - u.stop + 1
            if organisation.start > u.start
            else organisation.stop - u.start - 1
            for u in self.uses
        )
        return min(apart, key=abs)

    def _features(
        self, spans: list[Span], offset: int, pointed: dict[str, dict[int, float]]
    ) -> Features:
        cast, parse, span = self.cast, self.parse, spans[0]
        organisation, descriptions = cast.organisations[span], self.chain.descriptions
        tokens = {token for own in spans for token in cast.organisations[own].tokens}
        start, stop = sorted((organisation.head, organisation.head - offset))
        words = cast.keys[span].split()
        return {
            **{
                name: sum(p for t, p in own.items() if t in tokens) for name, own in pointed.items()
            },
            "offset": offset,
            "same_sentence": parse.sentence_of[organisation.head]
            == parse.sentence_of[self.uses[0].start],
            "names_between": bisect_left(cast.names, stop) - bisect_left(cast.names, start + 1),
            "times_near": len(spans),
            "times": cast.counts[cast.keys[span]],
            "in_description": next(
                (at for at, d in enumerate(descriptions) if d.span.overlaps(span)), -1
            ),
            "descriptions": len(descriptions),
            "title": descriptions[0].head if descriptions else "",
            "title_likeness": float(self._titles @ cast.vector(organisation.head)),
            "kind": organisation.kind,
            "form": organisation.form,
            "words": len(words),
            "letters": span.end - span.start,
            "first_word": "" if organisation.tokens.start in cast.names else words[0],
            "last_word": words[-1],
            "entity": parse.entity_labels[organisation.head],
            "dep": parse.deps[organisation.head],
            "governor": parse.lower[parse.heads[organisation.head]]
            if parse.pos[parse.heads[organisation.head]] != "PROPN"
            else "",
            "tag_before": parse.tags[organisation.tokens.start - 1],
            "tag_after": parse.tags[organisation.tokens.stop % len(parse)],
        }
