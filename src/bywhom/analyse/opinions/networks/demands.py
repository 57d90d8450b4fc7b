"""Rules for demands that someone go or be punished: "Okafor should resign"."""

from collections.abc import Iterator

from bywhom.analyse.opinions.networks.assertion import as_asserted, is_conditional, is_entertained
from bywhom.analyse.opinions.networks.blind import BlindText
from bywhom.analyse.opinions.networks.grammar import (
    Match,
    helpers,
    is_passive,
    objects_of,
    subjects,
)
from bywhom.analyse.opinions.networks.lexicon import lexicon
from bywhom.analyse.opinions.networks.negation import is_negated


def match_demands(text: BlindText, token: int) -> Iterator[Match]:
    words, word = lexicon(), text.words[token]
    is_punishment = word in words.punishments and is_passive(text, token)
    if word not in words.downfalls and not is_punishment:
        return
    if text.tags[token].startswith("N"):
        yield from _called_for(text, token)
    elif not is_negated(text, token):
        yield from _ought(text, token)
        yield from _called_on(text, token)


def _ought(text: BlindText, token: int) -> Iterator[Match]:
    """Okafor must be fired. Okafor should be ashamed."""
    verb = text.heads[token] if text.deps[token] == "acomp" else token
    is_due = helpers(text, verb) & {"should", "must"}
    if is_due and not is_conditional(text, verb) and not is_entertained(text, verb):
        yield Match("demand", None, subjects(text, verb), -1)


def _called_on(text: BlindText, verb: int) -> Iterator[Match]:
    """Holm called on Okafor to resign. Holm called for Okafor to be fired."""
    call = text.heads[verb]
    if text.words[call] == "call" and call < verb and not is_conditional(text, verb):
        before = helpers(text, verb)
        stated = text.below(verb, "nsubj", "nsubjpass") if "for" in before else []
        targets = stated or objects_of(text, call, "on", "upon", "for")
        if "to" in before:
            yield Match("demand", subjects(text, call), targets, as_asserted(text, call, -1))


def _called_for(text: BlindText, noun: int) -> Iterator[Match]:
    """Holm called for Okafor's resignation. Holm demanded the removal of Okafor."""
    link = text.heads[noun]
    verb = text.heads[link] if text.words[link] == "for" else link
    is_call = text.words[verb] == "call" and verb != link
    if (is_call or text.words[link] == "demand") and text.tags[verb].startswith("V"):
        targets = objects_of(text, noun, "of") or text.below(noun, "poss")
        yield Match("demand", subjects(text, verb), targets, as_asserted(text, verb, -1))
