"""Rules for attitudes that are reported: "Holm backed Okafor"."""

from collections.abc import Iterator

from bywhom.analyse.opinions.networks.blind import NAME, BlindText
from bywhom.analyse.opinions.networks.grammar import (
    Match,
    actors,
    helpers,
    objects_of,
    subjects,
    undergoers,
)
from bywhom.analyse.opinions.networks.lexicon import lexicon

_TOWARDS = ("of", "against", "at", "over", "toward", "towards")
_DEFENCES = ("defense", "defence")
_HURRYING = ("come", "rush", "leap", "jump", "spring", "rally", "rise")
_ONTO = ("for", "to", "at", "on", "behind", "against")


def match_attitudes(text: BlindText, token: int) -> Iterator[Match]:
    words, word, tag = lexicon(), text.words[token], text.tags[token][:1]
    if word in words.attitudes and tag in "VJ":
        yield from _predicate(text, token)
    if word in words.phrasals and tag == "V":
        yield from _phrasal(text, token)
    if word in words.effects and tag == "V":
        yield Match("effect", undergoers(text, token), actors(text, token), words.effects[word])
    if idiom := _idiom(text, token):
        yield idiom
    elif word in _DEFENCES:
        yield _defence(text, token)
    elif word in words.nouns and tag in "NJ":
        yield _noun(text, token)
    if word in words.people and tag in "NJ":
        yield _partisan(text, token)


def _predicate(text: BlindText, token: int) -> Iterator[Match]:
    """Holm blamed Okafor. Okafor was praised by Holm. Holm is proud of Okafor."""
    word = text.words[token]
    if _has_another_sense(text, token):
        return
    if word == "blame" and (culprits := _culprits(text, token)):
        yield Match("verb", actors(text, token), culprits, -1)
        return
    particles = {text.words[particle] for particle in text.below(token, "prt")}
    for preposition, sign in lexicon().attitudes[word].items():
        if preposition in (particles or {""}):
            if text.tags[token].startswith("V"):
                yield Match("verb", actors(text, token), undergoers(text, token), sign)
        elif preposition and not text.below(token, "dobj"):  # not "upset us with a remark"
            targets = objects_of(text, token, preposition)
            yield Match("preposition", subjects(text, token), targets, sign)


def _has_another_sense(text: BlindText, verb: int) -> bool:
    is_infinitive = text.tags[verb] == "VB"
    match text.words[verb]:
        case "be":  # "is weak against"
            return bool(text.below(verb, "acomp", "attr"))
        case "blame":  # "is to blame"
            return is_infinitive and text.words[text.heads[verb]] == "be"
        case "discredit":  # one may do it by accident, but not try to
            return not is_infinitive
        case "support":  # "cut the tax to support growth"
            return is_infinitive and text.deps[verb] == "advcl" and "to" in helpers(text, verb)
        case "stand":
            return _stands_somewhere(text, verb)
        case "welcome":
            return _greets(text, verb)
    return False


def _stands_somewhere(text: BlindText, verb: int) -> bool:
    """As in "Holm was standing with Okafor" and "Holm stood on the steps with Okafor"."""
    is_continuous = text.tags[verb] == "VBG" and not objects_of(text, verb, "by", "against")
    first = [text.words[link] for link in text.below(verb, "prep") if link > verb][:1]
    return is_continuous or not lexicon().attitudes["stand"].keys() & first


def _greets(text: BlindText, verb: int) -> bool:
    """As in "Holm welcomed Okafor to Oslo"."""
    hosts = (verb, *text.below(verb, "dobj"))
    is_guest = any(text.words[noun] in (NAME, "he") for noun in undergoers(text, verb))
    return is_guest and any(objects_of(text, host, "to", "at", "into") for host in hosts)


def _phrasal(text: BlindText, verb: int) -> Iterator[Match]:
    """Holm hit back at Okafor. Holm stood up for Okafor."""
    following = text.words[verb + 1 : verb + 2]
    for (particle, preposition), sign in lexicon().phrasals[text.words[verb]].items():
        if following == [particle]:
            yield Match("verb", subjects(text, verb), objects_of(text, verb, preposition), sign)


def _culprits(text: BlindText, verb: int) -> list[int]:
    """In "Holm blamed the delay on Okafor", the object is not the target."""
    is_someone = any(text.words[noun] in (NAME, "he") for noun in text.below(verb, "dobj"))
    if is_someone or objects_of(text, verb, "for"):  # "blamed Okafor on Twitter"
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
    links = [] if text.words[noun] in ("blame", "criticism", "flak") else ["for"]
    links += [link for link, nouns in words.links.items() if text.words[noun] in nouns]
    targets = objects_of(text, noun, *_TOWARDS, *links)
    if text.words[verb] in words.lapsing and text.tags[verb].startswith("V"):
        return Match("noun", owners, targets, 0)
    if text.deps[noun] == "dobj":
        givers = objects_of(text, noun, "of")  # "Okafor has the support of Holm"
        if text.words[verb] in words.receiving or (text.words[verb] == "have" and givers):
            holders = owners or objects_of(text, verb, "from") or givers
            return Match("received", holders, subjects(text, verb), sign)
        if text.words[verb] in words.showing:
            # In "Holm renewed her attack", the subject is surer than the pronoun.
            if all(text.tags[owner] == "PRP$" for owner in owners):
                owners = subjects(text, verb) or owners
            targets = targets or objects_of(text, verb, *_ONTO)
    return Match("noun", owners, targets, sign)


def _defence(text: BlindText, noun: int) -> Match:
    """Holm came to Okafor's defence. Holm's defence of Okafor. Holm offered a defence of Okafor."""
    head, owners = text.heads[noun], text.below(noun, "poss")
    defended = objects_of(text, noun, "of")
    if text.words[head] == "to" and text.words[text.heads[head]] in _HURRYING:
        return Match("defence", subjects(text, text.heads[head]), owners or defended, 1)
    if text.deps[noun] == "dobj" and text.words[head] in lexicon().showing:
        owners = owners or subjects(text, head)
    return Match("noun", owners, defended, 1)


def _partisan(text: BlindText, noun: int) -> Match:
    """Holm, a critic of Okafor. Okafor ally Ida Holm."""
    holders = [text.heads[noun]] if text.deps[noun] == "compound" else subjects(text, noun)
    names = [token for token in text.below(noun, "compound")[-1:] if text.words[token] == NAME]
    targets = objects_of(text, noun, "of", "for") or names
    return Match("partisan", holders, targets, lexicon().people[text.words[noun]])
