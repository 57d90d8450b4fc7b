"""Files that hold one article."""

import gzip
import io

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from bywhom.records import Article

WRAPPED = [
    "The new bridge over the harbour will open a year late, the",
    "mayor said on Monday, because the bolts that were ordered",
    "for it do not fit.",
    "Work goes on.",
]
TEXT = " ".join(WRAPPED[:3])
PAGE = f"""<!DOCTYPE html><html><head><title>Bridge is late | Harbour Post</title>
<meta property="og:site_name" content="Harbour Post"></head><body><nav><a href="/">Home</a></nav>
<article><h1>Bridge is late</h1><p>{TEXT}</p><p>{TEXT.upper()}</p></article>
<footer>Copyright 2019 Harbour Post</footer></body></html>"""
PAGE_TEXT = f"{TEXT}\n\n{TEXT.upper()}"


def pdf(*pages):
    writer, data = PdfWriter(), io.BytesIO()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    for lines in pages:
        page, content = writer.add_blank_page(600, 800), DecodedStreamObject()
        sized = (line if isinstance(line, tuple) else (12, line) for line in lines)
        shown = " ".join(f"/F {size} Tf ({line}) Tj 0 -24 Td" for size, line in sized)
        content.set_data(f"BT /F 12 Tf 50 750 Td {shown} ET".encode())
        page.replace_contents(content)
        page["/Resources"][NameObject("/Font")] = DictionaryObject({NameObject("/F"): font})
    writer.write(data)
    return data.getvalue()


def test_wrapped_lines_are_joined(read):
    assert read("\r\n".join(WRAPPED)).texts == [f"{TEXT}\nWork goes on."]


def test_a_headline_byline_and_date_are_found(read):
    (article,) = read(f"Bridge is late\nBy Tom Reed\n4 March 2021\n\n{TEXT}").articles
    assert (article.title, article.date) == ("Bridge is late", "2021-03-04")
    assert (article.author, article.text) == ("By Tom Reed", f"Bridge is late\n\n{TEXT}")


def test_labelled_opening_lines_are_details_and_not_text(read):
    assert read(f"Title: Late\nSource: Post\n\n{TEXT}").articles == [
        Article(TEXT, title="Late", outlet="Post")
    ]


def test_a_pdf_runs_on_across_pages_without_their_numbers(read):
    assert read(pdf([WRAPPED[0], "1"], [*WRAPPED[1:], "2"])).texts == [f"{TEXT}\n\nWork goes on."]


def test_a_printed_page_whose_url_and_headline_wrap(read):
    head = [(8, "https://post.example/2021/bridge-"), (8, "is-late.html"), (10, "OPINION")]
    head += [
        (20, "The Bridge Is"),
        (20, "Late. Again."),
        (14, "Its bolts do not"),
        (14, "fit."),
        (9, "By Tom Reed"),
    ]
    assert read(pdf([*head, (9, "March 4, 2021Updated 9:10 a.m. ET"), *WRAPPED[:3]])).articles == [
        Article(
            f"The Bridge Is Late. Again.\n\nIts bolts do not fit.\n\n{TEXT}",
            title="The Bridge Is Late. Again.",
            date="2021-03-04",
            author="By Tom Reed",
            url="https://post.example/2021/bridge-is-late.html",
        )
    ]


@pytest.mark.parametrize(
    "obstacle",
    [
        lambda: f"<script>{'x' * 11_000_000}</script>",
        lambda: f'<img src="data:image/png;base64,{"A" * 11_000_000}">',
        lambda: "<div>" * 260,
        lambda: "<div>" * 1500,
    ],
)
def test_the_text_after_a_huge_or_deep_part_of_a_page_is_kept(read, obstacle):
    assert read(PAGE.replace("</p><p>", f"</p>{obstacle()}<p>")).texts == [PAGE_TEXT]


def test_a_page_nested_past_the_limit_is_refused_and_not_cut(read):
    result = read(PAGE.replace("</p><p>", f"</p>{'<div>' * 3000}<p>"))
    assert (result.texts, ["nested" in skip.reason for skip in result.failures]) == ([], [True])


def test_a_scan_is_refused(read):
    assert "no text layer" in read(pdf([])).failures[0].reason


def test_a_saved_page_loses_its_menus_and_takes_no_date_from_its_copyright(read):
    assert read(PAGE).articles == [
        Article(PAGE_TEXT, title="Bridge is late", outlet="Harbour Post")
    ]


def test_a_byline_in_a_page_is_not_body(read):
    page = PAGE.replace("</h1>", "</h1><p>By Tom Reed</p>")
    (article,) = read(page.replace("</head>", '<meta name="author" content="Tom Reed">')).articles
    assert (article.author, article.text) == ("Tom Reed", PAGE_TEXT)


def test_a_nexis_uni_pdf_loses_its_page_headers(read):
    head = ["Bridge is late", "Harbour Post", "March 4, 2021", "Length: 30 words", "Body"]
    end = ["Load-Date: March 9, 2021", "End of Document"]
    data = pdf([*head, WRAPPED[0]], ["Page 2 of 2", head[0], *WRAPPED[1:3], *end])
    assert read(data).articles == [
        Article(TEXT, title="Bridge is late", date="2021-03-04", outlet="Harbour Post")
    ]


def test_a_page_saved_as_one_file(read):
    head = 'From: <Saved by Blink>\nContent-Type: multipart/related; boundary="b"\n\n'
    assert read(f"{head}--b\nContent-Type: text/html\n\n{PAGE}\n--b--").texts == [PAGE_TEXT]


def response(body, headers="", extra_length=0):
    http = f"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=bogus\r\n{headers}\r\n".encode()
    head = "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: http://post.example/a\r\n"
    length = len(http + body) + extra_length
    return f"{head}Content-Length: {length}\r\n\r\n".encode() + http + body + b"\r\n\r\n"


def test_a_crawl_with_packed_pages_and_a_bad_record(read):
    packed = gzip.compress(PAGE.encode())
    chunked = b"%x\r\n%s\r\n0\r\n\r\n" % (len(packed), packed)
    result = read(
        response(PAGE.encode(), extra_length=500)
        + response(chunked, "Transfer-Encoding: chunked\r\nContent-Encoding: gzip\r\n")
    )
    assert result.texts == [PAGE_TEXT]
    assert [skip.place for skip in result.failures] == ["record 1 (http://post.example/a)"]
