"""Whom each statement's source stands for, and the evidence for and against that."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from bywhom.analyse.mentions import pronoun_class
from bywhom.analyse.statements.findings import Finding
from bywhom.analyse.statements.stand_ins import find_stand_ins
from bywhom.analyse.units import Resolution
from bywhom.language.names import is_title
from bywhom.language.parse import Parse

EVIDENCE = (
    "usual",
    "all_steps",
    "chain",
    "by_pronoun",
    "by_description",
    "has_quotation",
    "names_itself",
    "takes_the_floor",
)


class Nominee(NamedTuple):
    chain: int
    name: str | None  # if the chain is one named person
    evidence: dict[str, float]  # a value for each name in `EVIDENCE`


def find_nominees(
    parse: Parse, findings: Sequence[Finding], resolution: Resolution
) -> list[Nominee | None]:
    """None where the source is missing, is no noun phrase, is several, or is in the wrong chain."""
    nominees: list[Nominee | None] = []
    stand_ins = find_stand_ins(parse, resolution)
    floor = None  # the chain of the last named person to speak
    for finding in findings:
        phrase = _source_phrase(parse, finding, resolution)
        if phrase is None or phrase in stand_ins:
            nominees.append(None)
            continue
        chain = resolution.chain_of[phrase]
        name = resolution.chains[chain].name if _could_be_named(parse, finding) else None
        nominees.append(Nominee(chain, name, _evidence(finding, resolution, phrase, floor)))
        if name and finding.parent is None:
            floor = chain
    return nominees


def _source_phrase(parse: Parse, finding: Finding, resolution: Resolution) -> int | None:
    if finding.head is None or not finding.source:
        return None
    own = resolution.phrase_of.get(finding.head)
    linked = _linked(parse, finding.head, finding.source)
    people = [p for t in linked if (p := _named_person(resolution, t)) is not None]
    if len({resolution.chain_of[phrase] for phrase in people}) > 1:
        return None  # "Holm and Okafor said"
    if people and _named_person(resolution, finding.head) is None:
        if parse.tags[finding.head] in ("NNS", "NNPS") or _has_partner(parse, finding, resolution):
            return own
        return people[0]  # "her niece, Ida Holm, said"
    return None if people and _has_partner(parse, finding, resolution) else own


def _linked(parse: Parse, head: int, source: range) -> list[int]:
    """The head, and the words that stand in apposition to it or are joined to it."""
    linked = [head]
    for token in linked:
        beside = (c for c in parse.children[token] if parse.deps[c] in ("appos", "conj"))
        linked += [child for child in beside if child in source]
    return linked


def _named_person(resolution: Resolution, token: int) -> int | None:
    """The phrase that the token is in, if that is a person's name."""
    index = resolution.phrase_of.get(token)
    if index is None or resolution.phrases[index].form != "name":
        return None
    return index if resolution.chains[resolution.chain_of[index]].name else None


def _has_partner(parse: Parse, finding: Finding, resolution: Resolution) -> bool:
    """As in "Holm and her lawyer", but not "chairman and founder Ida Holm"."""
    assert finding.head is not None and finding.source
    joined = [c for c in parse.children[finding.head] if c in finding.source]
    if not any(parse.deps[c] == "cc" for c in joined):
        return False
    partners = [c for c in joined if parse.deps[c] == "conj" and parse.pos[c] != "VERB"]
    if parse.pos[finding.head] == "PROPN" and not is_title(parse.words[finding.head]):
        return bool(partners)
    return any(_named_person(resolution, partner) is None for partner in partners)


def _could_be_named(parse: Parse, finding: Finding) -> bool:
    """Not "the analysts", and not the "I" of a column, whose writer the text does not name."""
    assert finding.head is not None
    word = parse.lower[finding.head]
    is_plural = parse.tags[finding.head] == "NNS" and parse.words[finding.head].islower()
    return not is_plural and pronoun_class(word) not in ("i", "we", "you")


def _evidence(
    finding: Finding, resolution: Resolution, phrase: int, floor: int | None
) -> dict[str, float]:
    certainty, chain = resolution.certainty[phrase], resolution.chain_of[phrase]
    form = resolution.phrases[phrase].form
    named_inside = (_named_person(resolution, token) for run in finding.content for token in run)
    both = min(max(finding.likelihood * certainty, 0.01), 0.99)
    # Corpora have too few statements without a cue, and no nested ones, to vouch for them.
    usual = finding.cue is not None and finding.parent is None
    return {
        "usual": usual,
        "all_steps": log(both / (1 - both)),
        "chain": log(max(certainty, 0.01)),
        "by_pronoun": form == "pronoun",
        "by_description": form == "nominal",
        "has_quotation": usual and bool(finding.quoted),
        # People seldom speak of themselves by name: "Holm was wrong," she said.
        "names_itself": any(
            p is not None and resolution.chain_of[p] == chain for p in named_inside
        ),
        # A new speaker is usually brought in by name.
        "takes_the_floor": form == "pronoun" and floor not in (None, chain),
    }
