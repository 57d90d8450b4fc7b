"""Rules that read the holder, the target and the sign off the grammar around a lexicon word."""

from collections.abc import Iterator
from typing import NamedTuple

from bywhom.analyse.opinions.blind import BlindText
from bywhom.analyse.opinions.grammar import (
    actors,
    is_negated,
    is_passive,
    is_predicate,
    is_unreal,
    objects_of,
    subjects,
    undergoers,
    with_conjuncts,
)
from bywhom.analyse.opinions.lexicon import lexicon

_TOWARDS = ("of", "for", "to", "against", "at", "on", "over", "with", "in", "toward", "towards")


class Frame(NamedTuple):
    rule: str
    trigger: int
    holder: int | None  # None if it is whoever utters the words: "The plan is reckless"
    target: int
    sign: int  # 0 if the sentence withholds the opinion: "Holm did not blame Okafor"


class _Match(NamedTuple):
    rule: str
    holders: list[int] | None
    targets: list[int]
    sign: int


def find_frames(text: BlindText) -> list[Frame]:
    frames = []
    for trigger in range(len(text.words)):
        for rule, holders, targets, sign in _matches(text, trigger):
            if not targets or holders == []:
                continue
            if is_unreal(text, trigger):
                sign = 0
            elif is_negated(text, trigger):
                # "Does not support" is against, but "does not blame" is not for.
                sign = -1 if sign > 0 else 0
            frames += [
                Frame(rule, trigger, holder, target, sign)
                for holder in (with_conjuncts(text, holders) if holders else [None])
                for target in with_conjuncts(text, targets)
            ]
    return frames


def _matches(text: BlindText, token: int) -> Iterator[_Match]:
    words, word, tag = lexicon(), text.words[token], text.tags[token][:1]
    if word in words.attitudes and tag in "VJ":
        yield from _attitude(text, token)
    if tag == "V":
        if word in words.effects:
            yield _Match(
                "effect", undergoers(text, token), actors(text, token), words.effects[word]
            )
        if word in words.labelling:
            yield from _label(text, token)
        if word in words.misdeeds:
            yield _Match("misdeed", None, actors(text, token), -1)
    elif tag in "NJ":
        if word in words.nouns:
            yield _attitude_noun(text, token)
        if word in words.people:
            yield _partisan(text, token)
        if word in words.judgements:
            yield from _judgement(text, token)


def _attitude(text: BlindText, token: int) -> Iterator[_Match]:
    """Holm blamed Okafor. Okafor was praised by Holm. Holm is proud of Okafor."""
    particles = {text.words[particle] for particle in text.below(token, "prt")}
    for preposition, sign in lexicon().attitudes[text.words[token]].items():
        if preposition in (particles or {""}):
            if text.tags[token].startswith("V"):
                yield _Match("verb", actors(text, token), undergoers(text, token), sign)
        elif preposition and (targets := objects_of(text, token, preposition)):
            yield _Match("preposition", subjects(text, token), targets, sign)


def _attitude_noun(text: BlindText, noun: int) -> _Match:
    """Holm's criticism of Okafor. Holm voiced support for Okafor. Okafor drew praise from Holm."""
    words, verb = lexicon(), text.heads[noun]
    owners = text.below(noun, "poss") or objects_of(text, noun, "from", "by")
    targets = objects_of(text, noun, *_TOWARDS)
    if text.deps[noun] == "dobj":
        if text.words[verb] in words.receiving:
            holders = owners or objects_of(text, verb, "from") or objects_of(text, noun, "of")
            return _Match("received", holders, subjects(text, verb), words.nouns[text.words[noun]])
        if text.words[verb] == "have" and objects_of(text, noun, "of"):
            holders = objects_of(text, noun, "of")  # "Okafor has the support of Holm"
            return _Match("received", holders, subjects(text, verb), words.nouns[text.words[noun]])
        if text.words[verb] in words.showing:
            owners = owners or subjects(text, verb)
            targets = targets or objects_of(
                text, verb, "for", "to", "at", "on", "behind", "against"
            )
    return _Match("noun", owners, targets, words.nouns[text.words[noun]])


def _partisan(text: BlindText, noun: int) -> _Match:
    """Holm, a critic of Okafor. Okafor ally Ida Holm."""
    holders = [text.heads[noun]] if text.deps[noun] == "compound" else subjects(text, noun)
    targets = objects_of(text, noun, "of", "for") or text.below(noun, "compound")[-1:]
    return _Match("partisan", holders, targets, lexicon().people[text.words[noun]])


def _label(text: BlindText, verb: int) -> Iterator[_Match]:
    """Holm called the plan reckless. Holm described Okafor as a hero."""
    targets = undergoers(text, verb) or objects_of(text, verb, "to")
    labels = text.below(verb, "oprd")
    for host in (verb, *targets):
        for link in text.below(host, "prep"):
            labels += text.below(link, "pobj", "amod") if text.words[link] == "as" else []
    for small_clause in text.below(verb, "ccomp"):
        if not text.tags[small_clause].startswith("V"):
            targets, labels = text.below(small_clause, "nsubj"), [small_clause]
    if len(targets) == 2 and not labels and not is_passive(text, verb):
        targets, labels = targets[:1], targets[1:]
    signs = [sign for label in with_conjuncts(text, labels) if (sign := _verdict(text, label))]
    if signs:
        yield _Match("label", actors(text, verb), targets, min(signs))


def _verdict(text: BlindText, label: int) -> int:
    """The sign of a noun or adjective. The worst word counts: "a great liar"."""
    words = [label, *with_conjuncts(text, text.below(label, "amod", "compound"))]
    signs = [sign for word in words if (sign := lexicon().judgements.get(text.words[word]))]
    return min(signs, default=0)


def _judgement(text: BlindText, token: int) -> Iterator[_Match]:
    """The plan is reckless. Okafor is a fine mayor. This reckless plan. Okafor's incompetence."""
    sign = lexicon().judgements[text.words[token]]
    first = token
    while text.deps[first] == "conj":
        first = text.heads[first]
    noun = text.heads[first] if text.deps[first] in ("amod", "compound") else token
    if sign != _verdict(text, noun):
        return
    if is_predicate(text, noun):
        yield _Match("predicate", None, subjects(text, noun), sign)
    elif text.deps[noun] == "dobj" and text.words[text.heads[noun]] in ("do", "make", "show"):
        yield _Match("deed", None, subjects(text, text.heads[noun]), sign)  # "did a great job"
    elif owners := text.below(noun, "poss"):
        yield _Match("possession", None, owners, sign)
    elif noun != token:
        yield _Match("epithet", None, [noun], sign)
