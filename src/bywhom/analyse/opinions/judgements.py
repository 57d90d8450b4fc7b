"""Rules for words that pass judgement: "The plan is reckless"."""

from collections.abc import Iterator

from bywhom.analyse.opinions.blind import NAME, BlindText
from bywhom.analyse.opinions.grammar import (
    Match,
    actors,
    is_passive,
    is_predicate,
    objects_of,
    subjects,
    undergoers,
    with_conjuncts,
)
from bywhom.analyse.opinions.lexicon import lexicon


def match_judgements(text: BlindText, token: int) -> Iterator[Match]:
    words, word, tag = lexicon(), text.words[token], text.tags[token][:1]
    if word in words.labelling and tag == "V":
        yield from _label(text, token)
    if word in words.misdeeds and tag == "V" and not _lies_somewhere(text, token):
        yield Match("misdeed", None, actors(text, token), -1)
    if word in words.judgements and tag in "NJ":
        yield from _judgement(text, token)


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
    signs = [sign for word in words if (sign := lexicon().judgements.get(text.words[word]))]
    return min(signs, default=0)


def _judgement(text: BlindText, token: int) -> Iterator[Match]:
    """The plan is reckless. Okafor did a great job. This reckless plan. Okafor's incompetence."""
    sign = lexicon().judgements[text.words[token]]
    first = token
    while text.deps[first] == "conj":
        first = text.heads[first]
    noun = text.heads[first] if text.deps[first] in ("amod", "compound") else token
    is_mild = text.words[token] in lexicon().mild
    is_idle = is_mild and (text.tags[token] == "JJR" or text.deps[token] == "dobj")
    if is_idle or sign != _verdict(text, noun):  # "greater costs", "did their best"
        return
    if is_predicate(text, noun):
        yield Match("mild" if is_mild else "predicate", None, _described(text, noun), sign)
    elif text.deps[noun] == "dobj" and text.words[text.heads[noun]] in ("do", "make", "show"):
        yield Match("deed", None, subjects(text, text.heads[noun]), sign)
    elif not is_mild and (owners := text.below(noun, "poss")):
        yield Match("possession", None, owners, sign)
    elif not is_mild and noun != token and _is_definite(text, noun):
        yield Match("epithet", None, [noun], sign)


def _described(text: BlindText, predicate: int) -> list[int]:
    """In "It is reckless to wait", the subject stands for nothing."""
    has_clause = bool(text.below(text.heads[predicate], "xcomp", "ccomp"))
    return [s for s in subjects(text, predicate) if not (has_clause and text.words[s] == "it")]


def _is_definite(text: BlindText, noun: int) -> bool:
    """Whether it is some one thing: "this cruel law", but not "a cruel parent"."""
    determiners = {text.words[token] for token in text.below(noun, "det")}
    return text.words[noun] == NAME or bool(determiners & {"the", "this", "that", "these", "those"})
