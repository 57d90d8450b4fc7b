"""Which names of organisations, places and things are plainly the same."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bywhom.analyse.coreference.referents import Referent
from bywhom.analyse.mentions.head_words import countries
from bywhom.language.names import acronyms, bare
from bywhom.language.parse import Parse

_PLACE_PREPOSITIONS = frozenset({"in", "at", "near", "outside", "to", "from", "of", "around"})
_GOVERNMENTS = frozenset({"government", "administration", "regime", "side"})


def country_named(name: Referent) -> str | None:
    return countries().get(" ".join(name.name_words))


def country_of(parse: Parse, referent: Referent) -> str | None:
    """The country that a phrase stands for: "the U.S.", "Peru's government", "Lima" as an actor."""
    if referent.is_name and not referent.is_person:
        name = " ".join(referent.name_words)
        seat = countries().get(f"*{name}")
        return seat if seat and _acts(parse, referent) else countries().get(name)
    if referent.is_nominal and referent.word in _GOVERNMENTS and not referent.is_plural:
        return nationality(parse, referent)
    return None


def nationality(parse: Parse, referent: Referent) -> str | None:
    """The country named among a noun's modifiers."""
    head = referent.head
    if referent.phrase.tokens.start == head:
        return None
    words = [bare(word) for word in parse.words[max(referent.phrase.tokens.start, head - 6) : head]]
    pairs = [" ".join(pair) for pair in pairwise(words)]
    return next(filter(None, map(countries().get, pairs + words)), None)


def _acts(parse: Parse, referent: Referent) -> bool:
    top = referent.top
    if parse.deps[top] == "conj":
        top = parse.heads[top]
    dep, governor = parse.deps[top], parse.heads[top]
    if dep == "pobj":
        return parse.lower[governor] not in _PLACE_PREPOSITIONS
    if dep == "dobj":
        return parse.lemmas[governor] not in ("visit", "leave", "reach", "enter")
    return dep in ("nsubj", "nsubjpass", "poss") and parse.lemmas[governor] != "be"


def could_be_one(first: Referent, second: Referent) -> bool:
    """One name shortens the other: "Veltra" and "Veltra Systems", not two "... Party" names."""
    a, b = ({word.removesuffix("s") for word in r.name_words} for r in (first, second))
    return a <= b or b <= a


def find_aliases(parse: Parse, referents: Sequence[Referent]) -> Iterator[list[Referent]]:
    """Sets of phrases with the same name, the same country, or a name and its acronym."""
    by_name: dict[tuple[str, ...], list[Referent]] = defaultdict(list)
    for referent in referents:
        if country := country_of(parse, referent):
            by_name["*", country].append(referent)
        elif referent.is_name and not referent.is_person and (words := referent.name_words):
            by_name[words].append(referent)
    yield from by_name.values()
    spelled_out: dict[str, list[Referent]] = defaultdict(list)
    for words, named in by_name.items():
        for acronym in acronyms(words):
            spelled_out[acronym].append(named[0])
    for words, named in by_name.items():
        is_acronym = len(words) == 1 and parse.words[named[0].head].isupper()
        if is_acronym and len(full := spelled_out.get(words[0], [])) == 1:
            yield [full[0], named[0]]
