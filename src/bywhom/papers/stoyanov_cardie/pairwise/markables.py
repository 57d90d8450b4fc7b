"""What the pair features need to know of each noun phrase by itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from bywhom.analyse.coreference.referents import noun_gender
from bywhom.analyse.mentions import pronoun_class
from bywhom.analyse.token_records import Phrase
from bywhom.language import census, wordnet
from bywhom.language.names import Gender, bare, is_title, parse_name, title_gender
from bywhom.language.parse import Parse
from bywhom.language.quotations import find_quotations, quote_depths

_DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})
_ARTICLES = _DEMONSTRATIVES | {"the", "a", "an"}
_CONTENT = frozenset({"NOUN", "PROPN", "ADJ", "NUM", "VERB", "X"})
_MODIFIERS = frozenset({"compound", "amod", "nmod"})
_INSIDE_NOUN_PHRASE = _MODIFIERS | {"poss", "appos", "conj", "pobj", "prep"}
_NUMBERS = dict.fromkeys(("i", "he", "she", "it"), "one") | dict.fromkeys(("we", "they"), "many")
_CLASSES = {"person": "person", "organisation": "group", "place": "place"}


@dataclass(frozen=True, slots=True)
class Markable:
    """A noun phrase, described. The empty string means unknown, and -1 none."""

    phrase: Phrase
    start: int
    stop: int
    head: int
    sentence: int
    paragraph: int
    # Wording
    string: str  # in lower case; for a pronoun, its subject form
    undetermined: str  # the same without an article or demonstrative
    noun: str  # the lemma of a common noun at its head
    words: tuple[str, ...]  # the content words
    modifiers: frozenset[str]
    names: frozenset[str]  # the words that are proper nouns
    # Form
    pronoun: bool
    name: bool
    title: bool
    definite: bool
    demonstrative: bool
    indefinite: bool
    quoted: bool
    # Meaning
    number: str
    gender: str
    semantic_class: str
    animacy: str
    # Grammar, where a number is a token
    subject: bool
    embedded: bool
    free: bool  # neither possessive nor reflexive, so it cannot be its own clause's subject
    governor: int  # the verb or noun that it is an argument of, perhaps through a preposition
    commands: int  # a subject commands the tokens after it, up to this one
    maximal: int  # the head of the largest noun phrase that it is part of
    apposed_to: int
    predicated_of: int
    joined_to: int  # the noun that it follows after a preposition or conjunction


def describe(parse: Parse, phrases: Sequence[Phrase]) -> tuple[list[Markable], list[int]]:
    """The markables, and the index of each phrase's own.

    "Mayor Ida Holm" and "Ida Holm" share a head. They are one markable, that of the narrower.
    """
    widest_first = sorted(phrases, key=lambda phrase: -len(phrase.tokens))
    narrowest = {phrase.head: phrase for phrase in widest_first}
    distinct = [phrase for phrase in dict.fromkeys(phrases) if narrowest[phrase.head] == phrase]
    describer = _Describer(parse, distinct)
    index = {phrase.head: at for at, phrase in enumerate(distinct)}
    return [describer.markable(p) for p in distinct], [index[phrase.head] for phrase in phrases]


class _Describer:
    def __init__(self, parse: Parse, phrases: Sequence[Phrase]) -> None:
        self.parse = parse
        self.depths = quote_depths(parse, find_quotations(parse))
        # A surname alone has the gender that the name showed elsewhere.
        self.genders = {
            parse.lower[phrase.tokens[-1]]: gender
            for phrase in reversed(phrases)
            if phrase.form == "name" and (gender := self._name_gender(phrase))
        }

    def markable(self, phrase: Phrase) -> Markable:
        parse, head = self.parse, phrase.head
        tokens = self._tokens(phrase)
        pronoun, name, nominal = (phrase.form == form for form in ("pronoun", "name", "nominal"))
        written = [bare(parse.words[t]) for t in tokens if parse.tags[t] != "POS"]
        content = {
            token: bare(parse.words[token])
            for token in tokens
            if (name or parse.pos[token] in _CONTENT) and parse.words[token][0].isalnum()
        }
        if pronoun:
            written, content = [pronoun_class(parse.words[head]) or parse.lower[head]], {}
        string = " ".join(written)
        opening = parse.lower[self._first_token(phrase)]
        role = self._role_bearer(head)
        subject = parse.deps[role] in ("nsubj", "nsubjpass")
        noun = parse.lemmas[head].lower() if nominal else ""
        return Markable(
            phrase=phrase,
            start=tokens.start,
            stop=min(tokens.stop, phrase.tokens.stop),
            head=head,
            sentence=parse.sentence_of[head],
            paragraph=parse.paragraph_of[head],
            string=string,
            undetermined=" ".join(word for word in written if word not in _ARTICLES) or string,
            noun=noun,
            words=tuple(content.values()),
            modifiers=frozenset(word for t, word in content.items() if t < head),
            names=frozenset(word for t, word in content.items() if name or self._is_proper(t)),
            pronoun=pronoun,
            name=name,
            title=nominal and is_title(parse.words[head]),
            definite=opening == "the",
            demonstrative=opening in _DEMONSTRATIVES,
            indefinite=nominal and not self._is_determined(tokens, opening),
            quoted=self.depths[head] > 0,
            number=_NUMBERS.get(string, "") if pronoun else self._number(phrase),
            gender=self._gender(phrase, string),
            semantic_class=_semantic_class(phrase, string, noun),
            animacy=_animacy(phrase, string),
            subject=subject,
            embedded=parse.deps[role] in _MODIFIERS and parse.heads[role] >= phrase.tokens.stop,
            free=parse.deps[head] != "poss" and not parse.lower[head].endswith(("self", "selves")),
            governor=self._governor(role),
            commands=parse.subtree(parse.heads[role]).stop if subject else -1,
            maximal=self._maximal(head),
            apposed_to=parse.heads[head] if parse.deps[head] == "appos" else -1,
            predicated_of=self._predicated_of(head),
            joined_to=self._joined_to(head),
        )

    def _tokens(self, phrase: Phrase) -> range:
        """A nominal ends at its head however it was marked, but keeps a name after "of":
        "the government of Peru" is not "the government of Chile"."""
        parse, head = self.parse, phrase.head
        if phrase.form != "nominal" or parse.pos[head] == "CCONJ":
            return phrase.tokens
        stop = head + 1
        if parse.lower[stop : stop + 1] == ["of"]:
            named = [c for c in parse.children[stop] if c > stop and self._is_proper(c)]
            stop = named[0] + 1 if named else stop
        return range(phrase.tokens.start, stop)

    def _first_token(self, phrase: Phrase) -> int:
        """A name is found without its article."""
        start = phrase.tokens.start
        return start - 1 if start and self.parse.deps[start - 1] == "det" else start

    def _is_proper(self, token: int) -> bool:
        parse = self.parse
        is_named = parse.pos[token] == "PROPN" or parse.entity_labels[token] == "NORP"
        return is_named and not is_title(parse.words[token])

    def _is_determined(self, tokens: range, opening: str) -> bool:
        has_owner = any(self.parse.tags[token] in ("POS", "PRP$") for token in tokens)
        return has_owner or opening == "the" or opening in _DEMONSTRATIVES

    def _number(self, phrase: Phrase) -> str:
        tag = self.parse.tags[phrase.head]
        if phrase.form == "name":  # "the United States" is one, and "Kurds" are many
            is_people = self.parse.entity_labels[phrase.head] == "NORP"
            return "many" if is_people and tag == "NNPS" else "one"
        return {"NN": "one", "NNP": "one", "NNS": "many", "NNPS": "many", "CC": "many"}.get(tag, "")

    def _gender(self, phrase: Phrase, string: str) -> str:
        if phrase.form == "pronoun":
            return string if string in ("he", "she", "it") else ""
        if phrase.kind != "person":
            return "" if self._number(phrase) == "many" else "it"
        if phrase.form == "name":
            shown = self.genders.get(self.parse.lower[phrase.tokens[-1]], "")
            return self._name_gender(phrase) or shown
        return noun_gender(self.parse.lower[phrase.head]) or ""

    def _name_gender(self, phrase: Phrase) -> Gender | None:
        if phrase.kind != "person":
            return None
        start = phrase.tokens.start
        if start and (titled := title_gender(self.parse.words[start - 1])):
            return titled
        name = parse_name(self.parse.wording(phrase.tokens))
        male = census.male_share(name.words[0]) if name.is_full else None
        if male is None or 0.05 < male < 0.95:
            return None
        return "he" if male > 0.5 else "she"

    def _role_bearer(self, head: int) -> int:
        """In "The mayor, Ida Holm, said", the name is the subject as much as the noun is."""
        return self.parse.heads[head] if self.parse.deps[head] == "appos" else head

    def _governor(self, token: int) -> int:
        head = self.parse.heads[token]
        return self.parse.heads[head] if self.parse.deps[token] == "pobj" else head

    def _maximal(self, head: int) -> int:
        parse = self.parse
        upwards = [head, *parse.ancestors(head)]
        inside = takewhile(lambda token: parse.deps[token] in _INSIDE_NOUN_PHRASE, upwards)
        above = [parse.heads[token] for token in inside]
        return next((t for t in reversed(above) if parse.pos[t] in ("NOUN", "PROPN")), head)

    def _predicated_of(self, head: int) -> int:
        parse = self.parse
        if parse.deps[head] != "attr":
            return -1
        roles = {parse.deps[child]: child for child in parse.children[parse.heads[head]]}
        return -1 if "neg" in roles else roles.get("nsubj", -1)

    def _joined_to(self, head: int) -> int:
        return self._governor(head) if self.parse.deps[head] in ("pobj", "conj") else -1


def _semantic_class(phrase: Phrase, string: str, noun: str) -> str:
    if phrase.form == "pronoun" and string == "we":  # a country or a party as often as people
        return ""
    return _CLASSES.get(phrase.kind) or (noun and wordnet.semantic_class(noun)) or ""


def _animacy(phrase: Phrase, string: str) -> str:
    if phrase.form == "pronoun" and string in ("we", "they"):
        return ""
    return "animate" if phrase.kind == "person" else "inanimate"
