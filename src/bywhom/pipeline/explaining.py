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
from bywhom.store.people import is_resolved

_UNRESOLVED = "“{}” is unresolved: the articles do not show that it means one particular person."


def explain_person(db: Connection, person: Person, own: Choice) -> Explanation:
    model = _model(db, own)
    summary = f"{person.name} ({person.id}) is named in one article."
    comparison = Comparison(1.0, [])
    if person.articles > 1:
        weakest, rest = evidence.weakest_and_rest(db, person.id)
        comparison = _compare(db, weakest, rest, model, (1, person.articles - 1))
        summary = (
            f"{person.name} ({person.id}) is named in {person.articles} articles. The least sure "
            f"is {weakest[0].place.article}; the reasons compare it with the others."
        )
    if not is_resolved(db, person.id):
        summary += f" {_UNRESOLVED.format(person.name)} It is not listed among the people."
    corrections = evidence.corrections_about(db, {person.id})
    return _explanation(
        [summary, *corrections], comparison, evidence.person_passages(db, person.id)
    )


def explain_pair(db: Connection, one: Person, other: Person, own: Choice) -> Explanation:
    if one.id == other.id:
        return explain_person(db, one, own)
    model = _model(db, own)
    sightings, other_sightings = (evidence.typical_sightings(db, p.id) for p in (one, other))
    comparison = _compare(db, sightings, other_sightings, model, (one.articles, other.articles))
    summary = (
        f"{one.name} ({one.id}) and {other.name} ({other.id}) are kept apart. The model's "
        f"probability that they are one person is {comparison.probability:.2f}."
    )
    passages = [each for p in (one, other) for each in evidence.person_passages(db, p.id, p.id)]
    notes = evidence.corrections_about(db, {one.id, other.id})
    if not notes and comparison.probability > model.cluster_threshold:
        notes = [_why_not_joined(db, one, other)]
    return _explanation([summary, *notes], comparison, passages)


def _why_not_joined(db: Connection, one: Person, other: Person) -> str:
    """The comparison sees only these two, and the linker saw everyone with the name."""
    cause = (
        "That is for these two alone. The linker saw all the articles with this name, and beside "
        "the rest the two were not alike enough, or another record fitted as well."
    )
    for person in (one, other):
        if not is_resolved(db, person.id):
            cause = _UNRESOLVED.format(person.name)
    return f"{cause} If they are one person: bywhom merge ARCHIVE {one.id} {other.id}"


def _model(db: Connection, own: Choice) -> NamesakesModel:
    return NamesakesModel.load(model_folders(chosen_model(db, own))["namesakes"])


def _compare(
    db: Connection,
    a: Sequence[Sighting],
    b: Sequence[Sighting],
    model: NamesakesModel,
    sizes: tuple[int, int],
) -> Comparison:
    with ExitStack() as stack:
        file = chosen_background(db, None)
        background = stack.enter_context(closing(database.connect(file))) if file else None
        hits = HitCounter(db, background).answer(wanted_hits([*a, *b], model))
    return compare(a, b, hits, model, sizes)


def _explanation(
    summary: Sequence[str], comparison: Comparison, passages: Sequence[Passage]
) -> Explanation:
    return Explanation(
        summary=" ".join(summary),
        supporting=tuple(reason.text for reason in comparison.reasons if reason.weight > 0),
        opposing=tuple(reason.text for reason in comparison.reasons if reason.weight < 0),
        passages=tuple(passages),
    )
