"""From a word to the holder or target that it stands for."""

from typing import NamedTuple

from bywhom.analyse.units import Phrase, Resolution
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups
from bywhom.records import Chain, Span, Statement

_FIRST_PERSON = frozenset({"i", "me", "my", "we", "us", "our"})
_MODIFIERS = frozenset({"compound", "amod", "nmod", "poss"})
_COMPLEMENTS = frozenset({"of", "on", "for", "against"})
_LONGEST_LABEL = 8  # tokens


class Party(NamedTuple):
    span: Span
    chain: int | None
    label: str
    certainty: float = 1.0  # that the span stands for what the label says


class Cast:
    """The people, organisations, places and topics of one article."""

    def __init__(self, parse: Parse, resolution: Resolution) -> None:
        self._parse, self._resolution = parse, resolution
        self._nouns = {key: frozenset(words) for key, words in word_groups("targets").items()}
        self._named = {
            chain
            for phrase, chain in zip(resolution.phrases, resolution.chain_of, strict=True)
            if phrase.form == "name"
        }

    def named_mentions(self) -> list[int]:
        """The heads of the names, and of the phrases that stand for a named person or body."""
        return sorted(
            {
                phrase.head
                for index, phrase in enumerate(self._resolution.phrases)
                if phrase.form == "name"
                or (
                    self._resolution.chain_of[index] in self._named
                    and self._chain(index).kind != "other"
                    and self._parse.tags[phrase.head][0] != "W"
                )
            }
        )

    def is_first_person(self, token: int) -> bool:
        return self._parse.lower[token] in _FIRST_PERSON and self._parse.words[token] != "US"

    def speaker(self, statement: Statement) -> Party | None:
        if statement.source is None or statement.chain is None:
            return None
        chain = self._resolution.chains[statement.chain]
        if chain.kind == "other" or self._is_vague(chain):
            return None
        return Party(statement.source, statement.chain, chain.label, statement.confidence or 1.0)

    def holder(self, token: int) -> Party | None:
        """In "Holm's lawyer" it is the lawyer; in "Holm's letter" it is Holm."""
        for index in reversed(self._enclosing(token)):
            if self._can_hold(index):
                return self._party(index)
        return None

    def target(self, token: int) -> Party | None:
        """In "Holm's plan" it is the plan; in "Holm's remarks" it is Holm."""
        parse = self._parse
        if parse.tags[token] == "VBG":
            return self._activity(token)
        enclosing = self._enclosing(token)
        if not enclosing:
            return None
        index = enclosing[-1]
        head = self._phrase(index).head
        if parse.lemmas[head].lower() in self._nouns["conduct"]:
            owners = (c for c in parse.children[head] if parse.deps[c] == "poss")
            owner = self._resolution.phrase_of.get(next(owners, -1))
            if owner is not None and self._can_hold(owner):
                return self._party(owner)
        if self._resolution.chain_of[index] in self._named:
            return self._party(index)
        return self._topic(index)

    def _enclosing(self, token: int) -> list[int]:
        """The token's phrase, then each that it modifies."""
        parse, phrase_of = self._parse, self._resolution.phrase_of
        found = [phrase_of[token]] if token in phrase_of else []
        while parse.deps[token] in _MODIFIERS and (token := parse.heads[token]) in phrase_of:
            found.append(phrase_of[token])
        return found

    def _can_hold(self, index: int) -> bool:
        chain = self._chain(index)
        if chain.kind == "place":
            return self._resolution.chain_of[index] in self._named
        return chain.kind != "other" and not self._is_vague(chain)

    def _is_vague(self, chain: Chain) -> bool:
        return chain.label.lower() in self._nouns["pronoun"] and chain.label != "US"

    def _topic(self, index: int) -> Party | None:
        parse, phrase, chain = self._parse, self._phrase(index), self._chain(index)
        if phrase.form == "pronoun":
            return None if self._is_vague(chain) else self._party(index)
        tokens = self._with_complement(phrase)
        is_bare = not any(
            parse.deps[t] in _MODIFIERS or t > phrase.head for t in tokens if t != phrase.head
        )
        is_empty = parse.pos[phrase.head] not in ("NOUN", "PROPN")
        if is_empty or (is_bare and parse.lemmas[phrase.head].lower() in self._nouns["vague"]):
            return None
        return Party(parse.span(tokens), self._resolution.chain_of[index], self._label(tokens))

    def _with_complement(self, phrase: Phrase) -> range:
        """Add what says which one is meant: "the ban on fishing"."""
        parse, after = self._parse, phrase.tokens.stop
        if after in parse.children[phrase.head] and parse.lower[after] in _COMPLEMENTS:
            for noun in parse.children[after]:
                if (
                    parse.deps[noun] == "pobj"
                    and after < noun < phrase.tokens.start + _LONGEST_LABEL
                ):
                    return range(phrase.tokens.start, noun + 1)
        return phrase.tokens

    def _activity(self, verb: int) -> Party | None:
        """What someone "opposes" or "is proud of": "raising taxes"."""
        tokens = range(verb, self._parse.subtree(verb).stop)
        if len(tokens) > _LONGEST_LABEL:
            return None
        return Party(self._parse.span(tokens), None, self._label(tokens))

    def _label(self, tokens: range) -> str:
        """The wording, except that "her plan" becomes "Ida Holm's plan"."""
        parse = self._parse
        owner = self._resolution.phrase_of.get(tokens.start)
        if parse.tags[tokens.start] == "PRP$" and len(tokens) > 1 and owner is not None:
            if self._resolution.chain_of[owner] in self._named:
                return f"{self._chain(owner).label}'s {parse.wording(tokens[1:])}"
        return parse.wording(tokens)

    def _party(self, index: int) -> Party:
        return Party(
            self._parse.span(self._phrase(index).tokens),
            self._resolution.chain_of[index],
            self._chain(index).label,
            self._resolution.certainty[index],
        )

    def _phrase(self, index: int) -> Phrase:
        return self._resolution.phrases[index]

    def _chain(self, index: int) -> Chain:
        return self._resolution.chains[self._resolution.chain_of[index]]
