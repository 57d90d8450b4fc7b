"""A layout that no reader knows is never counted as read whole."""

import json
import re

import pytest

import bywhom
from bywhom.read import layouts
from bywhom.read.formats import html, pdf
from bywhom.read.layouts import plain

NEVER = re.compile("(?!)")
PROSE = "The bridge will open a year late, the mayor said on Monday, as its bolts do not fit. " * 4


@pytest.fixture
def no_readers(monkeypatch):
    for layout in (layouts.factiva, layouts.lexisnexis, layouts.nexis_uni, layouts.proquest):
        monkeypatch.setattr(layout, "recognises", lambda texts: False)
    monkeypatch.setattr(layouts.nexis_uni, "has_bookmarks", lambda lines: False)
    monkeypatch.setattr(html, "_MARKED_EXPORTS", ())
    for module in (pdf, plain):
        monkeypatch.setattr(module, "URL", NEVER)


@pytest.mark.parametrize(
    "name",
    [
        "europresse-tables.html",
        "europresse.html",
        "factiva-indexed-cp1252.html",
        "factiva-indexed.rtf",
        "factiva-indexed.txt",
        "factiva-plain-wrapped.rtf",
        "factiva-plain.html",
        "lexisnexis-classic.txt",
        "lexisnexis-correction.html",
        "lexisnexis-error-stub.html",
        "nexis-uni-2024-cover.docx",
        "nexis-uni-captions-in-body.docx",
        "printed-web-pages.zip",
        "proquest.html",
        "proquest.txt",
    ],
)
def test_an_export_is_caught_when_its_reader_is_switched_off(read, sample, no_readers, name):
    assert read(sample(name), name).doubts


def test_xml_of_an_unknown_kind_is_refused(read, sample, no_readers):
    result = read(sample("factiva.xml"))
    assert (result.articles, ["XML" in skip.reason for skip in result.failures]) == ([], [True])


def test_a_cover_that_swallows_the_first_title_is_caught(read):
    table = f"title,text\nCopyright 2021 Harbour Post,{PROSE!r}\nLate,One.\n".replace("'", '"')
    assert "Copyright 2021" in read(table).doubts[0]


@pytest.mark.parametrize("head", ["By Ann Lee\n", "{n} May 2021\n", "Record number: 10{n}\n"])
def test_pasted_articles_are_caught_by_what_repeats(read, head):
    text = "\n".join(f"Bridge {n} is late\n{head.format(n=n)}\n{PROSE}\n" for n in (1, 2, 3))
    assert "looks like several" in read(text).doubts[0]


def test_a_timeline_is_one_article(read):
    text = "The bridge\n\n" + "".join(f"{n} May 2021\n\nA pier was built.\n\n" for n in range(1, 9))
    result = read(text)
    assert (len(result.articles), result.doubts) == (1, [])


@pytest.mark.parametrize("cut", [lambda text: text[:200] + "…", lambda text: text[:255]])
def test_texts_that_are_mostly_cut_off_are_caught(read, cut):
    records = [{"text": cut(f"{n}. {PROSE}")} for n in range(4)]
    assert "4 of its 5 texts are cut off" in read(json.dumps([*records, {"text": PROSE}])).doubts[0]
    whole = [{"text": f"{n}. {PROSE.strip()}"} for n in range(5)]
    assert not read(json.dumps(records + whole)).doubts


def test_the_account_names_the_file_and_counts_furniture(tmp_path, sample):
    page, api = tmp_path / "page.txt", tmp_path / "api.json"
    page.write_text(f"{PROSE}\n\nAdvertisement\n\n{PROSE}\n\nREAD MORE: Docks close")
    api.write_bytes(sample("newsapi.json"))
    account = bywhom.Archive(tmp_path / "news.db").add(page, api, dry_run=True)
    assert (account.added, account.with_furniture, account.complete) == (4, 1, False)
    (doubt,) = account.not_understood
    assert "api.json: 3 of its 3 texts are cut off; export the full texts" in doubt
