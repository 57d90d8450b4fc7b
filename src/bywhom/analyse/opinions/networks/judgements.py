"""Rules for words that pass judgement: "The plan is reckless"."""

from collections.abc import Iterator

from bywhom.analyse.opinions.networks.assertion import is_entertained
from bywhom.analyse.opinions.networks.blind import IDENTITY, NAME, BlindText
from bywhom.analyse.opinions.networks.grammar import (
    Match,
    actors,
    is_passive,
    is_predicate,
    objects_of,
    subjects,
    undergoers,
    with_conjuncts,
)
from bywhom.analyse.opinions.networks.lexicon import lexicon
from bywhom.analyse.opinions.networks.negation import is_negated, is_unreal

_SOMEONE = (IDENTITY, "person", "leader", "servant")  # "man" and "woman" are hidden


def match_judgements(text: BlindText, token: int) -> Iterator[Match]:
    words, word, tag = lexicon(), text.words[token], text.tags[token][:1]
    if word in words.labelling and tag == "V":
        yield from _label(text, token)
    if word in words.misdeeds and tag == "V" and not _lies_somewhere(text, token):
        yield Match("misdeed", None, actors(text, token), -1)
    if tag in "NJ" and (sign := _sign(text, token)):
        yield from _judgement(text, token, sign)
    if word in words.virtues and tag == "N":
        yield from _virtue(text, token)
    if word in ("right", "wrong", "blame", "fault"):
        yield from _responsibility(text, token)


def _sign(text: BlindText, token: int) -> int:
    """Of a word, or of the two words that it ends: "con artist"."""
    judgements, word = lexicon().judgements, text.words[token]
    return judgements.get(f"{text.words[token - 1]} {word}") or judgements.get(word, 0)


def _lies_somewhere(text: BlindText, verb: int) -> bool:
    """The other verb "lie": "The fault lies with us", "It lay ahead"."""
    rest = {text.words[token] for token in text.below(verb, "prep", "advmod", "dobj", "acomp")}
    return text.words[verb] == "lie" and bool(rest) and rest.isdisjoint({"to", "about", "again"})


def _label(text: BlindText, verb: int) -> Iterator[Match]:
    """Holm called the plan reckless. Holm described Okafor as a hero."""
    targets = undergoers(text, verb) or objects_of(text, verb, "to")
    labels = text.below(verb, "oprd")
    for host in (verb, *targets):
        for link in text.below(host, "prep"):
            labels += text.below(link, "pobj", "amod") if text.words[link] == "as" else []
    for small_clause in text.below(verb, "ccomp"):
        if not text.tags[small_clause].startswith("V"):
            targets, labels = text.below(small_clause, "nsubj"), [small_clause]
    if not targets and len(labels) == 1 and text.words[labels[0]] == NAME:
        # The parser reads "called Okafor a liar" as "called Okafor, a liar".
        beside = text.below(labels[0], "appos")
        is_apart = "," in [text.words[t] for t in text.children[labels[0]]]
        targets, labels = ([], []) if is_apart else (labels, beside)
    holders = actors(text, verb)
    if is_passive(text, verb):  # "was called a liar by Holm"
        holders += [noun for label in labels for noun in objects_of(text, label, "by")]
    elif len(targets) == 2 and not labels:
        targets, labels = targets[:1], targets[1:]
    if signs := [sign for label in with_conjuncts(text, labels) if (sign := _verdict(text, label))]:
        yield Match("label", holders, targets, min(signs))


def _verdict(text: BlindText, label: int) -> int:
    """The sign of a noun or adjective. The worst word counts: "a great liar"."""
    words = [label, *with_conjuncts(text, text.below(label, "amod", "compound"))]
    signs = [sign for word in words if (sign := _sign(text, word))]
    return min(signs, default=0)


