"""The ids of statements and opinions. Each is given once, and then follows its words."""

import re
from sqlite3 import Connection, Row

from bywhom.errors import NotFoundError
from bywhom.records import Span
from bywhom.store.ids import digest

_LENGTH = 10


def statement_id(article_id: str, content: object, attempt: int) -> str:
    return "s-" + digest(article_id, content, attempt, length=_LENGTH)


def opinion_id(article_id: str, holder: Span, target: Span, attempt: int) -> str:
    return "o-" + digest(article_id, holder, target, attempt, length=_LENGTH)


def is_statement_id(text: str) -> bool:
    return re.fullmatch(r"s-[a-z2-7]+", text.strip()) is not None


def is_opinion_id(text: str) -> bool:
    return re.fullmatch(rf"o-[a-z2-7]{{{_LENGTH}}}", text.strip()) is not None


def find_statement(db: Connection, statement: str) -> Row:
    """Even one that was dismissed."""
    return _find(db, "statement", statement, "said ARCHIVE PERSON")


def find_opinion(db: Connection, opinion: str) -> Row:
    return _find(db, "opinion", opinion, "opinions ARCHIVE --json")


def _find(db: Connection, kind: str, id: str, listing: str) -> Row:
    if row := db.execute(f"SELECT * FROM {kind}s WHERE id = ?", (id.strip(),)).fetchone():
        return row
    query = "SELECT a.id FROM former_places f JOIN articles a ON a.key = f.article WHERE f.id = ?"
    if row := db.execute(query, (id.strip(),)).fetchone():
        raise NotFoundError(
            f"The {kind} {id} is no longer found in the article {row[0]}, since the models or the "
            "text changed. It has its id and its corrections back if it is ever found again."
        )
    raise NotFoundError(f"No {kind} has the id {id!r}. To see the ids: bywhom {listing}")
