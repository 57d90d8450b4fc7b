"""Each kind of correction: what it may not contradict, and the entry that it makes.

One that says again what is in force makes no entry, and returns the earlier one.
"""

import json
from collections.abc import Mapping, Sequence
from itertools import count
from sqlite3 import Connection, Row
from textwrap import shorten

from bywhom.errors import CorrectionError, InputError, NotFoundError
from bywhom.records import Span
from bywhom.results import TOPIC, Correction, Person
from bywhom.store.added_statements import CLOSING, OPENING, find_words
from bywhom.store.articles import find_article, text_of
from bywhom.store.entries import (
    Assignment,
    already_said,
    called,
    contradiction,
    find_correction,
    in_force,
    not_in_article,
    record,
)
from bywhom.store.ids import digest
from bywhom.store.outlets import merged_outlet
from bywhom.store.people import current_id, find_person
from bywhom.store.statement_ids import statement_id
from bywhom.wording import one_line

_LONGEST_QUOTATION = 120  # characters, in a summary


def merge(db: Connection, kept: Person, other: Person) -> Correction:
    if kept.id == other.id:
        raise CorrectionError(f"Both are {called(kept)} already, so there is nothing to merge.")
    for earlier in _keeping_apart(db, kept, other):
        raise contradiction(earlier)
    summary = f"Merged {called(other)} into {called(kept)}."
    anchors = _as_they_are(_sightings(db, kept) + _sightings(db, other))
    return record(db, "merge", kept.id, other.id, summary, anchors=anchors)


def separate(db: Connection, one: Person, other: Person) -> Correction:
    if one.id == other.id:
        raise CorrectionError(
            f"Both are {called(one)}. To make two people of them: "
            f"bywhom split ARCHIVE {one.id} ARTICLE..."
        )
    for earlier in _keeping_apart(db, one, other):
        if earlier.kind == "separate":
            return earlier
    summary = f"Kept {called(one)} apart from {called(other)}."
    anchors = _as_they_are(_sightings(db, one) + _sightings(db, other))
    return record(db, "separate", one.id, other.id, summary, anchors=anchors)


def confirm(db: Connection, person: Person, article_ids: Sequence[str]) -> Correction:
    confirmed, _ = _sightings_in(db, person, article_ids)
    if not confirmed:
        raise CorrectionError(f"Name the articles in which it is {called(person)}.")
    if all(earlier := [_confirmation(db, sighting) for sighting in confirmed]):
        return find_correction(db, max(earlier))
    summary = f"Confirmed that it is {called(person)} in {', '.join(article_ids)}."
    return record(db, "confirm", person.id, None, summary, anchors=_as_they_are(confirmed))


def split(db: Connection, person: Person, article_ids: Sequence[str]) -> Correction:
    moved, left = _sightings_in(db, person, article_ids)
    if not moved or not left:
        raise CorrectionError(
            f"A split needs some of the articles of {called(person)}, but not all of them."
        )
    for confirmation in filter(None, (_confirmation(db, sighting) for sighting in moved)):
        raise contradiction(find_correction(db, confirmation))
    going, staying = ({sighting["part"] for sighting in side} for side in (moved, left))
    for earlier in in_force(db, "merge") if going.isdisjoint(staying) else ():
        if (sides := {earlier.subject, earlier.value}) & going and sides & staying:
            raise contradiction(earlier)
    new = _split_id(db, moved[0])
    articles = len({sighting["article"] for sighting in moved})
    summary = f"Split {articles} of the articles of {called(person)} off as {new}."
    anchors = [*((new, sighting) for sighting in moved), *_as_they_are(left)]
    return record(db, "split", person.id, new, summary, anchors=anchors)


def rename(db: Connection, person: Person, name: str) -> Correction:
    if not (name := one_line(name)):
        raise CorrectionError("The new name is empty. Give the name to show.")
    for earlier in in_force(db, "rename")[::-1]:
        if (earlier.subject, earlier.value, person.name) == (person.id, name, name):
            return earlier
    return record(db, "rename", person.id, name, f"Renamed {called(person)} to {name}.")


def dismiss_person(db: Connection, person: Person) -> Correction:
    summary = f"Dismissed {called(person)} as not a person."
    anchors = _as_they_are(_sightings(db, person))
    return record(db, "dismiss person", person.id, None, summary, anchors=anchors)


def dismiss_statement(db: Connection, statement: Row) -> Correction:
    assignments = _for_printings(db, "statement", statement, {"dismissed": None})
    summary = f"Dismissed {_statement_called(statement)} as not a statement."
    return already_said(db, assignments) or record(
        db, "dismiss statement", statement["id"], None, summary, assignments=assignments
    )


