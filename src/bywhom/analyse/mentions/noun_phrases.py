"""An article's noun phrases, from its parse."""

from collections.abc import Sequence
from dataclasses import replace

from bywhom.analyse.mentions.head_words import noun_kind, noun_personhood, pronoun_class
from bywhom.analyse.mentions.named_entities import find_names
from bywhom.analyse.token_records import Phrase
from bywhom.language.names import is_title
from bywhom.language.parse import Parse

SUBJECTS = frozenset({"nsubj", "nsubjpass"})
RELATIVE_PRONOUNS = frozenset({"who", "whom", "whose", "which", "that"})
_ARGUMENTS = SUBJECTS | {"dobj", "pobj", "dative"}
_MODIFIERS = frozenset({"compound", "amod", "nmod", "nummod", "quantmod"})
_LEFT_DEPENDANTS = _MODIFIERS | {"det", "poss", "predet"}
_LONGEST_NOMINAL = 15  # tokens


def find_phrases(parse: Parse, given: Sequence[range] = ()) -> list[Phrase]:
    """Names, nominals and pronouns in text order, the wider first where two begin together.

    Each `given` range is among them exactly. It replaces a nominal with the same head. A name
    stays beside it, and the two share their head: "Mayor Ida Holm" and "Ida Holm".
    """
    names = find_names(parse)
    name_at = {token: name for name in names for token in name.tokens}
    others = [
        phrase
        for token in range(len(parse))
        if token not in name_at and (phrase := _phrase_at(parse, token))
    ]
    spans = {phrase.tokens for phrase in names + others}
    marked = [replace(_given(parse, t, name_at), is_given=True) for t in given if t not in spans]
    kept = set(given)
    replaced = {phrase.head for phrase in marked}
    found = (
        names
        + [phrase for phrase in others if phrase.head not in replaced or phrase.tokens in kept]
        + marked
    )
    distinct = {phrase.tokens: phrase for phrase in found}
    return sorted(distinct.values(), key=lambda phrase: (phrase.tokens.start, -phrase.tokens.stop))


def _phrase_at(parse: Parse, token: int) -> Phrase | None:
    pos, dep = parse.pos[token], parse.deps[token]
    if pos in ("NOUN", "PROPN"):
        is_modifier = dep in _MODIFIERS and parse.heads[token] > token
        if is_modifier or not parse.words[token][0].isalpha():
            return None
        return _nominal(parse, base_phrase(parse, token), token)
    if pronoun_class(parse.words[token]) or relative_antecedent(parse, token) is not None:
        return _pronoun(parse, range(token, token + 1), token)
    # "Some said", "the rich", "two of them"
    if dep in _ARGUMENTS and pos in ("PRON", "DET", "ADJ", "NUM") and parse.tags[token][0] != "W":
        is_figure = pos == "NUM" and dep != "nsubj"
        return None if is_figure else _nominal(parse, base_phrase(parse, token), token)
    return None


def relative_antecedent(parse: Parse, token: int) -> int | None:
    """The noun that a relative pronoun stands for."""
    if parse.lower[token] not in RELATIVE_PRONOUNS or parse.tags[token][0] != "W":
        return None
    for _ in range(3):  # "whose sister said", "with whom she worked"
        token = parse.heads[token]
        if parse.deps[token] == "relcl":
            return parse.heads[token]
    return None


def base_phrase(parse: Parse, head: int) -> range:
    """The head with its determiner, possessor and modifiers, and nothing that follows it."""
    left = [c for c in parse.children[head] if c < head and parse.deps[c] in _LEFT_DEPENDANTS]
    start = max(parse.subtree(left[0]).start, head + 1 - _LONGEST_NOMINAL) if left else head
    while start < head and parse.pos[start] == "PUNCT":
        start += 1
    return range(start, head + 1)


def _nominal(parse: Parse, tokens: range, head: int) -> Phrase:
    noun = parse.lemmas[head]
    if parse.pos[head] in ("NUM", "DET"):
        return Phrase(tokens, head, "nominal", "other")
    return Phrase(tokens, head, "nominal", noun_kind(noun), noun_personhood(noun))


def _pronoun(parse: Parse, tokens: range, head: int) -> Phrase:
    word = pronoun_class(parse.words[head]) or parse.lower[head]
    if word in ("it", "they", "which", "that"):
        return Phrase(tokens, head, "pronoun", "other", 0.5 if word == "they" else 0.0)
    return Phrase(tokens, head, "pronoun", "person", 1.0)


def _given(parse: Parse, tokens: range, name_at: dict[int, Phrase]) -> Phrase:
    head = _given_head(parse, tokens, name_at)
    name = name_at.get(head)
    last = name.head if name else head
    joint = next(
        (c for c in parse.children[last] if parse.deps[c] == "cc" and c in tokens[:-1]), None
    )
    if joint is not None and joint not in name_at:
        first = name or _nominal(parse, tokens, head)
        return Phrase(tokens, joint, "nominal", first.kind, first.personhood)
    if name and (name.kind == "person" or name.head in tokens):
        return replace(name, tokens=tokens, head=name.head if name.head in tokens else head)
    if pronoun_class(parse.words[head]) or parse.tags[head][0] == "W":
        return _pronoun(parse, tokens, head)
    if name or (parse.pos[head] == "PROPN" and not is_title(parse.words[head])):
        return Phrase(tokens, head, "name", "other", 0.3)
    return _nominal(parse, tokens, head)


def _given_head(parse: Parse, tokens: range, name_at: dict[int, Phrase]) -> int:
    """The root, unless that is a title: then the name, as in "spokesman Ida Holm"."""
    words = [t for t in tokens if parse.tags[t] != "POS" and parse.pos[t] != "PUNCT"]
    head = parse.root(range(words[0], words[-1] + 1) if words else tokens)
    following = name_at.get(head + 1)
    if head not in name_at and following and following.kind == "person":
        return following.head if following.head in tokens else head
    return head
