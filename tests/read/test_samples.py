import gzip
import json
from pathlib import Path

import pytest

from bywhom.read import Note, read_path
from bywhom.records import Article, Skipped

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def summary(article):
    words = article.text.split()
    details = {key: getattr(article, key) for key in ("title", "date", "outlet", "author")}
    return details | {"starts": " ".join(words[:5]), "ends": " ".join(words[-5:])}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_the_right_articles_and_names_those_with_no_text(name):
    items = list(read_path(SAMPLES / name))
    articles = [summary(item) for item in items if isinstance(item, Article)]
    skipped = [item for item in items if isinstance(item, Skipped)]
    assert articles == [record for record in EXPECTED[name] if record["starts"]]
    for record in EXPECTED[name]:
        if not record["starts"]:
            assert sum((record["title"] or "error notice") in s.reason for s in skipped) == 1
    assert [skip for skip in skipped if skip.failed and "error notice" not in skip.reason] == []
    is_doubted = any(isinstance(item, Note) and item.misread for item in items)
    assert is_doubted == (name == "newsapi.json")


TEXT_SAMPLES = [
    name for name in EXPECTED if name.endswith((".txt", ".csv", "json", "plain.html", "xml"))
]
SAVED_AS = {
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "windows-1252": lambda text: text.encode("windows-1252"),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "Windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "spaces at line ends": lambda text: text.replace("\n", " \n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", TEXT_SAMPLES)
def test_however_a_file_is_saved_and_named_it_gives_the_same_articles(name, saved_as, read, sample):
    text = (SAMPLES / name).read_text(encoding="utf-8-sig")
    assert (
        read(SAVED_AS[saved_as](text), "export.dat").articles == read(sample(name), name).articles
    )


@pytest.mark.parametrize("name", ["mediacloud.csv", "proquest.txt", "factiva-plain.html"])
def test_mac_roman_is_known_by_its_quotation_marks(name, read, sample):
    assert read(sample(name).decode().encode("mac-roman")).articles == read(sample(name)).articles


@pytest.mark.parametrize("name", [n for n in EXPECTED if not n.endswith((".docx", ".zip"))])
def test_files_joined_end_to_end_lose_nothing(name, read, sample):
    gap = b"" if name.endswith(".gz") else b"\r\n"
    result = read(sample(name) + gap + sample(name))
    assert result.articles == 2 * read(sample(name)).articles
    assert len(result.failures) == 2 * len(read(sample(name)).failures)


@pytest.mark.parametrize(
    ("name", "cut_at"),
    [
        ("lexisnexis-classic.txt", b"heaters were"),
        ("factiva-plain.html", b"The wheel stays"),
        ("factiva-indexed.txt", b"One boat"),
        ("factiva-indexed.rtf", b"Our timber"),
        ("proquest-numbered.txt", b"Fines end"),
        ("factiva.xml", b"We are surrounded"),
        ("proquest.html", b"The first bales"),
        ("europresse.html", b"The first bales"),
        ("europresse-tables.html", b"The first bales"),
        ("mediacloud.csv", b"joined the list"),
    ],
)
def test_a_truncated_export_gives_its_whole_articles_and_names_the_cut(name, cut_at, read, sample):
    result = read(sample(name).partition(cut_at)[0])
    assert result.articles == read(sample(name)).articles[:-1]
    assert len(result.failures) == 1
