"""An article is its id and its text, however often and however well its file is read."""

import csv
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from more_itertools import sliding_window
from toy_models import article, said

import bywhom
from bywhom.records import Span
from bywhom.store.places import Alignment, Place, match_places

pytestmark = pytest.mark.usefixtures("toy")

BRIDGE = 'town news. Ida Holm said "the bridge over the harbour will open late". Bo Lund left.'
FERRY = 'port news. Lena Marchand said "no ferry sails until the owners talk". Ed Moss agreed.'
MATCH = 'sport news. Dario Benn said "we need a striker before winter". Al Moss was injured.'


def table(path, *rows):
    path.parent.mkdir(exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def as_read_by_an_earlier_bywhom(archive):
    with closing(sqlite3.connect(archive.path)) as db, db:
        db.execute("UPDATE articles SET reader = NULL")


@pytest.mark.parametrize("id", [{"id": "a"}, {}], ids=["with an id", "without"])
def test_one_more_column_or_a_date_order_brings_it_up_to_date(archive, tmp_path, id):
    row = id | {"text": BRIDGE, "date": "03/04/2021"}
    archive.add(table(tmp_path / "first.csv", row), options=bywhom.ReadOptions(date_order="mdy"))
    [before] = archive.articles()
    second = table(tmp_path / "second.csv", row | {"wave": "2"})
    options = bywhom.ReadOptions(date_order="dmy")
    for dry_run in (True, False):
        account = archive.add(second, options=options, dry_run=dry_run)
        assert (account.added, account.already_present, account.updated) == (0, 1, 1)
    assert archive.add([id | {"text": BRIDGE}]).updated == 0  # what it lacks is kept
    assert archive.article(before.id)["meta"] == {
        "date": "2021-04-03",
        "wave": "2",
        "story": before.id,
    }
    assert [each.date for each in archive.said()] == ["2021-04-03"]


def test_without_an_id_the_same_text_in_another_outlet_is_a_reprint(archive, tmp_path):
    for outlet in ("Post", "Courier"):
        archive.add(table(tmp_path / outlet / "export.csv", {"text": BRIDGE, "outlet": outlet}))
    assert [each.printed for each in archive.said()] == [2]


@pytest.mark.parametrize("same", [{"title": "Bridge"}, {"url": "https://post.example/bridge"}])
def test_a_revised_text_supersedes_the_old_one_and_keeps_its_corrections(archive, same):
    old = {"id": "a", "text": BRIDGE + ' Bo Lund said "cut later".', **same}
    new = old | {"text": "Updated at noon. " + BRIDGE.replace("late", "very late")}
    archive.add([old])
    statement = said(archive, "bridge").id
    archive.reassign(statement, "Bo Lund")
    account = archive.add([new])
    assert (account.added, account.superseded) == (1, 1)
    assert "supersedes" in account.notes[0]
    assert archive.add([old], [new]).already_present == 2
    assert [(each.id, each.speaker) for each in archive.said()] == [(statement, "Bo Lund")]
    assert (archive.info()["articles"], archive.info()["superseded"]) == (1, 1)
    assert archive.add([old], [new], [old | {"text": FERRY}]).superseded == 1


@pytest.mark.parametrize("titles", [("", ""), ("Bridge", "Toll")])
def test_two_tables_numbered_from_one_stay_apart(archive, tmp_path, titles):
    for text, title in zip((BRIDGE, BRIDGE.replace("late", "soon")), titles, strict=True):
        archive.add(table(tmp_path / "table.csv", {"id": "1", "text": text, "title": title}))
    assert len(archive.articles()) == 2


def test_a_file_that_is_now_read_better_gives_the_same_articles(archive, tmp_path):
    misread = {"text": "Page 1 of 2. " + BRIDGE.replace("Lund", "Lþnd"), "title": "Copyright"}
    rest = {"text": FERRY, "title": "Ferry"}
    archive.add(table(tmp_path / "old" / "export.csv", misread, rest))
    archive.reassign(said(archive, "bridge").id, "Ed Moss")
    archive.dismiss("Bo Lþnd")
    ids = [each.id for each in archive.articles()]
    as_read_by_an_earlier_bywhom(archive)
    better = {"text": BRIDGE.replace("Lund", "Lünd"), "title": "Bridge"}
    account = archive.add(table(tmp_path / "new" / "export.csv", better, rest))
    assert (account.added, account.updated) == (0, 1)
    assert [each.id for each in archive.articles()] == ids
    assert (said(archive, "bridge").speaker, said(archive, "bridge").title) == ("Ed Moss", "Bridge")
    assert archive.people("Bo") == []


def test_another_download_of_the_same_name_is_not_taken_for_it(archive, tmp_path):
    rows = [{"text": text, "outlet": "Post"} for text in (BRIDGE, FERRY, MATCH)]
    archive.add(table(tmp_path / "export.csv", *rows))
    as_read_by_an_earlier_bywhom(archive)
    assert archive.add(table(tmp_path / "export.csv", {"text": FERRY, "outlet": "Mail"})).added == 1


def test_a_file_that_was_run_together_gives_way_to_its_articles(archive, tmp_path):
    archive.add(table(tmp_path / "export.csv", {"text": " ".join([BRIDGE, FERRY, MATCH])}))
    archive.reassign(statement := said(archive, "striker").id, "Ida Holm")
    as_read_by_an_earlier_bywhom(archive)
    rows = [{"id": text[:4], "text": text} for text in (BRIDGE, FERRY, MATCH)]
    assert "3 articles run together" in archive.add(table(tmp_path / "export.csv", *rows)).notes[0]
    assert [each.id for each in archive.articles()] == ["port", "spor", "town"]
    moved = said(archive, "striker")
    assert (moved.id, moved.article, moved.speaker) == (statement, "spor", "Ida Holm")


def test_a_new_date_can_change_which_printing_is_first(archive):
    archive.add([article("a", BRIDGE, date="2021-03-04"), article("b", BRIDGE, date="2021-03-05")])
    archive.add([article("b", BRIDGE, date="2021-03-01")])
    assert [each.story for each in archive.articles()] == ["b", "b"]


places = st.lists(
    st.builds(lambda at, n: Place(Span(at, at + n), None), st.integers(0, 60), st.integers(1, 20)),
    unique=True,
)


@given(places, places)
def test_places_are_paired_once_with_one_that_they_overlap_and_an_equal_one_first(new, old):
    pairs = match_places(new, old)
    assert len(set(pairs.values())) == len(pairs)
    assert all(new[at].span.overlaps(old[was].span) for at, was in pairs.items())
    assert all(old[pairs[at]] == place for at, place in enumerate(new) if place in old)


@given(st.text("xy \n"), st.text("xy \n"), st.sampled_from([" ", "\n\n", " - "]))
def test_words_are_found_again_whatever_comes_around_them(before, after, gap):
    quotation = '"the bridge over the harbour will open late"'
    start = BRIDGE.index(quotation)
    new = f"{before} {BRIDGE.replace(' ', gap)} {after}"
    found = Alignment(BRIDGE, new).find(Span(start, start + len(quotation)))
    assert found.of(new) == quotation.replace(" ", gap)


@given(st.integers().map(Random))
def test_a_piece_of_a_text_gets_its_own_words_and_not_their_like_elsewhere(random):
    words = ["the", "a", "of", "said", "Holm", "bridge", "late", "will", "open", "council"]
    before, piece, after = (" ".join(random.choices(words, k=60)) + f" {n} " for n in "xyz")
    assume(len(set(sliding_window((before + piece + after).split(), 8))) == 3 * 61 - 7)
    alignment = Alignment(before + piece + after, piece)
    for word in re.finditer(r"\w+", before + piece + after):
        start = word.start() - len(before)
        wanted = Span(start, start + len(word[0])) if 0 <= start < len(piece) else None
        assert alignment.find(Span(*word.span())) == wanted


def test_a_name_is_followed_through_a_sentence_that_was_edited_around_it():
    old, new = "On Monday Ida Holme said so again.", "Yesterday Mayor Ida Holm said it."
    assert Alignment(old, new).find(Span(10, 19)).of(new) == "Ida Holm"
