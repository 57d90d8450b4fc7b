"""Who could hold an opinion, and whom or what it could be about."""

from typing import Literal, NamedTuple

from bywhom.analyse.opinions.topics import MODIFIERS, activity_tokens, topic_tokens
from bywhom.analyse.token_records import Resolution
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups
from bywhom.records import MentionForm, Span, Statement

# A named person; anything else with a name; people or a body with no name; anything else.
Sort = Literal["person", "name", "group", "topic"]


class Party(NamedTuple):
    """One mention of a possible holder or target."""

    head: int
    span: Span
    chain: int | None
    label: str
    sort: Sort
    form: MentionForm
    certainty: float = 1.0  # that the span stands for what the label says

    @property
    def identity(self) -> tuple[int | None, str]:
        return self.chain, self.label


class Parties:
    """The people, organisations, places and topics of one article. An `index` is a phrase's."""

    def __init__(self, parse: Parse, resolution: Resolution) -> None:
        self._parse, self._resolution = parse, resolution
        phrases = resolution.phrases
        self._named = {
            c for p, c in zip(phrases, resolution.chain_of, strict=True) if p.form == "name"
        }
        self._headed = {phrase.head: index for index, phrase in enumerate(phrases)}

    def within(self, tokens: range) -> list[Party]:
        found = (
            self._party(self._headed[token]) if token in self._headed else self._activity(token)
            for token in tokens
        )
        return [party for party in found if party]

    def speaker(self, statement: Statement, passage: range) -> Party | None:
        """One who is named in the passage is as sure as their name; any other, as the statement."""
        source, chain = statement.source, statement.chain
        if source is None or chain is None or not (tokens := self._parse.tokens(source)):
            return None
        whole, sort, head = (
            self._resolution.chains[chain],
            self._sort(chain),
            self._parse.root(tokens),
        )
        if whole.name and not statement.speaker:
            return None  # too doubtful to be given the statement, and so its opinions
        if sort == "topic" or not self._is_resolved(chain) or self._is_part(head, chain):
            return None
        index = self._resolution.phrase_of.get(head)
        form: MentionForm = "nominal"
        certainty = statement.confidence or 1.0
        if index is not None:  # the name alone, where the source is "Ida Holm, the mayor"
            phrase = self._resolution.phrases[index]
            source, form = self._parse.span(phrase.tokens), phrase.form
            if form == "name" and head in passage:
                certainty = self._resolution.certainty[index]
        return Party(head, source, chain, whole.label, sort, form, certainty)

    def _sort(self, chain: int) -> Sort:
        whole = self._resolution.chains[chain]
        if whole.name:
            return "person"
        if chain in self._named:
            return "name"
        return "group" if whole.kind in ("person", "organisation") else "topic"

    def _party(self, index: int) -> Party | None:
        parse, resolution = self._parse, self._resolution
        phrase, chain = resolution.phrases[index], resolution.chain_of[index]
        head, sort, label = phrase.head, self._sort(chain), resolution.chains[chain].label
        if not self._is_resolved(chain) or (sort != "person" and self._is_beside_the_point(head)):
            return None
        tokens: range | None = phrase.tokens
        if self._is_part(head, chain):
            return Party(
                head,
                parse.span(phrase.tokens),
                None,
                parse.wording(phrase.tokens),
                "topic",
                phrase.form,
            )
        if sort in ("group", "topic") and phrase.form != "pronoun":
            tokens = topic_tokens(parse, phrase)
            label = self._topic_label(tokens) if tokens else ""
        if not tokens:
            return None
        certainty = resolution.certainty[index] if tokens is phrase.tokens else 1.0
        return Party(head, parse.span(tokens), chain, label, sort, phrase.form, certainty)

    def _activity(self, token: int) -> Party | None:
        tokens = activity_tokens(self._parse, token)
        if not tokens:
            return None
        return Party(
            token, self._parse.span(tokens), None, self._parse.wording(tokens), "topic", "nominal"
        )

    def _is_resolved(self, chain: int) -> bool:
        label = self._resolution.chains[chain].label
        return label in ("US", "WHO") or label.lower() not in word_groups("targets")["pronoun"]

    def _is_part(self, head: int, chain: int) -> bool:
        """ "Two Republicans" and "some Republicans" must not stand for "Republicans"."""
        parse = self._parse
        whole = self._resolution.chains[chain]
        return not whole.name and any(
            (parse.deps[child] == "nummod" or parse.lower[child] in word_groups("targets")["part"])
            and parse.lower[child] not in whole.label.lower().split()
            for child in parse.children[head]
            if child < head and parse.tags[head].endswith("S")
        )

    def _is_beside_the_point(self, head: int) -> bool:
        """Whether the phrase only describes another, or stands in for a person who is named."""
        parse = self._parse
        above, dep = parse.heads[head], parse.deps[head]
        if dep in MODIFIERS and (dep != "poss" or self._is_person(above)):
            return True  # "the Ohio budget", "Ohio's Tom Varga"
        if dep in ("attr", "oprd") or (dep == "appos" and self._is_person(above)):
            return True  # "is a disaster", "Ida Holm, a Republican"
        if parse.lower[above] == "of" and self._is_person(parse.heads[above]):
            return True  # "Ida Holm of Alaska"
        is_conduct = parse.lemmas[head].lower() in word_groups("targets")["conduct"]
        return parse.entity_labels[head] in ("DATE", "TIME") or any(
            self._is_person(child)  # "another senator, Ida Holm", "Holm's remarks"
            for child in parse.children[head]
            if parse.deps[child] == "appos" or (is_conduct and parse.deps[child] == "poss")
        )

    def _is_person(self, token: int) -> bool:
        index = self._headed.get(token)
        return index is not None and self._sort(self._resolution.chain_of[index]) == "person"

    def _topic_label(self, tokens: range) -> str:
        """Its wording, except that "her plan" becomes "Ida Holm's plan"."""
        parse, resolution = self._parse, self._resolution
        index = self._headed.get(tokens.start)
        is_owned = parse.tags[tokens.start] == "PRP$" and len(tokens) > 1
        if is_owned and index is not None and (owner := resolution.chain_of[index]) in self._named:
            return f"{resolution.chains[owner].label}'s {parse.wording(tokens[1:])}"
        return parse.wording(tokens)
