"""Trees choose a person's organisation and party, and then a linear model their role."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from bywhom.analyse.roles.features import Cast, Person
from bywhom.analyse.token_records import Resolution
from bywhom.language.parse import Parse
from bywhom.language.wordlists import DATA
from bywhom.learn.scorer import Scorer
from bywhom.model_files import loading
from bywhom.records import ROLES, Attested, Capacity, Span
from bywhom.wording import one_line

FOLDER = DATA / "roles"
AFFILIATIONS = ("organisation", "party")

_LEAST_AFFILIATION, _LEAST_ROLE = 0.6, 0.3
_LEAST_UNSHOWN = 0.8  # for a role with no description, organisation or party behind it


@dataclass(frozen=True)
class RolesModel:
    affiliations: Mapping[str, Scorer]  # for each of `AFFILIATIONS`
    weights: NDArray[np.float32]  # a row for each role and one for none; the last column is a bias

    @classmethod
    def load(cls, folder: Path = FOLDER) -> "RolesModel":
        with loading(folder):
            names = json.loads((folder / "features.json").read_bytes())
            affiliations = {
                kind: Scorer.load(folder / f"{kind}.json.gz", names) for kind in AFFILIATIONS
            }
            return cls(affiliations, np.load(folder / "role.npy"))

    def save(self, folder: Path = FOLDER) -> None:
        folder.mkdir(exist_ok=True)
        names = json.dumps(self.affiliations["party"].names)
        (folder / "features.json").write_text(names + "\n", encoding="utf-8")
        np.save(folder / "role.npy", self.weights)
        for kind, scorer in self.affiliations.items():
            scorer.save(folder / f"{kind}.json.gz")


def find_capacities(parse: Parse, resolution: Resolution, model: RolesModel) -> list[Capacity]:
    people = list(Cast(parse, resolution).people())
    found = []
    for person, (organisation, party) in zip(
        people, choose_affiliations(people, model.affiliations), strict=True
    ):
        chances = softmax(model.weights @ np.append(person.role_inputs(organisation, party), 1))
        best, role = int(chances.argmax()), None
        is_shown = person.chain.descriptions or organisation or party
        if best < len(ROLES) and chances[best] >= (_LEAST_ROLE if is_shown else _LEAST_UNSHOWN):
            role = Attested(ROLES[best], _role_evidence(person), float(chances[best]))
        if role or organisation or party:
            found.append(Capacity(person.number, role, organisation, party))
    return sorted(found, key=lambda capacity: capacity.chain)


def choose_affiliations(
    people: Sequence[Person], scorers: Mapping[str, Scorer]
) -> list[list[Attested | None]]:
    """For each person, their organisation and their party."""
    rows = [row for person in people for row in person.candidates.values()]
    chosen: list[list[Attested | None]] = [[] for _ in people]
    for affiliation in AFFILIATIONS:
        scores = iter(scorers[affiliation].score(rows))
        for person, own in zip(people, chosen, strict=True):
            options = [(next(scores), span) for span in person.candidates]
            chance, span = max(options, default=(0.0, Span(0, 0)))
            wording = one_line(span.of(person.parse.text))
            own.append(Attested(wording, span, chance) if chance >= _LEAST_AFFILIATION else None)
    return chosen


def _role_evidence(person: Person) -> Span:
    """Their first description, or else the sentence that brings them in."""
    if person.chain.descriptions:
        return person.chain.descriptions[0].span
    parse = person.parse
    return parse.span(parse.sentences[parse.sentence_of[person.uses[0].start]])
