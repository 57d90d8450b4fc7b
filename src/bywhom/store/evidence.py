"""The passages behind a statement's speaker or a person's record."""

from collections.abc import Sequence
from sqlite3 import Connection, Row

from bywhom.language.furniture import hide_furniture
from bywhom.link.sightings import Sighting
from bywhom.records import Span
from bywhom.results import Explanation, Passage
from bywhom.store.articles import FIRST_PRINTED, sentences_around, spans_from
from bywhom.store.blocks import exemplars, load_sightings
from bywhom.store.people import current_id
from bywhom.wording import one_line

_MOST_STEPS = 6
_MOST_PASSAGES = 6


def passage(db: Connection, article: int, span: Span, note: str) -> Passage:
    article_id, text, sentences = db.execute(
        """SELECT a.id, t.text, n.sentences FROM articles a JOIN texts t ON t.article = a.key
           JOIN analyses n ON n.article = a.key WHERE a.key = ?""",
        (article,),
    ).fetchone()
    text = hide_furniture(text)
    sentence = sentences_around(spans_from(sentences), [span]).of(text)
    return Passage(note=note, words=span.of(text), sentence=sentence, article=article_id, span=span)


def explain_statement(db: Connection, statement: Row) -> Explanation:
    article = statement["article"]
    passages = [passage(db, article, Span(statement["start"], statement["end"]), "The statement")]
    supporting = [f"How the source was found: {statement['basis']}."] if statement["basis"] else []
    opposing = []
    if statement["source_start"] is not None:
        source = Span(statement["source_start"], statement["source_end"])
        steps = [passage(db, article, source, "Its source")]
        for mention in _way_to_name(db, statement, source):
            note = "is the same as" if mention["form"] != "name" else "is named as"
            steps.append(passage(db, article, Span(mention["start"], mention["end"]), note))
        passages += steps
        if len(steps) > 1:
            chain = " → ".join(f"“{one_line(step.words)}”" for step in steps)
            supporting.append(f"The article's mentions lead from the source back: {chain}.")

    if statement["correction"]:
        query = "SELECT summary FROM corrections WHERE id = ?"
        [correction] = db.execute(query, (statement["correction"],)).fetchone()
        summary = f"Correction {statement['correction']} settles this. {correction}"
        if statement["model_speaker"] != statement["speaker"]:
            supporting, opposing = [], supporting
            opposing.append(f"The model had named {statement['model_speaker'] or 'nobody'}.")
    elif statement["speaker"]:
        summary = "{speaker} ({person}) is the speaker, at {confidence} confidence.".format_map(
            statement
        )
    elif label := statement["source"]:
        summary = f"Nobody is named: the source is “{label}”, which is not a named person."
    elif statement["source_type"] == "none":
        summary = "Nobody is named: the article gives no source."
    else:
        summary = "Nobody is named: the model was not sure enough who the source is."
    return Explanation(
        summary=summary,
        supporting=tuple(supporting),
        opposing=tuple(opposing),
        passages=tuple(passages),
    )


def _way_to_name(db: Connection, statement: Row, source: Span) -> list[Row]:
    """The chain's mentions from the source back to the nearest name, and then the fullest name."""
    mentions = db.execute(
        "SELECT * FROM mentions WHERE article = ? AND chain = ? ORDER BY start DESC",
        (statement["article"], statement["chain"]),
    ).fetchall()
    names = [mention for mention in mentions if mention["form"] == "name"]
    if not names:
        return []
    way: list[Row] = []
    if not any(source.overlaps(Span(name["start"], name["end"])) for name in names):
        earlier = [mention for mention in mentions if mention["end"] <= source.start]
        nearest = next((n for n, m in enumerate(earlier) if m["form"] == "name"), None)
        way = [] if nearest is None else [*earlier[:nearest][:_MOST_STEPS], earlier[nearest]]
    fullest = max(names, key=lambda name: (name["end"] - name["start"], -name["start"]))
    if fullest not in way and not source.overlaps(Span(fullest["start"], fullest["end"])):
        way.append(fullest)
    return way


def _rows(db: Connection, person: str) -> list[Row]:
    return db.execute(
        f"""SELECT g.key, g.article, g.start, g.end, g.confidence, g.exemplar, g.settled, g.held,
                a.date
            FROM sightings g JOIN articles a ON a.key = g.article WHERE g.person = ?
            ORDER BY g.confidence DESC, {FIRST_PRINTED}""",
        (person,),
    ).fetchall()


def _exemplars(rows: Sequence[Row]) -> list[int]:
    return exemplars(rows, top_up=any(row["held"] for row in rows))


def typical_sightings(db: Connection, person: str) -> tuple[Sighting, ...]:
    return load_sightings(db, _exemplars(_rows(db, person)))


def weakest_and_rest(db: Connection, person: str) -> tuple[Sequence[Sighting], Sequence[Sighting]]:
    *rest, weakest = _rows(db, person)
    return load_sightings(db, [weakest["key"]]), load_sightings(db, _exemplars(rest))


def person_passages(db: Connection, person: str, label: str = "") -> tuple[Passage, ...]:
    """Where they are named: the surest mentions and the least sure."""
    rows = _rows(db, person)
    if len(rows) > _MOST_PASSAGES:
        rows = rows[: _MOST_PASSAGES // 2] + rows[-_MOST_PASSAGES // 2 :]

    def note(row: Row) -> str:
        sure = (
            "set by a correction" if row["settled"] else f"confidence {row['confidence'] or 0:.2f}"
        )
        return ", ".join(filter(None, (label, row["date"], sure)))

    return tuple(passage(db, r["article"], Span(r["start"], r["end"]), note(r)) for r in rows)


def corrections_about(db: Connection, people: set[str]) -> list[str]:
    """Those in force that concern every one of these people."""
    rows = db.execute("SELECT * FROM corrections WHERE undone IS NULL AND kind != 'reassign'")
    return [
        f"Correction {row['id']}: {row['summary']}"
        for row in rows.fetchall()
        if people <= {current_id(db, row[side]) for side in ("subject", "value") if row[side]}
    ]
