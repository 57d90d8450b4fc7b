"""Keeping ids and anchors with their words, when an article's analysis or text changes."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain, count
from sqlite3 import Connection
from typing import NamedTuple

from bywhom.records import Span
from bywhom.store.pending import mark_touched

_WORD = re.compile(r"(?<![&#\w])\w+")  # not the name of an entity, which a reader may decode
_NOWHERE = Span(0, 0)
_LEAST_OF_BOTH = 0.2  # of the stretch that two spans cover together, for them to be one thing
_LONGEST_RESPELLING = 6  # words


class Place(NamedTuple):
    span: Span
    source_start: int | None  # tells apart those of one span


def set_aside(db: Connection, article: int) -> None:
    """Drop the article's analysis, and note where its ids were."""
    mark_touched(db, article)
    db.execute(
        """INSERT INTO former_places
           SELECT article, 'sighting', cluster, start, end, NULL FROM found_sightings
           WHERE article = :key AND cluster IS NOT NULL
           UNION ALL SELECT article, 'statement', id, start, end, source_start
           FROM found_statements WHERE article = :key
           UNION ALL SELECT article, 'opinion', id, target_start, target_end, holder_start
           FROM found_opinions WHERE article = :key""",
        {"key": article},
    )
    db.execute("UPDATE anchors SET sighting = NULL WHERE article = ?", (article,))
    db.execute("DELETE FROM analyses WHERE article = ?", (article,))


def inherit_ids(
    db: Connection, article: int, kind: str, places: Sequence[Place], new: Callable[[int, int], str]
) -> list[str]:
    """The id of each place: a former one that it overlaps, or else `new(its index, attempt)`.

    A former id that finds no heir waits for a later model, and so do its corrections.
    """
    former = db.execute(
        "SELECT * FROM former_places WHERE article = ? AND kind = ? ORDER BY rowid", (article, kind)
    ).fetchall()
    earlier = [Place(Span(row["start"], row["end"]), row["source_start"]) for row in former]
    heirs = {at: former[was]["id"] for at, was in match_places(places, earlier).items()}
    if former:
        db.execute("DELETE FROM former_places WHERE article = ? AND kind = ?", (article, kind))
        claimed = set(heirs.values())
        waiting = [tuple(row) for row in former if row["id"] not in claimed]
        db.executemany("INSERT INTO former_places VALUES (?, ?, ?, ?, ?, ?)", waiting)
    taken = {row["id"] for row in former}
    for at in range(len(places)):
        if at not in heirs:
            heirs[at] = next(id for n in count(1) if (id := new(at, n)) not in taken)
            taken.add(heirs[at])
    return [heirs[at] for at in range(len(places))]


def match_places(new: Sequence[Place], old: Sequence[Place]) -> dict[int, int]:
    """Pairs them off by index, closest first. They must share over half of the shorter one."""
    pairs = []
    behind: tuple[list[int], list[int]] = [], []
    sides = new, old
    ordered = sorted((p.span, side, at) for side in (0, 1) for at, p in enumerate(sides[side]))
    for span, side, at in ordered:
        behind[side].append(at)
        others = behind[1 - side]
        others[:] = [n for n in others if sides[1 - side][n].span.end > span.start]
        for pair in ((n, at) if side else (at, n) for n in others):
            (a, source), (b, earlier_source) = new[pair[0]], old[pair[1]]
            shared = min(a.end, b.end) - max(a.start, b.start)
            share = shared / (max(a.end, b.end) - min(a.start, b.start))
            if 2 * shared > min(a.end - a.start, b.end - b.start) and share >= _LEAST_OF_BOTH:
                pairs.append((-share, abs((source or 0) - (earlier_source or 0)), *pair))
    matched: dict[int, int] = {}
    taken = set()
    for *_, at, was in sorted(pairs):
        if at not in matched and was not in taken:
            matched[at] = was
            taken.add(was)
    return matched


