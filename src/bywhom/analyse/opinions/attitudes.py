"""Rules for attitudes that are reported: "Holm backed Okafor"."""

from collections.abc import Iterator

from bywhom.analyse.opinions.blind import NAME, BlindText
from bywhom.analyse.opinions.grammar import Match, actors, objects_of, subjects, undergoers
from bywhom.analyse.opinions.lexicon import lexicon

_TOWARDS = ("of", "to", "against", "at", "on", "over", "with", "in", "toward", "towards")
_ONTO = ("for", "to", "at", "on", "behind", "against")


def match_attitudes(text: BlindText, token: int) -> Iterator[Match]:
    words, word, tag = lexicon(), text.words[token], text.tags[token][:1]
    if word in words.attitudes and tag in "VJ":
        yield from _predicate(text, token)
    if word in words.effects and tag == "V":
        yield Match("effect", undergoers(text, token), actors(text, token), words.effects[word])
    if idiom := _idiom(text, token):
        yield idiom
    elif word in words.nouns and tag in "NJ":
        yield _noun(text, token)
    if word in words.people and tag in "NJ":
        yield _partisan(text, token)


def _predicate(text: BlindText, token: int) -> Iterator[Match]:
    """Holm blamed Okafor. Okafor was praised by Holm. Holm is proud of Okafor."""
    if text.words[token] == "blame" and (culprits := _culprits(text, token)):
        yield Match("verb", actors(text, token), culprits, -1)
        return
    particles = {text.words[particle] for particle in text.below(token, "prt")}
    for preposition, sign in lexicon().attitudes[text.words[token]].items():
        if preposition in (particles or {""}):
            if text.tags[token].startswith("V"):
                yield Match("verb", actors(text, token), undergoers(text, token), sign)
        elif preposition and not text.below(token, "dobj"):  # not "upset us with a remark"
            targets = objects_of(text, token, preposition)
            yield Match("preposition", subjects(text, token), targets, sign)


def _culprits(text: BlindText, verb: int) -> list[int]:
    """In "Holm blamed the delay on Okafor", the object is not the target."""
    if objects_of(text, verb, "for"):
        return []
    hosts = (verb, *text.below(verb, "dobj"))
    return [noun for host in hosts for noun in objects_of(text, host, "on")]


def _idiom(text: BlindText, token: int) -> Match | None:
    """Holm took aim at Okafor. Holm is in favour of it. Okafor came under fire from Holm."""
    head = text.heads[token]
    found = lexicon().idioms.get((text.words[head], text.words[token]))
    if found is None:
        return None
    preposition, sign = found
    verb = text.heads[head] if text.deps[token] == "pobj" else head
    others = objects_of(text, token, preposition) or objects_of(text, verb, preposition)
    if text.words[head] == "under":
        return Match("received", others, subjects(text, verb), sign)
    return Match("preposition", subjects(text, verb), others, sign)


def _noun(text: BlindText, noun: int) -> Match:
    """Holm's criticism of Okafor. Holm voiced support for Okafor. Okafor drew praise from Holm."""
    words, verb = lexicon(), text.heads[noun]
    sign = words.nouns[text.words[noun]]
    owners = text.below(noun, "poss") or objects_of(text, noun, "from", "by")
    # "Blame for" and "criticism for" lead to the reason, where "contempt for" leads to the target.
    gives_reason = text.words[noun] in ("blame", "criticism", "flak")
    targets = objects_of(text, noun, *_TOWARDS, *(() if gives_reason else ("for",)))
    if text.deps[noun] == "dobj":
        givers = objects_of(text, noun, "of")  # "Okafor has the support of Holm"
        if text.words[verb] in words.receiving or (text.words[verb] == "have" and givers):
            holders = owners or objects_of(text, verb, "from") or givers
            return Match("received", holders, subjects(text, verb), sign)
        if text.words[verb] in words.showing:
            owners = owners or subjects(text, verb)
            targets = targets or objects_of(text, verb, *_ONTO)
    return Match("noun", owners, targets, sign)


def _partisan(text: BlindText, noun: int) -> Match:
    """Holm, a critic of Okafor. Okafor ally Ida Holm."""
    holders = [text.heads[noun]] if text.deps[noun] == "compound" else subjects(text, noun)
    names = [token for token in text.below(noun, "compound")[-1:] if text.words[token] == NAME]
    targets = objects_of(text, noun, "of", "for") or names
    return Match("partisan", holders, targets, lexicon().people[text.words[noun]])
