"""Files that each show one way to be misread."""

import pytest

import bywhom
from bywhom.read import ReadOptions, read_path


@pytest.fixture
def small(request, result):
    folder = request.config.rootpath / "tests" / "read" / "samples" / "small"
    return lambda name, **options: result(read_path(folder / name, ReadOptions(**options)))


@pytest.mark.parametrize(
    ("name", "starts"),
    [
        ("font.rtf", ["Marek Pałęski and Deniz Doğan met Ivo Lučić."]),
        ("mac.rtf", ["“We won’t pay,” said José Holm."]),
        ("uc.rtf", ["Holm “We will pay”, she said."]),
        ("del.rtf", ["Ida Holm said she would resign. The mayor"]),
        ("move.docx", ['Ida Holm spoke first.\n\n"It is a lie," said Tom Okafor. link The']),
        ("aes.pdf", ["Mayor Ida Holm said"]),
        ("lig.pdf", ["Mayor Ida Holm said that inflation"]),
        ("br.warc", ["The mayor said"]),
        ("columns.json", ["Ida Holm said", "He said"]),
        (
            "one_column.csv",
            ["Ida Holm", "Kate Oduya", "The strike is over, Samir Haddou said, and"],
        ),
        ("swallowed.tsv", ['"We will fight on', "Tobias Renner", "Kate Oduya", "Mayor Ida Holm"]),
        ("entities.csv", ['"We won," Ida Holm said. It\'s late.']),
        ("brief.txt", ["Bridge late, mayor says\n\nThe bridge is late"]),
    ],
)
def test_the_text_is_what_a_reader_of_the_file_sees(small, name, starts):
    found = small(name)
    assert [text[: len(start)] for text, start in zip(found.texts, starts, strict=True)] == starts
    assert not found.skipped


def test_wrapped_capitals_are_joined(small):
    (text,) = small("caps_wrapped.txt").texts
    assert [part.count("\n") for part in text.split("\n\n")] == [0, 0, 0]


def test_a_cut_page_and_a_revisit_are_reported(small):
    cut, revisit = small("trunc.warc"), small("revisit.warc")
    assert (cut.texts, ["only a part" in skip.reason for skip in cut.failures]) == ([], [True])
    assert [("revisit" in skip.reason, skip.failed) for skip in revisit.skipped] == [(True, False)]


@pytest.mark.parametrize(
    ("name", "order", "dates"),
    [
        ("m1904.xlsx", None, ["2021-03-04", "2021-03-04"]),
        ("headline_date.txt", None, ["2023-05-04"]),
        ("dotted_date.txt", None, ["2021-03-04"]),
        ("own_columns.csv", None, ["2021-03-04"]),
        ("byline_date.txt", "mdy", ["2021-04-03"]),
        ("yymmdd.csv", "ymd", ["2021-03-04", "2021-03-25", "2021-11-02"]),
    ],
)
def test_dates_are_right_or_their_ambiguity_is_named(small, name, order, dates):
    assert [article.date for article in small(name, date_order=order).articles] == dates
    if order:
        assert not small(name).articles
        assert f"--date-order {order} ({dates[0]})" in small(name).failures[0].reason


@pytest.mark.parametrize("headline", ["March 2020 lockdown was late", "By Any Means Necessary"])
def test_a_headline_like_a_date_or_byline_is_the_title(read, headline):
    (article,) = read(f"{headline}\nBy Ann Lee\n4 May 2023\n\nIt came late.\n").articles
    assert (article.title, article.author, article.date) == (headline, "By Ann Lee", "2023-05-04")
    assert article.text == f"{headline}\n\nIt came late."


def test_a_column_that_a_field_of_ours_hides_is_reached_by_another_name(request, tmp_path):
    archive = bywhom.Archive(tmp_path / "news.db")
    account = archive.add(request.path.with_name("samples") / "small" / "own_columns.csv", jobs=1)
    assert sum("original_kind" in note or "original_status" in note for note in account.notes) == 2
    assert archive.articles(where={"original_kind": "op-ed", "original_status": "draft"}).total == 1
