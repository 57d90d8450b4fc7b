"""Storing what the models found in an article."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from bywhom.language.furniture import hide_furniture
from bywhom.language.garbling import repaired
from bywhom.link.blocks import block_key
from bywhom.link.topics import topic_key
from bywhom.records import CAPACITY_FIELDS, Analysis, Skipped, Span
from bywhom.store.articles import sentences_around, text_of
from bywhom.store.pending import mark_touched
from bywhom.store.places import Place, find_sightings, inherit_ids, set_aside
from bywhom.store.statement_ids import opinion_id, statement_id
from bywhom.wording import one_line


@dataclass(frozen=True)
class Findings:
    analysis: Analysis
    context: bytes
    profiles: Mapping[int, bytes]  # by chain, for each named person


def model_set(db: Connection, versions: Mapping[str, str]) -> int:
    packed = json.dumps(versions, sort_keys=True)
    db.execute("INSERT OR IGNORE INTO model_sets (versions) VALUES (?)", (packed,))
    return db.execute("SELECT key FROM model_sets WHERE versions = ?", (packed,)).fetchone()[0]


def store_failure(db: Connection, article: int, problem: str) -> Skipped:
    db.execute(
        "UPDATE articles SET status = 'failed', problem = ? WHERE key = ?", (problem, article)
    )
    [(file, article_id)] = db.execute("SELECT file, id FROM articles WHERE key = ?", (article,))
    reason = f"stored, but the analysis failed ({problem}). `bywhom reanalyse` tries it again."
    return Skipped(file, f"article {article_id}", reason)


def store_findings(db: Connection, article: int, findings: Findings, models: int) -> None:
    """Replace any earlier analysis. Its ids carry over, and with them the user's corrections."""
    set_aside(db, article)
    [article_id] = db.execute("SELECT id FROM articles WHERE key = ?", (article,)).fetchone()
    analysis, text = findings.analysis, hide_furniture(text_of(db, article))
    db.execute(
        "INSERT INTO analyses VALUES (?, ?, ?)",
        (article, _packed(analysis.sentences), findings.context),
    )
    db.executemany(
        "INSERT INTO chains VALUES (?, ?, ?, ?)",
        [(article, n, chain.kind, chain.label) for n, chain in enumerate(analysis.chains)],
    )
    db.executemany(
        "INSERT OR IGNORE INTO mentions VALUES (?, ?, ?, ?, ?, round(100 * ?))",
        [(article, *m.span, m.chain, m.form, m.personhood) for m in analysis.mentions],
    )
    sightings = _store_sightings(db, article, findings, text)
    db.executemany(
        "INSERT INTO found_capacities VALUES (?, ?, ?, ?, ?, ?)",
        [
            (sightings[each.chain], field, one_line(given.value), *given.evidence, given.confidence)
            for each in analysis.capacities
            for field in CAPACITY_FIELDS
            if (given := getattr(each, field))
        ],
    )
    find_sightings(db, article)
    _store_statements(db, article, article_id, analysis, text)
    _store_opinions(db, article, article_id, analysis, sightings)
    link_opinions_to_statements(db, article)
    for table in ("found_statements", "found_opinions"):
        db.execute(f"UPDATE {table} SET original = key WHERE article = ?", (article,))
    mark_touched(db, article)
    db.execute(
        "UPDATE articles SET status = 'analysed', problem = NULL, model_set = ? WHERE key = ?",
        (models, article),
    )


def _packed(spans: Sequence[Span]) -> str:
    return json.dumps(spans, separators=(",", ":"))


