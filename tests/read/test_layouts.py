"""The layouts that have no sample, and the oddities that real exports are known to have."""

import io
import re
import zipfile

import pytest

BODY = ["The bridge will open late, the mayor said.", '"We ran out of bolts," said Ida Holm.']
TEXT = "\n\n".join(BODY)


def rtf(paragraphs):
    head = r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}{\header Bridge is late\par}{\pict 89504e47}"
    return head + "".join(rf"{{\pard {text}\par}}" for text in paragraphs) + "}"


def details(article):
    return article.title, article.date, article.outlet, article.author, article.text


BRIDGE = ("Bridge is late", "2021-03-04", "Harbour Post", "Tom Reed", TEXT)
CLASSIC_HEAD = ["Harbour Post", "March 4, 2021 Thursday", "Final Edition"]
CLASSIC_REST = [
    "Bridge is late",
    "BYLINE: Tom Reed",
    "LENGTH: 16 words",
    *BODY,
    "LOAD-DATE: March 9, 2021",
    "LANGUAGE: ENGLISH",
    "Copyright 2021 Harbour Post",
]


def classic(head=CLASSIC_HEAD, rest=CLASSIC_REST):
    return "\n\n".join([*(text.center(80) for text in ["1 of 9 DOCUMENTS", *head]), *rest, ""])


@pytest.mark.parametrize("style", ["", ".c7 { text-align: center; }"])
def test_classic_lexisnexis_html(read, style):
    head = "".join(f'<DIV><P CLASS="c7">{t}</P></DIV>' for t in ["1 of 2 DOCUMENTS", *CLASSIC_HEAD])
    rest = "".join(f"<BR><DIV><P><SPAN>{text}</SPAN></P></DIV>\n" for text in CLASSIC_REST)
    article = f"<!-- Hide XML section\n<DOCFULL> -->{head}{rest}<!--\n</DOCFULL> -->"
    result = read(f"<HTML><HEAD><STYLE><!-- {style} --></STYLE></HEAD><BODY>{article * 2}</BODY>")
    assert list(map(details, result.articles)) == [BRIDGE, BRIDGE]


@pytest.mark.parametrize("centre", ["", r"\qc "])
def test_classic_lexisnexis_rtf_named_doc(read, centre):
    article = [centre + text for text in ["1 of 2 DOCUMENTS", *CLASSIC_HEAD]] + CLASSIC_REST
    assert list(map(details, read(rtf(article * 2), "x.DOC").articles)) == [BRIDGE, BRIDGE]


def test_one_classic_article_needs_no_separator(read):
    assert list(map(details, read(classic().replace("1 of 9 DOCUMENTS", "")).articles)) == [BRIDGE]


def test_an_error_notice_is_reported_and_costs_no_other_article(read):
    notice = classic([], ["This document contains an error and cannot be displayed."])
    result = read(classic() + notice + classic(rest=CLASSIC_REST[:-1]))
    assert result.texts == [TEXT, TEXT]
    assert [skip.place for skip in result.failures] == ["article 2"]


@pytest.mark.parametrize(
    "paragraph",
    [
        "LANGUAGE: blunt, at times.",
        "LENGTH: 300 metres.",
        "UPDATE: the bolts have come.",
        "Copyright law does not apply, she said.",
        "Document 3 says otherwise.",
        "June 1, 2021",
    ],
)
@pytest.mark.parametrize("position", [3, 4, 5])
def test_a_body_paragraph_like_a_label_stays_in_the_body(read, paragraph, position):
    rest = [*CLASSIC_REST[:position], paragraph, *CLASSIC_REST[position:]]
    (article,) = read(classic(rest=rest)).articles
    assert article.text.split("\n\n") == rest[3:6]


def test_captions_and_corrections_are_not_body_however_many_paragraphs_they_have(read):
    closing = ["GRAPHIC: The bridge.", "A bolt.", "CORRECTION: It was nuts.", "We regret it."]
    assert read(classic(rest=[*CLASSIC_REST[:5], *closing, *CLASSIC_REST[5:]])).texts == [TEXT]


def test_unknown_labels_among_known_ones_are_not_body(read):
    rest = [*CLASSIC_REST[:2], "DESK: City", *CLASSIC_REST[2:5], "SUBJECT: BRIDGES", "ZONE: North"]
    assert details(read(classic(rest=rest + CLASSIC_REST[5:])).articles[0]) == BRIDGE


def test_a_column_of_corrections_is_body(read):
    body = ["CORRECTION: A report on Monday named the wrong bridge.", "It was the old one."]
    assert read(classic(rest=[*CLASSIC_REST[:3], *body, *CLASSIC_REST[5:]])).texts == [
        "\n\n".join(body)
    ]


