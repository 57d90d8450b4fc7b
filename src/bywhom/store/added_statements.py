"""Statements that the models missed and the user has added.

Each is an entry that holds its words. The projection gives it a row beside the models' own, so that
every search and count finds it, and takes the row away when the entry is undone. If later models
find the statement themselves, theirs inherits the id, and with it the user's speaker.
"""

import json
import re
from sqlite3 import Connection

from bywhom.records import Span
from bywhom.store.articles import sentences_around, spans_from, text_of
from bywhom.store.pending import mark_unprojected
from bywhom.wording import one_line

BASIS = "you added this statement"
OPENING, CLOSING = "\"“‘'«„", "\"”’'»“"
_DOUBLE, _SINGLE = '["“”„]', "['‘’]"


def find_words(text: str, words: str, near: int) -> Span | None:
    """The place nearest to an offset, however its spaces and quotation marks were typed."""

    def pattern(letter: str) -> str:
        return next((m for m in (_DOUBLE, _SINGLE) if re.match(m, letter)), re.escape(letter))

    wanted = r"\s+".join("".join(map(pattern, word)) for word in words.split())
    places = (Span(*found.span()) for found in re.finditer(wanted, text) if wanted)
    return min(places, key=lambda place: abs(place.start - near), default=None)


def project_added_statements(db: Connection) -> None:
    in_force = "SELECT subject FROM assignments_in_force WHERE (about, field) = (:about, 'words')"
    entered = "SELECT subject FROM assignments WHERE (about, field) = (:about, 'words')"
    values = {"about": "statement", "basis": BASIS}
    for key, article in db.execute(
        f"""SELECT key, article FROM found_statements
            WHERE id IN ({entered} EXCEPT {in_force}) AND basis = :basis""",
        values,
    ).fetchall():
        mark_unprojected(db, article)
        db.execute("UPDATE found_statements SET original = key WHERE original = ?", (key,))
        db.execute("DELETE FROM found_statements WHERE key = ?", (key,))
        db.execute("DELETE FROM speaker_totals WHERE article = ?", (article,))
    for id, value, article, sentences in db.execute(
        """SELECT subject, value, article, sentences FROM assignments_in_force
           JOIN analyses USING (article) WHERE (about, field) = (:about, 'words')
               AND NOT EXISTS (SELECT 1 FROM found_statements WHERE id = subject)
           ORDER BY correction""",
        values,
    ).fetchall():
        text = text_of(db, article)
        if span := find_words(text, *json.loads(value)):  # a revised text may have lost them
            _insert(db, id, article, text, span, sentences_around(spans_from(sentences), [span]))


def _insert(db: Connection, id: str, article: int, text: str, span: Span, shown: Span) -> None:
    words = span.of(text)
    is_quoted = words[0] in OPENING and words[-1] in CLOSING
    kind = "direct" if is_quoted else "mixed" if re.search(_DOUBLE, words) else "indirect"
    key = db.execute(
        """INSERT INTO found_statements (id, article, start, end, content, sentence_start,
               sentence_end, kind, basis, words, polarity, number)
           SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'neutral', coalesce(max(number) + 1, 0)
           FROM found_statements WHERE article = ?""",
        (id, article, *span, json.dumps([span]), *shown, kind, BASIS, one_line(words), article),
    ).lastrowid
    db.execute("UPDATE found_statements SET original = key WHERE key = ?", (key,))
    db.execute("DELETE FROM former_places WHERE article = ? AND id = ?", (article, id))
    mark_unprojected(db, article)
