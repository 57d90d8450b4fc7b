"""Keeping ids and anchors with their words, when an article's analysis or text changes."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count, pairwise, product
from sqlite3 import Connection
from typing import NamedTuple

from more_itertools import sliding_window
from rapidfuzz.distance import Indel, Levenshtein

from bywhom.records import Span
from bywhom.store.pending import mark_touched

_WORD = re.compile(r"(?<![&#\w])\w+")  # not the name of an entity, which a reader may decode
_NOWHERE = Span(0, 0)
_LEAST_OF_BOTH = 0.2  # of the stretch that two spans cover together, for them to be one thing
_LONGEST_RESPELLING = 6  # words
_RUNS = (8, 3, 1)  # words: long runs are paired first, or any "the" would go with any other
_LONGEST_EDIT = 40  # words; in a longer stretch that shares no run, single words agree by chance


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
        self._length = len(new)
        same = _same_words([word[0] for word in a], [word[0] for word in b], _RUNS)
        self._places = {at: Span(*b[new_at].span()) for at, new_at in same}
        for gap, new_gap in _gaps(same, len(a), len(b)):
            if len(gap) <= _LONGEST_RESPELLING:
                was = Span(a[gap[0]].start(), a[gap[-1]].end())
                now = Span(b[new_gap[0]].start(), b[new_gap[-1]].end())
                if Indel.normalized_similarity(was.of(old), now.of(new)) >= 0.6:
                    self._places |= dict.fromkeys(gap, now)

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


def _same_words(a: list[str], b: list[str], sizes: Sequence[int]) -> list[tuple[int, int]]:
    """Places in each, in order: of the runs of the first size, then of smaller ones between."""
    size, *smaller = sizes
    if size == 1 and max(len(a), len(b)) > _LONGEST_EDIT:
        return []
    same = list(_same_runs(a, b, size))
    for gap, new_gap in list(_gaps(same, len(a), len(b))) if smaller else ():
        inside = _same_words(a[gap.start : gap.stop], b[new_gap.start : new_gap.stop], smaller)
        same += [(gap[at], new_gap[new_at]) for at, new_at in inside]
    return sorted(same)


def _same_runs(a: list[str], b: list[str], size: int) -> Iterator[tuple[int, int]]:
    # Only runs that both have are aligned. Unlike Indel's, Levenshtein's memory is linear.
    runs = [list(sliding_window(words, size)) for words in (a, b)]
    shared = set(runs[0]).intersection(runs[1])
    starts, new_starts = ([at for at, run in enumerate(own) if run in shared] for own in runs)
    edits = Levenshtein.opcodes([runs[0][at] for at in starts], [runs[1][at] for at in new_starts])
    last = -1, -1
    for first, new_first, length in edits.as_matching_blocks():
        for step, word in product(range(length), range(size)):
            pair = starts[first + step] + word, new_starts[new_first + step] + word
            if pair[0] > last[0] and pair[1] > last[1]:
                yield (last := pair)


def _gaps(same: list[tuple[int, int]], size: int, new_size: int) -> Iterator[tuple[range, range]]:
    """The stretches between paired words, where both texts have one."""
    for (start, new_start), (stop, new_stop) in pairwise([(-1, -1), *same, (size, new_size)]):
        if stop > start + 1 and new_stop > new_start + 1:
            yield range(start + 1, stop), range(new_start + 1, new_stop)