@pytest.mark.parametrize("title", ["May 2021 will be too late", "March 4, 1921: the first bridge"])
def test_a_title_that_starts_with_a_date_is_a_title(read, title):
    (article,) = read(classic(rest=[title, *CLASSIC_REST[1:]])).articles
    assert details(article) == (title, *BRIDGE[1:])


def test_the_load_date_serves_only_when_there_is_no_other(read):
    (article,) = read(classic(head=["Harbour Post"])).articles
    assert details(article) == ("Bridge is late", "2021-03-09", *BRIDGE[2:])


def test_a_notice_between_outlet_and_date_is_neither_title_nor_body(read):
    head = ["Harbour Post", "http://harbour.example", "March 4, 2021"]
    assert details(read(classic(head, CLASSIC_REST[1:])).articles[0]) == (None, *BRIDGE[1:])


def test_stray_entities_are_decoded(read):
    assert ">bolts" in read(classic().replace("bolts", "&GT;bolts")).texts[0]


def test_a_cover_that_asks_for_more_articles_is_noted(read):
    result = read("Download Request: Selected Items: 1-3\n\n" + classic())
    assert result.notes == ["the cover asks for 3 articles, but there are 1"]


NEXIS = [
    r"\b Bridge is late",
    "Harbour Post",
    "March 4, 2021 Thursday",
    "",
    "Copyright 2021 Harbour Post",
    r"{\b Byline:}\~Tom",
    "Reed",
    r"{\b Highlight:}\~It&#39;s late",
    r"\b Body",
    *BODY,
    r"{\b Load-Date:}\~March 9, 2021",
    r"\line End of Document",
]
NEXIS_COVER = [
    "User Name: A. Reader",
    "Job Number: 1",
    "Documents (2)",
    *(text for n in (1, 2) for text in (f"{n}. Bridge is late", "Search Terms: x", "News", "Any")),
]


@pytest.mark.parametrize("cover", [[], NEXIS_COVER])
def test_nexis_uni_rtf(read, cover):
    result = read(rtf(cover + NEXIS * 2))
    assert list(map(details, result.articles)) == [BRIDGE, BRIDGE]
    assert not result.notes


def test_a_plain_paragraph_that_reads_like_a_heading_is_body(read):
    paragraphs = [*NEXIS[:10], "Correction", "Body", *NEXIS[10:]]
    assert read(rtf(paragraphs)).texts == [f"{BODY[0]}\n\nCorrection\n\nBody\n\n{BODY[1]}"]


@pytest.mark.parametrize("cover", [[], NEXIS_COVER])
def test_nexis_uni_in_a_language_that_is_not_known_is_not_misread_in_silence(read, cover):
    result = read(rtf(cover + NEXIS * 2).replace("Body", "Runko").replace("End of", "Loppu"))
    assert result.failures or result.notes


def edited_docx(data, edit):
    source, result = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            target.writestr(name, edit(source.read(name).decode()))
    return result.getvalue()


def test_nexis_uni_without_bookmarks_keeps_its_first_article(read, sample):
    data = sample("nexis-uni-cover.docx")
    bare = edited_docx(data, lambda xml: re.sub(r"<w:bookmark[^>]*>", "", xml))
    assert read(bare).articles == read(data).articles


def test_nexis_uni_with_unknown_headings_is_read_by_its_bookmarks(read, sample):
    data = sample("nexis-uni-cover.docx")

    def translated(xml):
        return xml.replace(">Body<", ">Runko<").replace("End of Document", "Loppu")

    assert read(edited_docx(data, translated)).articles == read(data).articles


def test_a_count_that_disagrees_is_noted(read, sample):
    data = edited_docx(sample("nexis-uni-no-cover.docx"), lambda xml: xml.replace("i4>3", "i4>9"))
    assert read(data).notes == ["Nexis Uni states 9 documents, but there are 3"]


FACTIVA = [
    "City",
    "Bridge is late",
    "Tom Reed",
    "1,016 words",
    "4 March 2021",
    "09:30",
    "Harbour Post",
    "HARBP",
    "English",
    "(c) 2021 Harbour Post",
    *BODY,
    "Harbour Papers Ltd.",
    "Document HARBP00020210304e00000001",
]


