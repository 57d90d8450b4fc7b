"""The wording of a target that has no name: "the ban on fishing", "raising taxes"."""

from bywhom.analyse.token_records import Phrase
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups

MODIFIERS = frozenset({"compound", "amod", "nmod", "poss"})
_COMPLEMENTS = frozenset({"of", "on", "for", "against"})
_REASONS = frozenset({("accuse", "of"), ("blame", "for")})
_LONGEST = 8  # tokens


def topic_tokens(parse: Parse, phrase: Phrase) -> range | None:
    """The phrase with what says which one is meant; None if it is too vague to name a topic."""
    head = phrase.head
    tokens = _with_complement(parse, _with_prefix(parse, phrase.tokens), head)
    if parse.pos[head] not in ("NOUN", "PROPN"):
        return None
    is_narrowed = any(t > head or parse.deps[t] in MODIFIERS for t in tokens if t != head)
    is_vague = parse.lemmas[head].lower() in word_groups("targets")["vague"]
    return tokens if is_narrowed or not is_vague else None


def activity_tokens(parse: Parse, verb: int) -> range | None:
    """As in "opposes raising taxes" and "is against raising taxes"."""
    if parse.tags[verb] != "VBG" or not (
        parse.deps[verb] == "xcomp" or parse.lower[parse.heads[verb]] in ("against", "to")
    ):
        return None
    tokens = range(verb, parse.subtree(verb).stop)
    return tokens if 1 < len(tokens) <= _LONGEST else None


def _with_prefix(parse: Parse, tokens: range) -> range:
    """Parsed apart from its word, "anti-" would be lost and the opinion reversed."""
    start = tokens.start
    while (
        start > 1 and parse.words[start - 1] == "-" and parse.ends[start - 1] == parse.starts[start]
    ):
        start -= 2
    return range(start, tokens.stop)


def _with_complement(parse: Parse, tokens: range, head: int) -> range:
    link = tokens.stop
    if link in parse.children[head] and parse.lower[link] in _COMPLEMENTS:
        if _gives_reason(parse, link):
            return tokens
        for noun in parse.children[link]:
            if parse.deps[noun] == "pobj" and link < noun < tokens.start + _LONGEST:
                return range(tokens.start, noun + 1)
    return tokens


def _gives_reason(parse: Parse, link: int) -> bool:
    """As "of" does in "accused the board of bias", though the parser ties it to "board"."""
    word = parse.lower[link]
    return any(
        (parse.lemmas[verb], word) in _REASONS
        and word not in [parse.lower[child] for child in parse.children[verb]]
        for verb in parse.ancestors(link)[1:3]
        if verb < link
    )
