import sqlite3
from contextlib import closing

import pytest

from bywhom.web import create_app
from bywhom.web.timeline import timeline


@pytest.mark.parametrize(
    ("first", "second", "unit", "periods"),
    [
        ("2020-11-30", "2021-02", "month", ["2020-11", "2020-12", "2021-01", "2021-02"]),
        ("2020-02-28", "2020-03-01", "day", ["2020-02-28", "2020-02-29", "2020-03-01"]),
        ("2001-05-05", "2020", "day", ["2001-05-05"]),
        ("2001-05-05", "2020-01", "year", [str(year) for year in range(2001, 2021)]),
        ("2019", "2020", "year", ["2019", "2020"]),
        (None, None, "year", []),
    ],
)
def test_bars_suit_the_dates_and_account_for_every_statement(demo, first, second, unit, periods):
    with closing(sqlite3.connect(demo.path)) as db, db:
        dates = "CASE id WHEN 'demo-01' THEN ? WHEN 'demo-02' THEN ? END"
        db.execute(f"UPDATE articles SET date = {dates}", (first, second))
    with create_app(demo).app_context():
        line = timeline()
    assert (line.unit, [bar.period for bar in line.bars]) == (unit, periods)
    assert sum(bar.statements for bar in line.bars) + line.left_out == len(demo.said())
