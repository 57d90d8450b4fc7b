"""People whom the article chooses not to name: "Holm's lawyer", "a senior official".

Coreference sometimes joins them to the nearest name. A wrong speaker costs more than a missing one,
so such a link counts only if the article gives that person the same description.
"""

from bywhom.analyse.units import Phrase, Resolution
from bywhom.language.parse import Parse

_INDEFINITE = frozenset({"a", "an", "one", "another"})


def find_stand_ins(parse: Parse, resolution: Resolution) -> set[int]:
    """The phrases that should not take their chain's name, with the mentions that follow them."""
    stand_ins, named = set(), set()
    doubted: dict[int, range] = {}  # the last stand-in of each chain that was not named since
    for index, phrase in enumerate(resolution.phrases):
        chain = resolution.chain_of[index]
        if resolution.chains[chain].name is None:
            continue
        if phrase.form == "name":
            if phrase.head not in doubted.get(chain, ()):
                doubted.pop(chain, None)
            named.add(chain)
        elif phrase.form == "nominal" and _is_stand_in(parse, index, resolution, chain in named):
            doubted[chain] = parse.subtree(phrase.head)
        if chain in doubted and phrase.form != "name":
            stand_ins.add(index)
    return stand_ins


def _is_stand_in(parse: Parse, index: int, resolution: Resolution, was_named: bool) -> bool:
    phrase = resolution.phrases[index]
    descriptions = resolution.chains[resolution.chain_of[index]].descriptions
    nouns = parse.lower[phrase.head], parse.lemmas[phrase.head].lower()
    is_described_so = any(description.head in nouns for description in descriptions)
    article = parse.lower[phrase.tokens.start]
    is_beside_name = any(d.span.overlaps(parse.span(phrase.tokens)) for d in descriptions)
    if article in _INDEFINITE and parse.deps[phrase.head] == "nsubj" and not is_beside_name:
        # An article may open with "a judge" and name her later. It does not go back to that.
        return was_named or not is_described_so or article not in ("a", "an")
    return not is_described_so and _is_relative(parse, phrase, resolution)


def _is_relative(parse: Parse, phrase: Phrase, resolution: Resolution) -> bool:
    """It belongs to, or works for, a person."""
    others = []
    for child in parse.children[phrase.head]:
        if parse.deps[child] in ("poss", "compound"):
            others.append(child)
        elif parse.lower[child] in ("for", "of", "to"):
            others += parse.children[child]
    found = (resolution.phrase_of.get(token) for token in others)
    related = [resolution.phrases[index] for index in found if index is not None]
    return any(other != phrase and other.kind == "person" for other in related)
