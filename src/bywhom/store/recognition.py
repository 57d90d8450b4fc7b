"""Which records are articles that the archive has already.

The rules run on a scratch database, in which `staged` has the records and `known` the articles.
Each sets a record's `article` and says `how` it was recognised. No article is claimed twice from
one file, since a record that repeats there is a reprint.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from sqlite3 import Connection, Row
from typing import Any, NamedTuple

from bywhom.language.garbling import repaired
from bywhom.link.reprints import reprint_keys
from bywhom.read.dates import date_of_line
from bywhom.records import DETAILS
from bywhom.store.articles import text_of

_RUN = 8  # letters
_FEW = 20  # articles left over from a file; so few are compared with each of its records

_UNCLAIMED = """NOT EXISTS (
    SELECT 1 FROM staged WHERE article = k.key AND file_number = :file_number)"""
_SAME_ID = "(k.given_id = :given_id OR k.id = :given_id)"
_OTHER_ORDER = "substr(:date, 1, 5) || substr(:date, 9, 2) || substr(:date, 5, 3)"  # --date-order
_NO_CONFLICT = " AND ".join(
    f"coalesce(k.{name} IN (:{name}{f', {_OTHER_ORDER}' * (name == 'date')}), 1)"
    for name in DETAILS
)
_EXACT = f"""SELECT key FROM known k
    WHERE (fingerprint, repeat, +digest) = (:fingerprint, :repeat, :digest) AND {_UNCLAIMED}"""
# Without an id, one text under two titles, dates or outlets is a reprint.
_SAME_TEXT = f"""SELECT key, id FROM known k WHERE {_SAME_ID} AND +digest = :digest AND {_UNCLAIMED}
    UNION ALL SELECT key, id FROM known k WHERE :given_id IS NULL AND +given_id IS NULL
        AND digest = :digest AND {_NO_CONFLICT} AND {_UNCLAIMED}
    ORDER BY id"""
_SUPERSEDED = f"""SELECT key FROM known k WHERE {_SAME_ID}
    AND EXISTS (SELECT 1 FROM superseded WHERE article = k.key AND digest = :digest)"""
_REVISED = f"""SELECT key FROM known k WHERE {_SAME_ID} AND (+title = :title OR url = :url)
    AND {_UNCLAIMED}
    AND NOT EXISTS (SELECT 1 FROM staged WHERE article = k.key AND how IN ('revised', 'reread'))
    ORDER BY id"""


def recognise(scratch: Connection, db: Connection, reader: str) -> None:
    """Leaves the records of new articles as they are."""
    for how, rule in (("same", _EXACT), ("same", _SAME_TEXT), ("superseded", _SUPERSEDED)):
        for record in unrecognised(scratch):
            _claim(scratch, record, how, scratch.execute(rule, dict(record)).fetchone())
    _Rereading(scratch, db, reader).run()
    for record in unrecognised(scratch):
        if not recognise_repeat(scratch, record):
            _claim(scratch, record, "revised", scratch.execute(_REVISED, dict(record)).fetchone())


def unrecognised(scratch: Connection) -> Iterator[Row]:
    """In an order that does not depend on that of the files."""
    query = "SELECT n FROM staged WHERE article IS NULL ORDER BY id, fingerprint, repeat, file, n"
    for (n,) in scratch.execute(query).fetchall():
        yield scratch.execute("SELECT * FROM staged WHERE n = ?", (n,)).fetchone()


def recognise_repeat(scratch: Connection, record: Row) -> bool:
    """Whether another file of this `add` has brought the same text."""
    found = (scratch.execute(rule, dict(record)).fetchone() for rule in (_EXACT, _SAME_TEXT))
    return _claim(scratch, record, "same", next(filter(None, found), None))


def _claim(scratch: Connection, record: Row, how: str, article: Row | None) -> bool:
    if article:
        query = "UPDATE staged SET article = ?, how = ? WHERE n = ?"
        scratch.execute(query, (article["key"], how, record["n"]))
    if article and how in ("revised", "reread"):
        query = "UPDATE known SET digest = ?, fingerprint = ?, repeat = ? WHERE key = ?"
        values = (record["digest"], record["fingerprint"], record["repeat"], article["key"])
        scratch.execute(query, values)
    return article is not None


@lru_cache(maxsize=2 * _FEW)
def _runs(text: str) -> frozenset[str]:
    """Of plain letters alone, which no change of encoding or layout disturbs."""
    letters = re.sub(r"[^a-z0-9]+", "", repaired(text).lower()) or text
    return frozenset(letters[at : at + _RUN] for at in range(max(1, len(letters) - _RUN + 1)))


class _Pair(NamedTuple):
    likeness: float
    agreeing: int  # details
    of_article: float  # the share of its text that the record has
    of_record: float
    record: Any  # without its text
    article: Row


class _Rereading:
    """A file that is added again, and read differently: by a later bywhom, or with other flags.

    The texts and the details may both differ, so the evidence is the file: its name, and that most
    of the articles that it gave before are in it now.
    """

    def __init__(self, scratch: Connection, db: Connection, reader: str) -> None:
        self._scratch, self._db, self._reader = scratch, db, reader
        self._sizes = dict(
            scratch.execute("SELECT file, count(*) FROM known GROUP BY 1").fetchall()
        )
        self._found = Counter(
            (number, file)
            for number, file in scratch.execute(
                "SELECT s.file_number, k.file FROM staged s JOIN known k ON k.key = s.article"
            )
        )
        self._left: dict[int, Row] = {}
        self._alike = defaultdict(list)  # the keys of those left over, by what may lead to them
        for row in scratch.execute(
            "SELECT * FROM known WHERE NOT EXISTS (SELECT 1 FROM staged WHERE article = key)"
        ):
            self._left[row["key"]] = row
            for clue in ("digest", "file", *(("name", "title", "url") * self._is_old(row))):
                self._alike[clue, row[clue]].append(row["key"])
        self._renamed = defaultdict(list)
        for (number, file), found in self._found.items():
            if found > 1 and 2 * found > self._sizes[file]:
                self._renamed[number].append(file)

    def run(self) -> None:
        pairs = [pair for record in unrecognised(self._scratch) for pair in self._pairs(record)]
        pairs.sort(key=lambda pair: (-pair.likeness, -pair.agreeing, pair.article["id"]))
        chosen: dict[int, list[_Pair]] = defaultdict(list)
        used = set()
        for pair in pairs:
            rest = chosen[pair.article["key"]]
            # An earlier reader may have run a whole file together as one article.
            is_piece = bool(rest) and rest[0].of_article < 0.7 and pair.of_record >= 0.8
            if pair.record["n"] not in used and (is_piece or not rest):
                used.add(pair.record["n"])
                rest.append(pair)
        groups = [group for group in chosen.values() if group]
        self._found.update(self._files(group[0]) for group in groups)
        for first, *others in groups:
            files = self._files(first)
            if 2 * self._found[files] <= self._sizes[files[1]] and not self._is_twin(*first[-2:]):
                continue
            if not others:
                _claim(self._scratch, first.record, "reread", first.article)
            for pair in [first, *others] if others else ():
                query = "UPDATE staged SET piece_of = ? WHERE n = ?"
                self._scratch.execute(query, (pair.article["key"], pair.record["n"]))

    def _files(self, pair: _Pair) -> tuple[int, str]:
        return pair.record["file_number"], pair.article["file"]

    def _is_old(self, article: Row) -> bool:
        return article["reader"] != self._reader

    def _is_twin(self, record: Row, article: Row) -> bool:
        names = ["url"] if record["url"] else ["title", "date", "outlet"]
        return self._is_old(article) and all(record[n] and record[n] == article[n] for n in names)

    def _candidates(self, record: Row) -> list[Row]:
        files = [record["file"], *self._renamed[record["file_number"]]]
        groups = [self._alike.get(("file", file), []) for file in files]
        groups.append(self._alike.get(("name", record["name"]), []))
        keys = {key for group in groups if len(group) <= _FEW for key in group}
        for clue in ("digest", "title", "url"):
            keys.update(self._alike.get((clue, record[clue]), [])[:_FEW] if record[clue] else [])
        if any(len(group) > _FEW for group in groups):
            query = f"SELECT article FROM reprint_keys WHERE hash = ? LIMIT {_FEW}"
            for hashed in reprint_keys(json.loads(record["record"])["text"]):
                keys.update(key for (key,) in self._db.execute(query, (hashed,)))
        rows = [self._left[key] for key in sorted(keys) if key in self._left]
        return [row for row in rows if self._may_be(record, row, files)]

    def _may_be(self, record: Row, article: Row, files: list[str]) -> bool:
        conflict = any(record[n] and article[n] and record[n] != article[n] for n in DETAILS)
        if record["from_memory"] and (conflict or not self._is_old(article)):
            return False
        if not self._is_old(article):
            return article["file"] == record["file"] and article["given_id"] is None
        ids = {record["given_id"], article["given_id"]} - {None}
        is_related = article["file"] in files or article["name"] == record["name"]
        return len(ids) < 2 and (is_related or self._is_twin(record, article))

    def _pairs(self, record: Row) -> Iterator[_Pair]:
        for article in self._candidates(record):
            new = _runs(json.loads(record["record"])["text"])
            old = _runs(old_text := text_of(self._db, article["key"]))
            shared = len(new & old)
            likeness = shared / (len(new) + len(old) - shared)
            of_shorter = shared / min(len(new), len(old))
            # Daily reports fill one template, and only their dates tell them apart.
            same_day = len({record["date"], article["date"]} - {None}) < 2
            if self._is_old(article):
                # The earlier reader may have left the true date in the text.
                same_day = same_day or record["date"] in map(
                    date_of_line, old_text[:500].split("\n")
                )
                is_alike = of_shorter >= (0.5 if same_day else 0.9)
            else:
                is_alike = likeness >= (0.9 if same_day else 1)
            if is_alike:
                agreeing = sum(record[name] == article[name] for name in DETAILS)
                slim = dict(record, record=None)
                yield _Pair(likeness, agreeing, shared / len(old), shared / len(new), slim, article)
