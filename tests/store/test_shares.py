import runpy
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from toy_models import article

from bywhom import InputError
from bywhom.store.intervals import kappa, share_intervals, wilson_interval

pytestmark = pytest.mark.usefixtures("toy")


def add_stories(archive, stories):
    """Each story is the sides of its speakers, such as "LLR". A speaker on side ? has no code."""
    articles, codes = [], []
    for number, sides in enumerate(stories):
        names = {f"Kim{number} Voice{number}x{at}": side for at, side in enumerate(sides)}
        text = " ".join(f'{name} said "{name[-6:].lower()} one two".' for name in names)
        articles.append(article(f"a{number}", text, outlet="Post"))
        codes += [{"name": name, "side": side.strip("?")} for name, side in names.items()]
    archive.add(articles)
    archive.import_codes(codes)
    return articles


def test_speakers_who_come_in_packs_widen_the_interval(archive, tmp_path):
    add_stories(archive, ["LLLL", "RRRR"] * 10)
    add_stories(mixed := type(archive)(tmp_path / "mixed.db"), ["LLRR"] * 20)
    packed, spread = (each.count(by="side", ci=True)[0] for each in (archive, mixed))
    assert packed.share == spread.share == 0.5
    assert (packed.low, packed.high) == pytest.approx(wilson_interval(10, 20), abs=0.02)
    assert (spread.low, spread.high) == pytest.approx(wilson_interval(40, 80), abs=0.01)


def test_a_reprint_adds_no_words_and_no_certainty(archive):
    articles = add_stories(archive, ["LLLLLLRR", "RRRRRRRL", "LLLLRRRR"])
    before = archive.count(by="side", ci=True)
    archive.add([each | {"id": each["id"] + "again"} for each in articles])
    for filters in ({}, {"about": "two"}):  # from the stored totals, and without them
        after = archive.count(by="side", ci=True, **filters)
        assert [(t.words, t.stories, t.low, t.statement_high) for t in after] == [
            (3 * t.statements, 3, t.low, t.statement_high) for t in before
        ]


@pytest.mark.parametrize("filters", [{}, {"min_confidence": 0.5}, {"matching": "town"}])
def test_asking_for_intervals_changes_no_other_figure(archive, filters):
    articles = add_stories(archive, ["LLLLLLR?", "RRRRRRRL", "L"])
    archive.add([articles[0] | {"id": "again", "outlet": "Mail"}])
    archive.reassign(archive.said()[0].id, None)
    blank = dict.fromkeys(("low", "high", "statement_low", "statement_high"))
    for by in (["outlet"], ["outlet", "side"], ["kind"]):
        sure = archive.count(by=by, ci=True, **filters)
        assert [replace(tally, **blank) for tally in sure] == archive.count(by=by, **filters)


def test_the_unknown_set_bounds_on_a_share(archive, run):
    add_stories(archive, ["LLL", "R????"])
    left = archive.count(by="side")[0]
    assert (left.share, left.known, left.at_least, left.at_most) == (0.75, 0.5, 0.375, 0.875)
    assert "37.5–87.5" in run("count", archive.path, "--by", "side").out
    assert {"low", "high"} < set(run("count", archive.path, "--by=side", "--ci", "--json").json[0])
    with pytest.raises(InputError, match="Add --by"):
        archive.count(ci=True)


def test_zeros_are_shown_where_there_are_articles_beside_all_of_those(archive):
    archive.add([
        article("a", 'Ida Holm said "guns".', outlet="Post", date="2020"),
        article("b", 'Bo Lund said "guns too".', outlet="Mail", date="2021"),
        article("c", 'Bo Lund said "ferries".', outlet="Mail", date="2021"),
        article("d", 'Bo Lund said "tolls".', outlet="Echo", date="2021"),
        article("e", 'Bo Lund said "dams".', outlet="Echo", date="2019"),
    ])  # fmt: skip
    archive.import_codes([{"name": "Ida Holm", "side": "L"}, {"name": "Bo Lund", "side": "R"}])
    rows = archive.count(by=["outlet", "year", "side"], matching="guns", since="2020")
    assert {"/".join(t.group.values()): (t.articles, t.all_articles, t.share) for t in rows} == {
        "Post/2020/L": (1, 1, 1), "Post/2020/R": (0, 1, 0),
        "Mail/2021/L": (0, 2, 0), "Mail/2021/R": (1, 2, 1),
        "Echo/2021/L": (0, 1, None), "Echo/2021/R": (0, 1, None),
    }  # fmt: skip
    assert len(archive.count(by=["outlet", "person"])) == 3


def test_a_cell_of_few_stories_is_marked(archive):
    add_stories(archive, ["LLLL"] * 5 + ["RRRRRR"])
    assert [tally.small for tally in archive.count(by="side")] == [False, True]


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), min_size=1, max_size=12))
def test_an_interval_holds_its_share_and_mirrors_the_other_cell(stories):
    cells = {side: {str(n): story[side] for n, story in enumerate(stories)} for side in (0, 1)}
    intervals = share_intervals(cells)
    if whole := sum(map(sum, stories)):
        (low, high), share = intervals[0], sum(cells[0].values()) / whole
        assert 0 <= low <= share + 1e-9 and share - 1e-9 <= high <= 1 and low < high
        assert intervals[1] == pytest.approx((1 - high, 1 - low))
    else:
        assert intervals == {}


def test_the_intervals_cover_about_95_in_100_invented_archives():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "interval_coverage.py"))
    assert all(0.93 <= rate <= 0.97 for rate in script["coverage"](script["World"](30, 0.3), 1500))


def test_kappa_of_a_worked_example():
    verdicts = [(True, True)] * 20 + [(True, False)] * 5 + [(False, True)] * 10
    assert kappa(verdicts + [(False, False)] * 15) == pytest.approx(0.4)
    assert kappa([(True, True)]) is None


@pytest.mark.parametrize("total", [1, 2, 7, 100])
def test_wilsons_interval_is_scipys_for_whole_numbers(total):
    for right in range(total + 1):
        theirs = binomtest(right, total).proportion_ci(method="wilson")
        assert wilson_interval(right, total) == pytest.approx(tuple(theirs), abs=1e-6)
