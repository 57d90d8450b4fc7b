"""Stored totals, so that a count need not go through every statement."""

from sqlite3 import Connection

from bywhom.filters import OPINION_CONFIDENCE, SPEECH
from bywhom.store.articles import STORY

_WORDS = "length(words) - length(replace(words, ' ', '')) + 1"
# Of the statement `s`, as it was first printed.
WORDS = f"(SELECT {_WORDS} FROM found_statements WHERE key = s.original)"


def project_totals(db: Connection) -> None:
    """For each article and speaker in the temporary table `recounted`, where '' is nobody."""
    db.execute(
        """DELETE FROM speaker_totals WHERE rowid IN (
               SELECT t.rowid FROM recounted r CROSS JOIN speaker_totals t
               ON t.article = r.article AND +t.person IS nullif(r.person, ''))"""
    )
    db.execute(
        f"""INSERT INTO speaker_totals
            SELECT article, person, source_type, reprinted, iif(reprinted IS NULL, count(*), 0),
                iif(reprinted IS NULL, sum(words), max(words))
            FROM (SELECT s.article, t.person, t.source_type,
                      {WORDS.replace("s.original", "t.original")} AS words,
                      iif(s.original != s.key OR EXISTS (
                          SELECT 1 FROM found_statements WHERE original = s.key AND original != key
                      ), t.original, NULL) AS reprinted
                  FROM found_statements f CROSS JOIN attributions t ON t.statement = f.key
                  CROSS JOIN recounted r
                      ON (r.article, r.person) = (f.article, ifnull(t.person, ''))
                  CROSS JOIN found_statements s ON s.key = t.statement
                  WHERE f.article IN (SELECT article FROM recounted)
                      AND t.dismissed = 0 AND s.kind IN {SPEECH} AND s.parent IS NULL)
            GROUP BY article, person, source_type, reprinted"""
    )


def project_pair_totals(db: Connection) -> None:
    """An opinion counts once for each story, at the confidence of its surest telling."""
    db.execute(
        """DELETE FROM pair_totals
           WHERE (target_id, holder_id) IN (SELECT target_id, holder_id FROM pending_pairs)"""
    )
    db.execute(
        f"""INSERT INTO pair_totals
            SELECT target_id, holder_id, count(*), round(sum(confidence), 2)
            FROM (SELECT target_id, holder_id, max(o.confidence) AS confidence
                  FROM (SELECT DISTINCT * FROM pending_pairs)
                  CROSS JOIN standing_opinions o USING (holder_id, target_id)
                  CROSS JOIN articles a ON a.key = o.article
                  WHERE o.confidence >= {OPINION_CONFIDENCE} AND o.reported_in IS NULL
                  GROUP BY target_id, holder_id, o.polarity, {STORY})
            GROUP BY target_id, holder_id"""
    )
    db.execute("DELETE FROM pending_pairs")