def reassign(db: Connection, statement: Row, speaker: Person | None) -> Correction:
    person = speaker.id if speaker else None
    assignments = _for_printings(db, "statement", statement, {"speaker": person})
    if statement["person"] == person and (earlier := already_said(db, assignments)):
        return earlier
    articles = {assignment.article for assignment in assignments}
    named = [g for g in _sightings(db, speaker) if g["article"] in articles] if speaker else []
    summary = f"Gave {_statement_called(statement)} to {called(speaker) if speaker else 'nobody'}."
    return record(
        db, "reassign", statement["id"], person, summary,
        anchors=_as_they_are(named), assignments=assignments,
    )  # fmt: skip


def add_statement(
    db: Connection, article_id: str, words: str, speaker: Person, near: int
) -> Correction:
    article = find_article(db, article_id)
    text = text_of(db, article)
    if not db.execute("SELECT 1 FROM analyses WHERE article = ?", (article,)).fetchone():
        raise CorrectionError(f"The article {article_id} has not been analysed.")
    if not (span := find_words(text, words, near)):
        raise CorrectionError(
            f"The article {article_id} does not have the words {_quoted(words)}. "
            "Copy them from its text."
        )
    before, after = text[span.start - 1 : span.start], text[span.end : span.end + 1]
    if before and after and before in OPENING and after in CLOSING:
        span = Span(span.start - 1, span.end + 1)
    query = """SELECT * FROM standing_statements WHERE article = :article
               AND 2 * (min(end, :end) - max(start, :start)) > max(end - start, :end - :start)"""
    if found := db.execute(query, {"article": article, **span._asdict()}).fetchone():
        return reassign(db, found, speaker)
    [entries] = db.execute("SELECT count(*) FROM corrections").fetchone()
    id = statement_id(article_id, ("added", span), entries)
    values = {"words": json.dumps([span.of(text), span.start]), "speaker": speaker.id}
    return record(
        db, "add statement", id, speaker.id,
        f"Added {_quoted(span.of(text))} ({id}) as a statement of {called(speaker)}.",
        assignments=[Assignment("statement", id, *each, article) for each in values.items()],
    )  # fmt: skip


def dismiss_opinion(db: Connection, opinion: Row) -> Correction:
    assignments = _for_printings(db, "opinion", opinion, {"dismissed": None})
    summary = f"Dismissed {_opinion_called(db, opinion)} as not an opinion."
    return already_said(db, assignments) or record(
        db, "dismiss opinion", opinion["id"], None, summary, assignments=assignments
    )


def amend_opinion(
    db: Connection, opinion: Row, holder: str | None, target: str | None, polarity: str | None
) -> Correction:
    if polarity not in (None, "positive", "negative"):
        raise InputError(f"A polarity is positive or negative, not {polarity!r}.")
    wanted = {"holder": holder, "target": target}
    changes = {role: _party(db, name) for role, name in wanted.items() if name is not None}
    changes |= {"polarity": (polarity, polarity)} if polarity else {}
    if not changes:
        raise CorrectionError("Give the opinion's right holder, target or polarity.")
    values = {field: value for field, (value, _) in changes.items()}
    assignments = _for_printings(db, "opinion", opinion, values)
    query = "SELECT holder_id AS holder, target_id AS target FROM stances WHERE opinion = ?"
    parties = dict(db.execute(query, (opinion["key"],)).fetchone() or {}) | values
    if parties.get("holder", "holder") == parties.get("target"):
        raise CorrectionError(
            "The holder and the target would be the same. To take the opinion out: "
            f"bywhom dismiss ARCHIVE {opinion['id']}"
        )
    said = " and ".join(f"the {field} is {shown}" for field, (_, shown) in changes.items())
    summary = f"Amended {_opinion_called(db, opinion)}: {said}."
    return already_said(db, assignments) or record(
        db, "amend opinion", opinion["id"], None, summary, assignments=assignments
    )


def merge_outlets(db: Connection, kept: str, other: str) -> Correction:
    for earlier in in_force(db, "merge outlets"):
        if (earlier.subject, earlier.value) == (other, kept):
            return earlier
        if earlier.subject == other:
            raise contradiction(earlier)
    if not db.execute("SELECT 1 FROM articles WHERE outlet = ?", (other,)).fetchone():
        raise NotFoundError(
            f"No outlet is called {other!r}. To see the outlets: bywhom count ARCHIVE --by outlet"
        )
    if not kept.strip() or merged_outlet(db, kept) == other:
        raise CorrectionError(f"{kept!r} is empty or is {other!r} already. Give another outlet.")
    return record(db, "merge outlets", other, kept, f"Merged the outlet {other} into {kept}.")


