"""From a statement to the name of the person speaking, and how sure that is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, logit

from bywhom.analyse.mentions import pronoun_class
from bywhom.analyse.statements.cue_classes import SPOKEN, cue_class
from bywhom.analyse.statements.document import Document
from bywhom.analyse.statements.factuality import denial
from bywhom.analyse.statements.speaker_features import Candidates, Evidence
from bywhom.analyse.token_records import Attribution, Resolution
from bywhom.language.parse import Parse
from bywhom.learn.scorer import as_table
from bywhom.learn.trees import Chooser, softmax
from bywhom.records import Statement

LEAST_CONFIDENCE = 0.6  # below it, nobody is named
_PLAUSIBLE = 0.2  # below it, the source is not taken for that person at all
_MOST_CONFIDENCE = 0.99  # exports round to two places, and 1.00 would be a promise
_PLAIN = 0.9

Choice = tuple[int | None, float]  # a chain, and the chance that it is the speaker's


@dataclass(frozen=True)
class SpeakerModel:
    """Boosted trees that pick a statement's speaker from its candidates, or nobody."""

    names: Sequence[str]
    trees: Chooser
    scaling: tuple[float, float] = (1.0, 0.0)  # a slope and a shift for the log odds

    def choose(self, statements: Iterable[tuple[int, Mapping[int, Evidence]]]) -> dict[int, Choice]:
        """For each numbered statement that has candidates, the likeliest one and their chance."""
        options, blocks = [], [as_table([], self.names)]
        for index, candidates in statements:
            options += [(index, chain) for chain in candidates]
            blocks.append(as_table(candidates.values(), self.names))
        scores = self.trees.scores(np.vstack(blocks))
        shares = softmax(scores, np.array([index for index, _ in options], np.intp))
        slope, shift = self.scaling
        chances = expit(slope * logit(shares) + shift).tolist()
        ranked = sorted(zip(chances, options, strict=True))
        return {index: (chain, chance) for chance, (index, chain) in ranked}


def name_speakers(
    doc: Document, attributions: Sequence[Attribution], resolution: Resolution, model: SpeakerModel
) -> list[Statement]:
    """One statement for each attribution, in the same order."""
    candidates = Candidates(doc, attributions, resolution)
    chosen = model.choose(candidates.evidence())
    return [
        _statement(candidates, said, *_overruled(candidates, said, chosen.get(index, (None, 0.0))))
        for index, said in enumerate(attributions)
    ]


def _overruled(candidates: Candidates, said: Attribution, choice: Choice) -> Choice:
    """The model's choice, except in these three cases."""
    parse, resolution = candidates.parse, candidates.resolution
    if _is_nobodys(candidates, said):
        return None, 0.0
    if (at := candidates.source_phrase(said)) is None:
        return choice
    chain, certainty = resolution.chain_of[at], resolution.certainty[at]
    if candidates.is_settled(said):
        return chain, said.likelihood * certainty
    # "Holm said". The trees learned from whole articles, and are timid about a lone sentence.
    is_plain = (
        said.source_head in candidates.named_at
        and parse.deps[resolution.phrases[at].head] == "nsubj"
        and said.cue_head is not None
        and cue_class(parse, said.cue_head) in SPOKEN
    )
    plain = is_plain * _PLAIN * said.likelihood * certainty
    return (chain, plain) if plain > choice[1] else choice


def _is_nobodys(candidates: Candidates, said: Attribution) -> bool:
    """What "Holm and Okafor" or "analysts" say is not one person's, nor is a column's "I"."""
    if (head := said.source_head) is None:
        return False
    parse = candidates.parse
    joined = (t for t in said.source or () if t == head or parse.deps[t] == "conj")
    is_plural = parse.words[head].islower() and parse.tags[head] == "NNS"
    is_no_one = pronoun_class(parse.words[head]) in ("i", "we", "you", "they")
    return is_plural or is_no_one or len(candidates.named_in(joined)) > 1


def _statement(
    candidates: Candidates, said: Attribution, person: int | None, chance: float
) -> Statement:
    parse, chains = candidates.parse, candidates.resolution.chains
    at = candidates.source_phrase(said)
    chain = None if at is None else candidates.resolution.chain_of[at]
    speaker = chains[person].name if person is not None and chance >= LEAST_CONFIDENCE else None
    if speaker and person != chain and said.cue is None:
        said = _from_nearest_name(candidates, said, person)
    if speaker:
        chain = person
    elif chain is not None and chains[chain].name and chance < _PLAUSIBLE:
        chain = None
    turned = denial(candidates.doc, said)
    return Statement(
        content=tuple(map(parse.span, said.content)),
        kind=said.kind,
        source=parse.span(said.source) if said.source else None,
        cue=parse.span(said.cue) if said.cue else None,
        chain=chain,
        speaker=speaker,
        confidence=min(chance, _MOST_CONFIDENCE) if speaker else None,
        basis=said.basis or _usual_basis(parse, said),
        parent=said.parent,
        denial=parse.span(turned) if turned else None,
    )


def _usual_basis(parse: Parse, said: Attribution) -> str:
    if not (said.source and said.cue):
        return "no source given"
    nesting = "" if said.parent is None else ", in someone else's words"
    return f"the source of “{parse.wording(said.cue)}”{nesting}"


def _from_nearest_name(candidates: Candidates, said: Attribution, chain: int | None) -> Attribution:
    own = (token for token, named in candidates.named_at.items() if named == chain)
    source = candidates.doc.person_at[min(own, key=lambda token: abs(token - said.start))]
    return replace(said, source=source, basis="has the floor where the quotation stands")
