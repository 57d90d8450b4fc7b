"""Asking the namesake model what speaks for and against two records being one person."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from sqlite3 import Connection

from bywhom.link.people import NamesakesModel, compare, wanted_hits
from bywhom.link.sightings import Comparison, Sighting
from bywhom.model_files import model_folders
from bywhom.pipeline.remembered import Choice, chosen_background, chosen_model
from bywhom.results import Explanation, Passage, Person
from bywhom.store import database, evidence
from bywhom.store.hits import HitCounter


def explain_person(db: Connection, person: Person, model: Choice) -> Explanation:
    summary = f"{person.name} ({person.id}) is named in one article."
    comparison = Comparison(1.0, [])
    if person.articles > 1:
        weakest, rest = evidence.weakest_and_rest(db, person.id)
        comparison = _compare(db, weakest, rest, model)
        summary = (
            f"{person.name} ({person.id}) is named in {person.articles} articles. The least sure "
            f"is {weakest[0].place.article}; the reasons compare it with the others."
        )
    corrections = evidence.corrections_about(db, {person.id})
    return _explanation(
        [summary, *corrections], comparison, evidence.person_passages(db, person.id)
    )


def explain_pair(db: Connection, one: Person, other: Person, model: Choice) -> Explanation:
    if one.id == other.id:
        return explain_person(db, one, model)
    sightings, other_sightings = (evidence.typical_sightings(db, p.id) for p in (one, other))
    comparison = _compare(db, sightings, other_sightings, model)
    summary = (
        f"{one.name} ({one.id}) and {other.name} ({other.id}) are kept apart. The model's "
        f"probability that they are one person is {comparison.probability:.2f}."
    )
    passages = [each for p in (one, other) for each in evidence.person_passages(db, p.id, p.id)]
    corrections = evidence.corrections_about(db, {one.id, other.id})
    return _explanation([summary, *corrections], comparison, passages)


def _compare(
    db: Connection, a: Sequence[Sighting], b: Sequence[Sighting], own: Choice
) -> Comparison:
    model = NamesakesModel.load(model_folders(chosen_model(db, own))["namesakes"])
    with ExitStack() as stack:
        file = chosen_background(db, None)
        background = stack.enter_context(closing(database.connect(file))) if file else None
        hits = HitCounter(db, background).answer(wanted_hits([*a, *b], model))
    return compare(a, b, hits, model)


def _explanation(
    summary: Sequence[str], comparison: Comparison, passages: Sequence[Passage]
) -> Explanation:
    return Explanation(
        summary=" ".join(summary),
        supporting=tuple(reason.text for reason in comparison.reasons if reason.weight > 0),
        opposing=tuple(reason.text for reason in comparison.reasons if reason.weight < 0),
        passages=tuple(passages),
    )