def _store_sightings(db: Connection, article: int, findings: Findings, text: str) -> dict[int, int]:
    """Returns each named chain's key."""
    first_named: dict[int, Span] = {}
    for mention in sorted(findings.analysis.mentions, key=lambda m: m.form != "name"):
        first_named.setdefault(mention.chain, mention.span)
    keys = {}
    starts = set()
    for number, chain in enumerate(findings.analysis.chains):
        if not chain.name:
            continue
        start, end = first_named[number]
        while start in starts:  # nested names start together, and a start must tell them apart
            start += 1
        starts.add(start)
        row = (article, number, start, end, chain.name, chain.pronoun, block_key(chain.name))
        inserted = db.execute(
            """INSERT INTO found_sightings (
                   article, chain, start, end, name, pronoun, block, profile)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            (*row, findings.profiles[number]),
        )
        keys[number] = inserted.lastrowid or 0
        db.executemany(
            "INSERT OR IGNORE INTO descriptions VALUES (?, ?, ?, ?, ?)",
            [
                (keys[number], *d.span, one_line(d.span.of(text)), d.head)
                for d in chain.descriptions
            ],
        )
    return keys


def _store_statements(
    db: Connection, article: int, article_id: str, analysis: Analysis, text: str
) -> None:
    found = analysis.statements
    places = [
        Place(Span(s.content[0].start, s.content[-1].end), s.source.start if s.source else None)
        for s in found
    ]
    ids = inherit_ids(
        db,
        article,
        "statement",
        places,
        lambda at, n: statement_id(article_id, found[at].content, n),
    )
    rows = []
    for number, (s, (whole, _)) in enumerate(zip(found, places, strict=True)):
        # The source of a continued quotation can be paragraphs away; `why` shows that one.
        shown = sentences_around(analysis.sentences, (whole, s.cue, s.denial))
        if s.source and shown.start - 300 < s.source.start < shown.end + 100:
            shown = sentences_around(analysis.sentences, (shown, s.source))
        rows.append((
            ids[number], article, number, *whole, _packed(s.content),
            *(s.source or (None, None)), *(s.cue or (None, None)),
            *(s.denial or (None, None)), *shown,
            s.kind, s.polarity, s.parent, s.chain, s.speaker, s.confidence, s.basis,
            " ".join(one_line(repaired(part.of(text))) for part in s.content),
        ))  # fmt: skip
    db.executemany(
        f"""INSERT INTO found_statements (
                id, article, number, start, end, content,
                source_start, source_end, cue_start, cue_end, denial_start, denial_end,
                sentence_start, sentence_end, kind, polarity, parent, chain,
                model_speaker, model_confidence, basis, words)
            VALUES ({", ".join("?" * 22)})""",
        rows,
    )


def _store_opinions(
    db: Connection, article: int, article_id: str, analysis: Analysis, sightings: Mapping[int, int]
) -> None:
    def party(chain: int | None, label: str) -> tuple[int | None, str, str | None]:
        if chain is not None and chain in sightings:
            return sightings[chain], label, None
        return None, label, topic_key(label)

    def new_id(at: int, attempt: int) -> str:
        return opinion_id(article_id, found[at].holder, found[at].target, attempt)

    found = analysis.opinions
    ids = inherit_ids(
        db, article, "opinion", [Place(o.target, o.holder.start) for o in found], new_id
    )
    rows = [
        (
            id, article, o.polarity, o.confidence, *o.evidence,
            *sentences_around(analysis.sentences, (o.evidence, o.target)),
            *o.holder, *party(o.holder_chain, analysis.chains[o.holder_chain].label),
            *o.target, *party(o.target_chain, o.target_label),
            o.statement, o.reported_in,
        )
        for id, o in zip(ids, found, strict=True)
    ]  # fmt: skip
    db.executemany(
        f"""INSERT INTO found_opinions (
                id, article, polarity, confidence, start, end, sentence_start, sentence_end,
                holder_start, holder_end, holder_sighting, holder_label, holder_topic,
                target_start, target_end, target_sighting, target_label, target_topic,
                statement, reported_in)
            VALUES ({", ".join("?" * 20)})""",
        rows,
    )


def link_opinions_to_statements(db: Connection, article: int) -> None:
    """In "Holm offered a scathing critique of Lind", the opinion's verb is outside the statement.

    Its target is inside, and that is enough for it to go where the statement is reassigned.
    """
    db.execute(
        """UPDATE found_opinions AS o SET statement = (
               SELECT number FROM found_statements s WHERE s.article = o.article
               AND (s.source_start < o.holder_end AND o.holder_start < s.source_end OR s.chain = (
                   SELECT chain FROM mentions
                   WHERE (article, start, end) = (o.article, o.holder_start, o.holder_end)))
               AND (s.start < o.target_end AND o.target_start < s.end
                   OR s.start < o.end AND o.start < s.end
                   OR s.cue_start < o.end AND o.start < s.cue_end)
               ORDER BY s.end - s.start)
           WHERE article = ? AND statement IS NULL""",
        (article,),
    )
