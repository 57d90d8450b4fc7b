from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.read.dates import is_only_a_date, parse_date, settled_date


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("December 30, 2008 Tuesday 6:10 PM  EST", "2008-12-30"),
        ("May 2, 2002, Thursday,, FINAL EDITION", "2002-05-02"),
        ("Mittwoch 31. August 2011", "2011-08-31"),
        ("8. Maerz 2001", "2001-03-08"),
        ("mardi 3 juillet 2018", "2018-07-03"),
        ("1er août 2018", "2018-08-01"),
        ("December 31, 2008 woensdag", "2008-12-31"),
        ("Onsdag 6. Januar 2010", "2010-01-06"),
        ("3 de julio de 2018", "2018-07-03"),
        ("3 luglio 2018 martedì", "2018-07-03"),
        ("9 Maio 2018 Quarta-feira", "2018-05-09"),
        ("2018 年 10 月 1 日 09:00", "2018-10-01"),
        ("Thu, 04 Mar 2021 23:30:00 -0500", "2021-03-04"),
        ("Wed Sep  7 10:02:44  2011", "2011-09-07"),
        ("2021-03-04T23:30:00-05:00", "2021-03-04"),
        ("Sept. 3rd, 2021", "2021-09-03"),
        ("4-Mar-21", "2021-03-04"),
        ("8-May-45", "1945-05-08"),
        ("May 3-9, 2008", "2008-05-03"),
        ("May/June 2008", "2008-05"),
        ("Jun7,2024", "2024-06-07"),
        ("Local, mardi 9 mars 2021, p. 3", "2021-03-09"),
        ("20210304T103000Z", "2021-03-04"),
        ("99-03-04", "1999-03-04"),
        ("21-03-04", None),
        ("on 03/04/2021", None),
        ("20210304", "2021-03-04"),
        ("1614816000000", "2021-03-04"),
        ("March 2021", "2021-03"),
        ("2021-03", "2021-03"),
        ("Summer, 2008", "2008"),
        ("2008", "2008"),
        ("03/04/2021", None),
        ("2021-02-30", None),
        ("Edition 2008", None),
    ],
)
def test_spellings(written, iso):
    assert parse_date(written) == iso


@given(
    st.dates(date(1960, 1, 1), date(2025, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%d.%m.%y", "%B %d, %Y %A", "%a %d %b %Y", "%Y%m%d"]),
)
def test_any_date_is_read_back(day, form):
    assert settled_date(day.strftime(form), ["dmy"])[0] == day.isoformat()


@pytest.mark.parametrize(
    ("line", "is_a_date"),
    [
        ("Tuesday, March 9, 2021, 5:00 a.m. ET", True),
        ("04/03/2021 10:30", True),
        ("March 2020", True),
        ("March 2020 lockdown was late", False),
        ("March 4, 1921: the first bridge", False),
    ],
)
def test_a_headline_is_not_a_date(line, is_a_date):
    assert is_only_a_date(line) == is_a_date