def test_plain_factiva_rtf(read):
    article = [rf"\b {text}" if text == "Bridge is late" else text for text in FACTIVA]
    result = read(
        rtf([*article, "Page 1 of 2 \\'a9 2021 Factiva, Inc. All rights reserved.", *article])
    )
    assert list(map(details, result.articles)) == [BRIDGE, BRIDGE]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_plain_factiva_text(read, gap):
    article = "\n".join(FACTIVA[:10]) + gap + gap.join(FACTIVA[10:]) + "\n\n"
    result = read(article * 2 + "Search Summary\nText\tbridge\n")
    assert list(map(details, result.articles)) == [BRIDGE, BRIDGE]
    assert not result.skipped


def test_factiva_codes_as_firefox_saves_them(read, sample):
    text = sample("factiva-indexed.txt").decode()
    starred = re.sub(r"(?m)^\s*([A-Z]{2,3})\r?$", r"*\1*", text)
    assert read(starred).articles == read(text).articles


def test_a_source_code_that_is_also_a_field_code(read, sample):
    text = sample("factiva-indexed.txt").decode()
    assert read(text.replace("ESTTN", "LP")).articles == read(text).articles


def test_factiva_with_a_chinese_interface(read, sample):
    page = sample("factiva-plain.html").decode().replace("34 words", "34 字")
    (article, *_) = read(page.replace("13 November 2017", "2017 年 11 月 13 日 09:30")).articles
    assert (article.date, article.outlet) == ("2017-11-13", "Kilbrannock Independent")


def test_rtf_escapes_lose_their_fallback_characters(read):
    text = r"Caf\u233\'e9 \u8220?open\u8221? \uc0\u-10179\u-8704 {\uc2\u8212--}x"
    assert read(rtf([text])).texts == ["Café “open” 😀—x"]


@pytest.mark.parametrize("inserted", ["\r\n\r\nMore.", "\r\n" + "_" * 60 + "\r\nMore."])
def test_blank_lines_and_rules_inside_a_proquest_body(read, sample, inserted):
    text = sample("proquest.txt").decode().replace("of winter left.", "of winter left." + inserted)
    first, _ = read(text).articles
    assert "left.\n\nMore.\n\n" in first.text
    assert first.text.endswith("cover the gap.")


def test_a_proquest_record_with_no_text_field_is_named(read, sample):
    result = read(sample("proquest.txt").replace(b"Full text: Not available.", b""))
    assert ["Arena roof" in skip.reason for skip in result.skipped] == [True]


def test_wire_lines_are_joined_into_their_paragraphs(read, sample):
    texts = read(sample("factiva-plain-wrapped.rtf")).texts
    assert [len(text.split("\n\n")) for text in texts] == [3, 3, 3]
    headed = sample("factiva-plain-wrapped.rtf").replace(
        b"    Work is", b"A LONG WAIT\\par Work is"
    )
    assert (
        read(headed).texts[0].endswith("sell.\n\nA LONG WAIT\n\nWork is due to start in October.")
    )


@pytest.mark.parametrize(
    "edit",
    [
        lambda xml: re.sub(r"<w:bookmark[^>]*>", "", xml),
        lambda xml: re.sub(r">\d\. ", ">", xml),  # Word numbers the cover's list by itself
        lambda xml: xml.replace(">Body<", ">Runko<").replace("End of Document", "Loppu"),
    ],
)
def test_the_cover_of_2024_is_told_from_the_first_article_in_several_ways(read, sample, edit):
    data = sample("nexis-uni-2024-cover.docx")
    assert read(edited_docx(data, edit)).articles == read(data).articles


def test_the_outlet_of_a_blog_post_is_the_blog(read):
    (article,) = read(rtf([NEXIS[0], "Newstex Blogs", *NEXIS[1:]])).articles
    assert (details(article), article.fields) == (BRIDGE, {"aggregator": "Newstex Blogs"})


def test_only_names_are_added_to_a_byline(read):
    more = ["Ann van Lee", "The Harbour Post", "ann@post.example", "Ann Lee covers the docks."]
    (article,) = read(rtf([*NEXIS[:7], *more, *NEXIS[7:10], "Link to Image", *NEXIS[10:]])).articles
    assert (article.author, article.text) == ("Tom Reed; Ann van Lee", TEXT)


def test_factiva_xml_with_text_outside_paragraphs(read, sample):
    bare = re.sub(r"</?paragraph[^>]*>", "", sample("factiva.xml").decode(), count=4)
    assert read(bare).articles == read(sample("factiva.xml")).articles


def test_europresse_gives_the_same_from_both_layouts(read, sample):
    articles = read(sample("europresse.html")).articles
    assert articles == read(sample("europresse-tables.html")).articles
    assert (articles[0].id, articles[0].section) == ("news·20210309·VP·001", "Local")