def _quoted(words: str) -> str:
    return "“" + shorten(words.strip('"“” '), _LONGEST_QUOTATION, placeholder=" …") + "”"


def _statement_called(statement: Row) -> str:
    speaker = statement["person"] and f"{statement['speaker']} ({statement['person']})"
    return (
        f"{_quoted(statement['words'])} ({statement['id']}), until then by {speaker or 'nobody'},"
    )


def _opinion_called(db: Connection, opinion: Row) -> str:
    words = text_of(db, opinion["article"])[opinion["sentence_start"] : opinion["sentence_end"]]
    row = db.execute("SELECT * FROM standing_opinions WHERE key = ?", (opinion["key"],)).fetchone()
    if not row:
        return f"{_quoted(words)} ({opinion['id']})"
    holder, target = (
        row[role] + f" ({row[f'{role}_id']})" * (not row[f"{role}_id"].startswith(TOPIC))
        for role in ("holder", "target")
    )
    side = "for" if row["polarity"] == "positive" else "against"
    return f"{_quoted(words)} ({opinion['id']}), until then {holder} {side} {target},"


def _party(db: Connection, name: str) -> tuple[str, str]:
    """The id of a person or a topic, and what to call them."""
    from bywhom.link.topics import topic_key

    if not name.startswith(TOPIC):
        person = find_person(db, name)
        return person.id, called(person)
    if not (key := topic_key(name.removeprefix(TOPIC))):
        raise InputError(f"{name!r} names no topic. Write it as in: {TOPIC}harbour bridge")
    return TOPIC + key, key


def _for_printings(
    db: Connection, about: str, row: Row, values: Mapping[str, str | None]
) -> list[Assignment]:
    """Listings show a reprinted statement or opinion once, so it is corrected in every printing."""
    dismissal = already_said(db, [Assignment(about, row["id"], "dismissed", None)])
    if dismissal and "dismissed" not in values:
        raise contradiction(dismissal)
    printings = db.execute(
        f"""WITH first AS (SELECT original FROM found_{about}s WHERE key = ?)
            SELECT id, article FROM found_{about}s
            WHERE key IN first OR original IN first AND original != key""",
        (row["key"],),
    ).fetchall()
    return [
        Assignment(about, id, field, value, article)
        for id, article in printings
        for field, value in values.items()
    ]


def _keeping_apart(db: Connection, one: Person, other: Person) -> list[Correction]:
    query = "SELECT correction FROM apart WHERE person = ? AND other = ?"
    return [find_correction(db, id) for (id,) in db.execute(query, (one.id, other.id)).fetchall()]


def _confirmation(db: Connection, sighting: Row) -> int:
    """The number of the correction that confirmed it, or 0."""
    query = "SELECT correction, part FROM anchors_in_force WHERE sighting = ? AND kind = 'confirm'"
    rows = db.execute(query, (sighting["key"],)).fetchall()
    return max((id for id, part in rows if current_id(db, part) == sighting["person"]), default=0)


def _sightings(db: Connection, person: Person) -> list[Row]:
    query = "SELECT key, article, start, end, cluster, part, person FROM sightings WHERE person = ?"
    return db.execute(query, (person.id,)).fetchall()


def _as_they_are(sightings: Sequence[Row]) -> list[tuple[str, Row]]:
    return [(sighting["part"], sighting) for sighting in sightings]


def _sightings_in(
    db: Connection, person: Person, article_ids: Sequence[str]
) -> tuple[list[Row], list[Row]]:
    """The person's sightings in these articles, and their others."""
    sightings = _sightings(db, person)
    articles = {find_article(db, article_id): article_id for article_id in article_ids}
    if absent := articles.keys() - {sighting["article"] for sighting in sightings}:
        raise not_in_article(person, articles[min(absent)])
    inside = [sighting for sighting in sightings if sighting["article"] in articles]
    inside.sort(key=lambda sighting: (articles[sighting["article"]], sighting["start"]))
    return inside, [sighting for sighting in sightings if sighting["article"] not in articles]


def _split_id(db: Connection, first: Row) -> str:
    """Never one that the linker could give, nor that of a split that was undone."""
    query = "SELECT fingerprint, repeat FROM articles WHERE key = ?"
    place = (*db.execute(query, (first["article"],)).fetchone(), first["start"])
    taken = {id for (id,) in db.execute("SELECT value FROM corrections WHERE kind = 'split'")}
    return next(
        id for n in count() if (id := "p-" + digest("split", *place, n, length=8)) not in taken
    )
