"""From a word to the holder or target that it stands for."""

from typing import NamedTuple

from bywhom.analyse.opinions.blind import NAME, BlindText
from bywhom.analyse.opinions.grammar import objects_of
from bywhom.analyse.opinions.wording import MODIFIERS, activity_tokens, topic_tokens
from bywhom.analyse.units import Resolution
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups
from bywhom.records import Span, Statement

_FIRST_PERSON = frozenset({"i", "me", "my", "we", "us", "our"})
_LIKELY = 0.5


class Party(NamedTuple):
    span: Span
    chain: int | None
    label: str
    certainty: float = 1.0  # that the span stands for what the label says


class Cast:
    """The people, organisations, places and topics of one article. An `index` is a phrase's."""

    def __init__(self, parse: Parse, text: BlindText, resolution: Resolution) -> None:
        self._parse, self._text, self._resolution = parse, text, resolution
        self._phrases, self._chain_of = resolution.phrases, resolution.chain_of
        self._names = {
            index
            for index, phrase in enumerate(self._phrases)
            if phrase.form == "name"
            or (len(phrase.tokens) == 1 and text.words[phrase.head] == NAME)
        }
        self._named_chains = {self._chain_of[index] for index in self._names}
        self._first_names = {self._setting(i): i for i in sorted(self._names, reverse=True)}

    def named_mentions(self) -> list[int]:
        """The heads of the names, and of the phrases that stand for a named person or body."""
        heads = {p.head for index, p in enumerate(self._phrases) if self._stands_for_a_name(index)}
        return sorted(head for head in heads if not self._is_in_title(head))

    def chain_at(self, token: int) -> int | None:
        index = self._resolution.phrase_of.get(token)
        return None if index is None else self._chain_of[index]

    def is_first_person(self, token: int) -> bool:
        return self._parse.lower[token] in _FIRST_PERSON and self._parse.words[token] != "US"

    def is_agent(self, chain: int | None) -> bool:
        """People, a body, or anything with a name, since the kind of a name is often a guess."""
        if chain is None:
            return False
        is_people = self._resolution.chains[chain].kind in ("person", "organisation")
        return (is_people or chain in self._named_chains) and self._is_resolved(chain)

    def is_place(self, chain: int | None) -> bool:
        return chain is not None and self._resolution.chains[chain].kind == "place"

    def speaker(self, statement: Statement) -> Party | None:
        source, chain = statement.source, statement.chain
        if source is None or chain is None or not self.is_agent(chain):
            return None
        whole = self._resolution.chains[chain]
        if whole.name and not statement.speaker:
            return None  # too doubtful to be given the statement, and so its opinions
        return Party(source, chain, whole.label, statement.confidence or 1.0)

    def holder(self, token: int) -> Party | None:
        """In "Holm's lawyer" it is the lawyer; in "Holm's letter" it is Holm."""
        agents = [i for i in self._enclosing(token) if self.is_agent(self._chain_of[i])]
        return self._party(agents[-1]) if agents else None

    def target(self, token: int, is_exact: bool = False) -> Party | None:
        """In "Holm's plan" it is the plan, unless `is_exact`; in "Holm's remarks" it is Holm."""
        if self._parse.tags[token] == "VBG":
            return self._topic(activity_tokens(self._parse, token), None)
        if not (enclosing := self._enclosing(token)):
            return None
        index = self._answerable(enclosing[0 if is_exact else -1])
        index = self._name_beside(index)
        phrase, chain = self._phrases[index], self._chain_of[index]
        if chain in self._named_chains or phrase.form == "pronoun":
            return self._party(index) if self._is_resolved(chain) else None
        return self._topic(topic_tokens(self._parse, phrase), chain)

    def _stands_for_a_name(self, index: int) -> bool:
        chain = self._chain_of[index]
        return index in self._names or (
            chain in self._named_chains
            and self._resolution.chains[chain].kind != "other"
            and self._parse.tags[self._phrases[index].head] not in ("PRP$", "WP", "WP$", "WDT")
        )

    def _is_in_title(self, token: int) -> bool:
        """As "Alaska" is in "Alaska Senator Ida Holm" and in "Ida Holm of Alaska"."""
        parse = self._parse
        around = [self._phrases[index].head for index in self._enclosing(token)]
        if parse.lower[link := parse.heads[token]] == "of":
            around.append(parse.heads[link])
        return any(head != token and self._is_person(head) for head in around)

    def _is_person(self, token: int) -> bool:
        index = self._resolution.phrase_of.get(token)
        return index is not None and index in self._names and self._phrases[index].kind == "person"

    def _describes(self, token: int) -> bool:
        """As "Republican" does in "Ida Holm, Alaska Republican"."""
        is_beside = self._parse.deps[token] == "appos" and not self._is_person(token)
        return is_beside and self._is_person(self._parse.heads[token])

    def _is_resolved(self, chain: int) -> bool:
        label = self._resolution.chains[chain].label
        return label in ("US", "WHO") or label.lower() not in word_groups("targets")["pronoun"]

    def _enclosing(self, token: int) -> list[int]:
        """The token's phrase, then each that it modifies or describes."""
        parse, phrase_of = self._parse, self._resolution.phrase_of
        found = [phrase_of[token]] if token in phrase_of else []
        while found and (parse.deps[token] in MODIFIERS or self._describes(token)):
            if (token := parse.heads[token]) in phrase_of:
                found.append(phrase_of[token])
        return found

    def _answerable(self, index: int) -> int:
        """The phrase of whoever's conduct this is, or else the phrase itself."""
        parse, head = self._parse, self._phrases[index].head
        noun, nouns = parse.lemmas[head].lower(), word_groups("targets")
        owners = self._text.below(head, "poss") if noun in nouns["conduct"] else []
        if noun in nouns["quality"] and not owners:
            owners = [t for t in objects_of(self._text, head, "of") if self._is_person(t)]
        agents = (owner for owner in owners if self.is_agent(self.chain_at(owner)))
        return next((self._resolution.phrase_of[owner] for owner in agents), index)

    def _name_beside(self, index: int) -> int:
        """The phrase of the name in "another senator, Ida Holm", or else the phrase itself."""
        head = self._phrases[index].head
        names = [token for token in self._text.below(head, "appos") if self._is_person(token)]
        is_one = len(names) == 1 and not self._parse.tags[head].endswith("S")
        is_unnamed = self._resolution.chains[self._chain_of[index]].name is None
        is_someone = self._phrases[index].personhood >= _LIKELY
        return (
            self._resolution.phrase_of[names[0]] if is_one and is_unnamed and is_someone else index
        )

    def _topic(self, tokens: range | None, chain: int | None) -> Party | None:
        """Its label is its wording, except that "her plan" becomes "Ida Holm's plan"."""
        if tokens is None:
            return None
        parse, owner = self._parse, self.chain_at(tokens.start)
        label = parse.wording(tokens)
        is_owned = parse.tags[tokens.start] == "PRP$" and len(tokens) > 1
        if is_owned and owner is not None and owner in self._named_chains:
            label = f"{self._resolution.chains[owner].label}'s {parse.wording(tokens[1:])}"
        return Party(parse.span(tokens), chain, label)

    def _party(self, index: int) -> Party:
        """In "Holm said that she backs it", its span is "Holm"."""
        chain, shown = self._chain_of[index], index
        if index not in self._names:
            shown = self._first_names.get(self._setting(index), index)
        span = self._parse.span(self._phrases[shown].tokens)
        label = self._resolution.chains[chain].label
        return Party(span, chain, label, self._resolution.certainty[index])

    def _setting(self, index: int) -> tuple[int, int]:
        return self._chain_of[index], self._parse.sentence_of[self._phrases[index].head]