def find_sightings(db: Connection, article: int) -> None:
    """Give the new sightings the clusters and the anchors of those that were in their places."""
    nearest = """SELECT g.key FROM mentions m JOIN found_sightings g USING (article, chain)
                 WHERE m.article = :article AND m.start < :end AND :start < m.end
                 ORDER BY abs(m.start - :start) + abs(m.end - :end)"""
    former = "FROM former_places WHERE article = ? AND kind = 'sighting'"
    db.executemany(
        f"UPDATE found_sightings SET cluster = :id WHERE key = ({nearest})",
        map(dict, db.execute(f"SELECT * {former}", (article,)).fetchall()),
    )
    db.execute(f"DELETE {former}", (article,))
    anchors = db.execute("SELECT rowid, * FROM anchors WHERE article = ?", (article,)).fetchall()
    db.executemany(
        f"UPDATE anchors SET sighting = ({nearest}) WHERE rowid = :rowid", map(dict, anchors)
    )


def move_places(db: Connection, article: int, text: str, heirs: Sequence[tuple[int, str]]) -> None:
    """From an article's text to the articles and texts that replace it. Call `set_aside` first."""
    alignments = [(heir, Alignment(text, new_text)) for heir, new_text in heirs]
    for table in ("former_places", "anchors"):
        rows = db.execute(f"SELECT rowid, * FROM {table} WHERE article = ?", (article,)).fetchall()
        for row in rows:
            span = Span(row["start"], row["end"])
            found: Iterator[tuple[int, Span]]
            found = ((heir, new) for heir, each in alignments if (new := each.find(span)))
            if table == "anchors" or row["kind"] == "sighting":  # the name may be there elsewhere
                found = chain(found, _occurrences(span.of(text), heirs))
            # An id whose words are gone is kept nowhere, so that nothing else is ever given it.
            heir, new = next(found, (heirs[0][0], _NOWHERE))
            query = f"UPDATE {table} SET article = ?, start = ?, end = ? WHERE rowid = ?"
            db.execute(query, (heir, *new, row["rowid"]))
            if table == "former_places":
                db.execute(
                    "UPDATE former_places SET source_start = source_start + ? WHERE rowid = ?",
                    (new.start - span.start, row["rowid"]),
                )
                query = "UPDATE assignments SET article = ? WHERE about = ? AND subject = ?"
                db.execute(query, (heir, row["kind"], row["id"]))


def _occurrences(name: str, heirs: Sequence[tuple[int, str]]) -> Iterator[tuple[int, Span]]:
    for heir, text in heirs:
        if " " in name and (start := text.find(name)) >= 0:  # a surname alone may be a relative's
            yield heir, Span(start, start + len(name))


class Alignment:
    """Where the words of one text are in another version of it."""

    def __init__(self, old: str, new: str) -> None:
        a, b = (list(_WORD.finditer(text)) for text in (old, new))
        self._words = [Span(*word.span()) for word in a]
        self._places: dict[int, Span] = {}
        self._length = len(new)
        # It keeps runs of words together. RapidFuzz would as soon pair any "the" with any other.
        matcher = SequenceMatcher(None, [word[0] for word in a], [word[0] for word in b])
        for change, start, end, new_start, new_end in matcher.get_opcodes():
            if change == "equal":
                same = (Span(*word.span()) for word in b[new_start:new_end])
                self._places.update(enumerate(same, start))
            elif change == "replace" and end - start <= _LONGEST_RESPELLING:
                was = Span(a[start].start(), a[end - 1].end())
                now = Span(b[new_start].start(), b[new_end - 1].end())
                if SequenceMatcher(None, was.of(old), now.of(new)).ratio() >= 0.6:
                    self._places |= dict.fromkeys(range(start, end), now)

    def find(self, span: Span) -> Span | None:
        """None unless over half of its words are still there."""
        first = bisect_left(self._words, span.start + 1, key=lambda word: word.end)
        last = bisect_left(self._words, span.end, key=lambda word: word.start)
        kept = [at for at in range(first, last) if at in self._places]
        if 2 * len(kept) <= last - first:
            return None
        before = self._words[first].start - span.start  # quotation marks and the like
        after = span.end - self._words[last - 1].end
        start, end = self._places[kept[0]].start - before, self._places[kept[-1]].end + after
        return Span(max(start, 0), min(end, self._length))
