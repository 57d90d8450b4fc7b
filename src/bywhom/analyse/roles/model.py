"""Trees choose a person's organisation and party, and then a linear model their role."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from bywhom.analyse.roles.features import Person, Setting
from bywhom.analyse.token_records import Resolution
from bywhom.language.parse import Parse
from bywhom.language.wordlists import DATA
from bywhom.learn.scorer import Features, Scorer
from bywhom.model_files import loading
from bywhom.records import ROLES, Attested, Capacity, Span
from bywhom.wording import one_line

FOLDER = DATA / "roles"
BODIES = ("organisation", "party")

_LEAST_BODY, _LEAST_ROLE = 0.6, 0.3
_LEAST_UNSHOWN = 0.8  # for a role with no description, organisation or party behind it


@dataclass(frozen=True)
class RolesModel:
    bodies: Mapping[str, Scorer]  # for each of `BODIES`
    weights: NDArray[np.float32]  # a row for each role and one for none; the last column is a bias

    @classmethod
    def load(cls, folder: Path = FOLDER) -> "RolesModel":
        with loading(folder):
            names = json.loads((folder / "features.json").read_bytes())
            bodies = {body: Scorer.load(folder / f"{body}.json.gz", names) for body in BODIES}
            return cls(bodies, np.load(folder / "role.npy"))

    def save(self, folder: Path = FOLDER) -> None:
        folder.mkdir(exist_ok=True)
        names = json.dumps(self.bodies["party"].names)
        (folder / "features.json").write_text(names + "\n", encoding="utf-8")
        np.save(folder / "role.npy", self.weights)
        for body, scorer in self.bodies.items():
            scorer.save(folder / f"{body}.json.gz")


def find_capacities(parse: Parse, resolution: Resolution, model: RolesModel) -> list[Capacity]:
    found = []
    for person in Setting(parse, resolution).people():
        organisation, party = choose_bodies(person, person.bodies(), model.bodies)
        inputs = person.role_inputs(organisation, party)
        chances = softmax(model.weights @ np.append(inputs, 1))
        best, role = int(chances.argmax()), None
        is_shown = person.chain.descriptions or organisation or party
        if best < len(ROLES) and chances[best] >= (_LEAST_ROLE if is_shown else _LEAST_UNSHOWN):
            role = Attested(ROLES[best], _role_evidence(person), float(chances[best]))
        if role or organisation or party:
            found.append(Capacity(person.number, role, organisation, party))
    return sorted(found, key=lambda capacity: capacity.chain)


def choose_bodies(
    person: Person, candidates: Mapping[Span, Features], scorers: Mapping[str, Scorer]
) -> list[Attested | None]:
    chosen: list[Attested | None] = []
    for body in BODIES:
        scores = scorers[body].score(list(candidates.values()))
        chance, span = max(zip(scores, candidates, strict=True), default=(0.0, Span(0, 0)))
        wording = one_line(span.of(person.parse.text))
        chosen.append(Attested(wording, span, chance) if chance >= _LEAST_BODY else None)
    return chosen


def _role_evidence(person: Person) -> Span:
    """Their first description, or else the sentence that brings them in."""
    if person.chain.descriptions:
        return person.chain.descriptions[0].span
    parse = person.parse
    return parse.span(parse.sentences[parse.sentence_of[person.uses[0].start]])
