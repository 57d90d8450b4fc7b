"""People who are known only through someone else: "Holm's lawyer", "a spokesman for Holm".

Coreference sometimes joins them to the nearest name. A wrong speaker costs more than a missing one,
so such a link counts only if the article gives that person the same description.
"""

from bywhom.analyse.units import Phrase, Resolution
from bywhom.language.parse import Parse


def find_stand_ins(parse: Parse, resolution: Resolution) -> set[int]:
    """The phrases that should not take their chain's name, with the mentions that follow them."""
    stand_ins = set()
    doubted: dict[int, range] = {}  # the last stand-in of each chain that was not named since
    for index, phrase in enumerate(resolution.phrases):
        chain = resolution.chain_of[index]
        if resolution.chains[chain].name is None:
            continue
        if phrase.form == "name":
            if phrase.head not in doubted.get(chain, ()):
                doubted.pop(chain, None)
        elif phrase.form == "nominal" and _is_relative(parse, phrase, resolution):
            described = {d.head for d in resolution.chains[chain].descriptions}
            if described.isdisjoint((parse.lower[phrase.head], parse.lemmas[phrase.head].lower())):
                doubted[chain] = parse.subtree(phrase.head)
        if chain in doubted and phrase.form != "name":
            stand_ins.add(index)
    return stand_ins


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
