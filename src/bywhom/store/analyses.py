"""Storing what the models found in an article."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from bywhom.link.blocks import block_key
from bywhom.link.topics import topic_key
from bywhom.records import Analysis, Skipped, Span
from bywhom.store.anchors import apply_corrections, sighting_at
from bywhom.store.articles import sentences_around, text_of
from bywhom.store.pending import mark_touched
from bywhom.store.statements import statement_id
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
    [[file, article_id]] = db.execute(
        "UPDATE articles SET status = 'failed', problem = ? WHERE key = ? RETURNING file, id",
        (problem, article),
    )
    reason = f"stored, but the analysis failed ({problem}). `bywhom reanalyse` tries it again."
    return Skipped(file, f"article {article_id}", reason)


def store_findings(db: Connection, article: int, findings: Findings, models: int) -> None:
    """Replace any earlier analysis. Its people and the user's corrections carry over."""
    earlier = db.execute(
        "SELECT start, end, person FROM sightings WHERE article = ? AND person IS NOT NULL",
        (article,),
    ).fetchall()
    mark_touched(db, article)
    db.execute("DELETE FROM analyses WHERE article = ?", (article,))

    analysis, text = findings.analysis, text_of(db, article)
    db.execute(
        "INSERT INTO analyses VALUES (?, ?, ?)",
        (article, _packed(analysis.sentences), findings.context),
    )
    db.executemany(
        "INSERT INTO chains VALUES (?, ?, ?, ?)",
        [(article, n, chain.kind, chain.label) for n, chain in enumerate(analysis.chains)],
    )
    db.executemany(
        "INSERT OR IGNORE INTO mentions VALUES (?, ?, ?, ?, ?)",
        [(article, *m.span, m.chain, m.form) for m in analysis.mentions],
    )
    sightings = _store_sightings(db, article, findings, text)
    _store_statements(db, article, analysis, sightings, text)
    _store_opinions(db, article, analysis, sightings)
    for table in ("statements", "opinions"):
        db.execute(f"UPDATE {table} SET original = key WHERE article = ?", (article,))

    for start, end, person in earlier:
        sighting = sighting_at(db, article, Span(start, end))
        db.execute("UPDATE sightings SET person = ? WHERE key = ?", (person, sighting))
    apply_corrections(db, [article])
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
        [[keys[number]]] = db.execute(
            """INSERT INTO sightings (article, chain, start, end, name, pronoun, block, profile)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING key""",
            (
                *(article, number, start, end, chain.name, chain.pronoun),
                *(block_key(chain.name), findings.profiles[number]),
            ),
        )
        db.executemany(
            "INSERT OR IGNORE INTO descriptions VALUES (?, ?, ?, ?, ?)",
            [
                (keys[number], *d.span, one_line(d.span.of(text)), d.head)
                for d in chain.descriptions
            ],
        )
    return keys


def _store_statements(
    db: Connection, article: int, analysis: Analysis, sightings: Mapping[int, int], text: str
) -> None:
    [article_id] = db.execute("SELECT id FROM articles WHERE key = ?", (article,)).fetchone()
    seen: Counter[tuple[Span, ...]] = Counter()
    rows = []
    for number, s in enumerate(analysis.statements):
        seen[s.content] += 1
        whole = Span(s.content[0].start, s.content[-1].end)
        # The source of a continued quotation can be paragraphs away; `why` shows that one.
        shown = sentences_around(analysis.sentences, (whole, s.cue, s.denial))
        if s.source and shown.start - 300 < s.source.start < shown.end + 100:
            shown = sentences_around(analysis.sentences, (shown, s.source))
        rows.append((
            statement_id(article_id, s.content, seen[s.content]),
            article, number, *whole, _packed(s.content),
            *(s.source or (None, None)), *(s.cue or (None, None)),
            *(s.denial or (None, None)), *shown,
            s.kind, s.polarity, s.parent, s.chain, s.speaker, s.confidence, s.basis,
            sightings[s.chain] if s.speaker and s.chain is not None else None,
            " ".join(one_line(part.of(text)) for part in s.content),
        ))  # fmt: skip
    db.executemany(
        f"""INSERT INTO statements (
                id, article, number, start, end, content,
                source_start, source_end, cue_start, cue_end, denial_start, denial_end,
                sentence_start, sentence_end, kind, polarity, parent, chain,
                model_speaker, model_confidence, basis, sighting, words)
            VALUES ({", ".join("?" * 23)})""",
        rows,
    )


def _store_opinions(
    db: Connection, article: int, analysis: Analysis, sightings: Mapping[int, int]
) -> None:
    def party(chain: int | None, label: str) -> tuple[int | None, str, str | None]:
        if chain is not None and chain in sightings:
            return sightings[chain], label, None
        return None, label, topic_key(label)

    rows = [
        (
            article, o.polarity, o.confidence, *o.evidence,
            *sentences_around(analysis.sentences, (o.evidence, o.target)),
            *o.holder, *party(o.holder_chain, analysis.chains[o.holder_chain].label),
            *o.target, *party(o.target_chain, o.target_label),
            o.statement, o.reported_in,
        )
        for o in analysis.opinions
    ]  # fmt: skip
    db.executemany(
        f"""INSERT INTO opinions (
                article, polarity, confidence, start, end, sentence_start, sentence_end,
                holder_start, holder_end, holder_sighting, holder_label, holder_topic,
                target_start, target_end, target_sighting, target_label, target_topic,
                statement, reported_in)
            VALUES ({", ".join("?" * 19)})""",
        rows,
    )
