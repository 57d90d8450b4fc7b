"""Taking articles out, with everything that was derived from them."""

from collections.abc import Iterable
from sqlite3 import Connection

from bywhom.store.anchors import apply_corrections
from bywhom.store.pending import mark_touched


def remove_articles(db: Connection, articles: Iterable[int]) -> None:
    db.execute("PRAGMA secure_delete = ON")  # the text may be removed because its licence ran out
    for article in articles:
        mark_touched(db, article)
        db.execute(
            """DELETE FROM judgements
               WHERE statement IN (SELECT id FROM statements WHERE article = ?)""",
            (article,),
        )
        # It may have been the story's first printing, or the link between two others.
        reprints = db.execute(
            """UPDATE articles SET story = NULL
               WHERE story = (SELECT story FROM articles WHERE key = ?) RETURNING key""",
            (article,),
        ).fetchall()
        for (reprint,) in reprints:
            mark_touched(db, reprint)
            for table in ("statements", "opinions"):
                db.execute(f"UPDATE {table} SET original = key WHERE article = ?", (reprint,))
        db.execute("DELETE FROM articles WHERE key = ?", (article,))
    for index in ("text_index", "title_index", "statement_index"):  # each keeps words until then
        db.execute(f"INSERT INTO {index} ({index}) VALUES ('optimize')")
    # A reassigned statement may have had its speaker's mention in one of them.
    corrected = db.execute("SELECT article FROM anchors WHERE role = 'statement'").fetchall()
    apply_corrections(db, [row[0] for row in corrected])