def _judgement(text: BlindText, token: int, sign: int) -> Iterator[Match]:
    """The plan is reckless. Okafor did a great job. This reckless plan. Okafor's incompetence."""
    first = token
    while text.deps[first] == "conj":
        first = text.heads[first]
    noun = text.heads[first] if text.deps[first] in ("amod", "compound") else token
    is_mild = text.words[token] in lexicon().mild
    if (is_mild and _is_idle(text, token, noun)) or sign != _verdict(text, noun):
        return
    if is_predicate(text, noun):
        yield Match("mild" if is_mild else "predicate", None, _described(text, noun), sign)
    elif text.deps[noun] == "dobj" and text.words[text.heads[noun]] in ("do", "make", "show"):
        yield Match("deed", None, subjects(text, text.heads[noun]), sign)
    elif not is_mild and (owners := text.below(noun, "poss")):
        yield Match("trait" if noun == token else "possession", None, owners, sign)
    elif not is_mild and noun != token and _is_definite(text, noun):
        yield Match("epithet", None, [noun], sign)


def _is_idle(text: BlindText, mild: int, noun: int) -> bool:
    """As in "greater costs", "did their best", "fair game", "bad for Holm" and "capable of"."""
    is_for_someone = any(text.words[t] == NAME for t in objects_of(text, mild, "for"))
    return (
        text.tags[mild] == "JJR"
        or text.deps[mild] == "dobj"
        or text.words[noun] in lexicon().unjudged
        or is_for_someone
        or text.words[mild : mild + 2] == ["capable", "of"]
    )


def _virtue(text: BlindText, noun: int) -> Iterator[Match]:
    """Okafor is a man of integrity. Okafor has courage. Okafor lacks credibility."""
    head = text.heads[noun]
    if text.deps[noun] == "dobj" and text.words[head] in ("have", "lack", "lose"):
        is_none = any(text.words[t] == "zero" for t in text.children[noun])
        is_lacking = text.words[head] != "have" or is_none
        if text.words[noun] in lexicon().plain_virtues and not text.below(noun, "acl", "relcl"):
            yield Match("predicate", None, subjects(text, head), -1 if is_lacking else 1)
    elif text.words[head] == "of":
        someone = text.heads[head]
        if text.words[someone] in _SOMEONE and is_predicate(text, someone):
            yield Match("predicate", None, subjects(text, someone), 1)


def _responsibility(text: BlindText, token: int) -> Iterator[Match]:
    """Okafor is to blame. It is Okafor's fault. Okafor was right. Okafor did nothing wrong."""
    word, head = text.words[token], text.heads[token]
    before = text.words[max(token - 2, 0) : token]
    if word == "blame" and before[-1:] == ["to"] and text.words[head] == "be":
        yield Match("blame", None, subjects(text, head), -1)
    elif word == "fault" and before[-1:] == ["at"]:
        yield Match("blame", None, subjects(text, text.heads[head]), -1)
    elif word == "fault" and is_predicate(text, token):
        yield Match("blame", None, text.below(token, "poss") or objects_of(text, token, "of"), -1)
    elif word == "wrong" and before in (["do", "nothing"], ["do", "anything"]):
        verb = token - 2
        if is_negated(text, verb) and not (is_unreal(text, verb) or is_entertained(text, verb)):
            yield Match("acquittal", None, subjects(text, verb), 1)
    elif word == "right" and text.tags[token] == "JJ":
        if text.words[token - 2 : token + 2] == ["do", "the", "right", "thing"]:
            yield Match("deed", None, subjects(text, token - 2), 1)
        elif is_predicate(text, token) and not text.below(token, "prep") and before[-1:] != ["all"]:
            yield Match("mild", None, _described(text, token), 1)


def _described(text: BlindText, predicate: int) -> list[int]:
    """In "It is reckless to wait", the subject stands for nothing."""
    has_clause = bool(text.below(text.heads[predicate], "xcomp", "ccomp"))
    return [s for s in subjects(text, predicate) if not (has_clause and text.words[s] == "it")]


def _is_definite(text: BlindText, noun: int) -> bool:
    """Whether it is some one thing: "this cruel law", but not "a cruel parent"."""
    determiners = {text.words[token] for token in text.below(noun, "det")}
    return text.words[noun] == NAME or bool(determiners & {"the", "this", "that", "these", "those"})
