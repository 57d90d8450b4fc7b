"""Training the model that gives each named person a role, an organisation and a party."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from bywhom.analyse.roles import RolesModel
from bywhom.analyse.roles.features import Cast, Person
from bywhom.analyse.roles.model import AFFILIATIONS, choose_affiliations
from bywhom.analyse.token_records import Resolution
from bywhom.language.names import compatible, parse_name
from bywhom.language.parse import Parse
from bywhom.records import ROLES
from bywhom.training.corpora import Labelled
from bywhom.training.corpora.labelled import LabelledPerson
from bywhom.training.statements.fitting import fit_scorer

log = logging.getLogger(__name__)

_SMALL_WORDS = frozenset({"the", "of", "for", "and"})


class _Example(NamedTuple):
    person: Person
    label: LabelledPerson


def fit_roles(articles: Iterable[tuple[Labelled, Parse, Resolution]]) -> RolesModel:
    examples = [example for article in articles for example in _examples(*article)]
    log.info("Learning from %d people", len(examples))
    affiliations = {
        kind: fit_scorer(
            (
                (features, _agreement(span.of(person.parse.text), getattr(label, kind)))
                for person, label in examples
                for span, features in person.candidates.items()
            ),
            rounds=150,
            leaves=20,
        )
        for kind in AFFILIATIONS
    }
    people = [person for person, _ in examples]
    chosen = choose_affiliations(people, affiliations)
    inputs = [person.role_inputs(*own) for person, own in zip(people, chosen, strict=True)]
    classes = [ROLES.index(e.label.role) if e.label.role in ROLES else len(ROLES) for e in examples]
    # Half of the labelled people are politicians, and few are in sport or the arts.
    rarity = {role: (len(classes) / 10 / count) ** 0.5 for role, count in Counter(classes).items()}
    rarity[len(ROLES)] /= 2
    fitted = LogisticRegression(C=3.0, max_iter=300, class_weight=rarity).fit(inputs, classes)
    weights = np.column_stack([fitted.coef_, fitted.intercept_]).astype(np.float32)
    return RolesModel(affiliations, weights)


def _examples(document: Labelled, parse: Parse, resolution: Resolution) -> Iterator[_Example]:
    for person in Cast(parse, resolution).people():
        name = parse_name(person.chain.label)
        labels = [label for label in document.people if compatible(parse_name(label.name), name)]
        if len(labels) == 1:
            yield _Example(person, labels[0])


def _agreement(wording: str, label: str | None) -> float:
    """The share of words in common. "Republicans" is "Republican"."""
    ours, theirs = (
        {word.removesuffix("s") for word in re.findall(r"\w+", text.lower())} - _SMALL_WORDS
        for text in (wording, label or "")
    )
    return len(ours & theirs) / max(len(ours), len(theirs), 1)
