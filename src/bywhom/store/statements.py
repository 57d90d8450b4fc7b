"""Finding a statement by its id."""

import re
from sqlite3 import Connection, Row

from bywhom.errors import NotFoundError
from bywhom.store.ids import digest

_LENGTH = 10


def statement_id(article_id: str, content: object, occurrence: int) -> str:
    return "s-" + digest(article_id, content, occurrence, length=_LENGTH)


def is_statement_id(text: str) -> bool:
    return re.fullmatch(r"s-[a-z2-7]+", text.strip()) is not None


def find_statement(db: Connection, statement: str) -> Row:
    row = db.execute("SELECT * FROM statements WHERE id = ?", (statement.strip(),)).fetchone()
    if not row:
        raise NotFoundError(
            f"No statement has the id {statement!r}. To see the ids: bywhom said ARCHIVE PERSON"
        )
    return row
