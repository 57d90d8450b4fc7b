"""What a report needs and no listing gives: what was left out, examples, and sources of values."""

from collections import Counter, defaultdict
from typing import Any

from bywhom.results import Said
from bywhom.store.capacities import CODED, source_sql
from bywhom.store.listings import load_statements
from bywhom.store.selection import STATEMENTS, Selection

_EXAMPLES = 2
_READABLE = "s.sentence_end - s.sentence_start BETWEEN 40 AND 400"


def describe_reading(selection: Selection) -> dict[str, Any]:
    """Numbers of articles, from all that was read down to those that pass."""
    whole = selection.run(f"""
        SELECT count(*) AS archive, count(DISTINCT file) AS files,
            total({selection.frame()}) AS frame,
            (SELECT count(*) FROM superseded) AS superseded,
            (SELECT sum(unreadable) FROM readings) AS unreadable,
            (SELECT sum(without_text) FROM readings) AS without_text
        FROM articles a""").fetchone()
    passing = selection.run(f"""
        SELECT count(*) AS articles, count(DISTINCT story) AS stories,
            count(DISTINCT outlet) AS outlets, total(date IS NULL) AS undated,
            total(status != 'analysed') AS unread, min(date) AS first, max(date) AS last,
            (SELECT count(DISTINCT original) FROM standing_statements s
             WHERE s.article IN (SELECT key FROM articles a WHERE {selection.articles()}))
                AS all_statements
        FROM articles a WHERE {selection.articles()}""").fetchone()
    facts = {**whole, **passing}
    return {name: int(n) if isinstance(n, float) else n for name, n in facts.items()}


def draw_examples(whole: Selection, field: str) -> dict[str | None, list[Said]]:
    """For each value, statements of named people. Ids are digests, so the lowest is a lot."""
    selection = whole.grouped([field])
    keys = defaultdict(list)
    for value, key, _ in selection.run(f"""
            SELECT {selection.group_columns("s.person")} s.key, min(s.id) FROM {STATEMENTS}
            WHERE s.person IS NOT NULL AND {_READABLE} AND {selection.statements()}
            GROUP BY g0, unicode(substr(s.person, -1)) % {_EXAMPLES} ORDER BY 3"""):
        keys[value].append(key)
    return {value: load_statements(whole.db, dict.fromkeys(own, 1)) for value, own in keys.items()}


def sources_of_values(selection: Selection, field: str) -> Counter[str]:
    """For each speaker in each article, where their role, organisation or party comes from."""
    chosen, _ = selection.totals()
    source = source_sql(field).format(person="a.speaker")
    rows = selection.run(f"""
        SELECT CASE coalesce({source}, '') WHEN '' THEN 'unknown' WHEN a.id THEN 'own'
            WHEN '{CODED}' THEN 'coded' ELSE 'nearest' END, count(*)
        FROM (SELECT DISTINCT a.key, a.id, a.date, s.person AS speaker
              FROM {chosen} AND s.person IS NOT NULL) a GROUP BY 1""")
    return Counter(dict(rows.fetchall()))
