import io
from datetime import datetime

import openpyxl
import pytest

from bywhom.records import Article

HEADER = "Headline,Date,Source,Full Text,Party\n"
ROW = 'Late,2021-03-04,Post,"It is late, she said.",Green\n'
LATE = Article(
    "It is late, she said.",
    title="Late",
    date="2021-03-04",
    outlet="Post",
    fields={"Party": "Green"},
)


@pytest.mark.parametrize("name", ["table.csv", "table.txt"])
@pytest.mark.parametrize(
    "content",
    [
        HEADER + ROW,
        "Bridge study\n\nSource,my own search\n" + HEADER + "\n" + ROW + ",,,,\n",
        "sep=,\n" + HEADER + ROW,
        "Headline;Date;Source;Full Text;Party\nLate;4 March 2021;Post;It is late, she said.;Green",
        "Headline\tDate\tSource\tFull Text\tParty\nLate\t44259\tPost\tIt is late, she said.\tGreen",
        "Headline , Date, Source, Full Text, Party,\n"
        'Late, 2021/03/04, Post, "It is late, she said.", Green,',
    ],
)
def test_tables_as_people_save_them(read, content, name):
    assert read(content, name).articles == [LATE]


def test_a_table_with_no_text_column_names_its_columns_and_the_flag(read):
    (failure,) = read("title,url,words\nLate,http://a.example,It is late.\n", "a.csv").failures
    assert all(part in failure.reason for part in ("words", "--text-column", "titles and URLs"))


@pytest.mark.parametrize("name", ["table.csv", "table.txt"])
def test_a_header_past_the_limit_is_named(read, name):
    assert read("A note\n" * 29 + HEADER + ROW * 2, name).articles == [LATE] * 2
    (failure,) = read("A note\n" * 30 + HEADER + ROW * 2, name).failures
    assert "row 31, past the limit of 30" in failure.reason


def test_a_domain_is_the_outlet_only_if_it_is_a_host(read):
    host, topic = read("text,domain\nOne.,post.example\nTwo.,politics\n").articles
    assert (host.outlet, topic.outlet, topic.fields) == (
        "post.example",
        None,
        {"domain": "politics"},
    )


@pytest.mark.parametrize("head", ["text", "sep=,\ntext", "My study\n\nBody"])
def test_a_lone_text_column_needs_no_quotation_marks(read, head):
    assert read(f'{head}\nOne, two, three.\n"Four, five."\n', "a.csv").texts == [
        "One, two, three.",
        "Four, five.",
    ]


def test_named_columns_settle_the_rest(read):
    table = "a,b,title\nIt is late.,Post,Mayor\n"
    (article,) = read(table, text_column="a", outlet_column="B", author_column="title").articles
    assert article == Article("It is late.", outlet="Post", author="Mayor")


def test_a_named_column_that_is_missing_is_noted(read):
    assert "--date-column" in read(HEADER + ROW, date_column="when").notes[0]


def test_factiva_codes_as_columns(read):
    (article,) = read("HD,LP,TD\nLate,It is late.,Very late.\n").articles
    assert article == Article("It is late.\n\nVery late.", title="Late")


def dates(read, *written, **options):
    result = read("text,date\n" + "".join(f"Late.,{date}\n" for date in written), **options)
    return [article.date for article in result.articles], result


def test_a_later_date_settles_the_order(read):
    assert dates(read, "03/04/2021", "25/04/2021")[0] == ["2021-04-03", "2021-04-25"]
    assert dates(read, "03/04/2021", "04/25/2021")[0] == ["2021-03-04", "2021-04-25"]


@pytest.mark.parametrize("others", [(), ("25/04/2021", "04/25/2021")])
def test_an_ambiguous_date_names_the_flag_that_decides(read, others):
    found, result = dates(read, "03/04/2021", *others)
    assert len(found) == len(others)
    assert "--date-order" in result.failures[0].reason
    assert dates(read, "03/04/2021", *others, date_order="mdy")[0][0] == "2021-03-04"


def test_dotted_dates_are_day_first_and_say_so(read):
    found, result = dates(read, "03.04.2021")
    assert found == ["2021-04-03"]
    assert "--date-order" in result.notes[0]


def test_what_is_not_a_date_is_kept_and_noted(read):
    _, result = dates(read, "last week")
    assert result.articles[0].fields == {"original_date": "last week"}
    assert "last week" in result.notes[0]


@pytest.mark.parametrize("broken", ['Bad,2021,Post,"never closed\n', "Bad,2021,Post,a, b, c,Red\n"])
def test_a_broken_row_costs_no_other(read, broken):
    result = read(HEADER + ROW + broken + ROW + ROW)
    assert result.articles == [LATE] * 3
    assert [skip.place for skip in result.failures] == ["line 3"]


@pytest.mark.parametrize("text", ['"We won," she said.', '"We won, and that is all.'])
def test_an_unquoted_table_keeps_the_quotation_marks_of_its_text(read, text):
    assert read(f"id\ttext\n1\t{text}\n2\tNext.\n").texts == [text, "Next."]


def test_a_cell_may_be_very_long(read):
    assert len(read("id,text\n1," + "word " * 100_000 + "end\n").texts[0]) == 500_003


def test_prose_with_commas_is_not_a_table(read):
    prose = "The title, source, text, and date were all wrong.\nSo, she said, fix them, now.\n"
    assert read(prose).texts == [prose.strip()]


def test_a_workbook_with_a_title_row_and_a_sheet_of_notes(read):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Coded in May"])
    sheet = book.create_sheet("Articles")
    sheet.append(["Bridge study"])
    sheet.append(HEADER.strip().split(","))
    sheet.append([])
    sheet.append(["Late", datetime(2021, 3, 4), "Post", LATE.text + "_x000D_\n", "Green"])
    book.save(data)
    result = read(data.getvalue())
    assert result.articles == [LATE]
    assert [(skip.place, skip.failed) for skip in result.skipped] == [('sheet "Sheet"', False)]
