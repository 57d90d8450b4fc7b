"""A surname or a given name by itself joins someone, or stays unresolved."""

import shutil

import pytest

import bywhom

COUPLE = (
    "Councillor Karen Lindqvist and councillor Laura Lindqvist met the harbour board on Monday. "
    '"The bridge is late," Karen Lindqvist said. "The bridge is dear," Laura Lindqvist said.'
)
CELLIST = "The cellist Zofia Quellmalz played a sonata with the orchestra in {}. She bowed twice."
TEXTS = {
    "couple": COUPLE,
    "either": '"The harbour bridge will open," Councillor Lindqvist said on Monday.',
    "family": "The Okafors have lived by the river for years. The Okafors own the mill.",
    "source": '"The ferry is safe," Mr. Hartwig said. He has sailed it for years.',
    "given": "The orchestra loves the cellist Zofia. Zofia played a sonata, and she bowed.",
    **{town: CELLIST.format(town) for town in ("Oslo", "Bergen", "Malmo", "Turku", "Riga")},
}


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    archive = bywhom.Archive(tmp_path_factory.mktemp("lone") / "news.db")
    archive.add([{"id": id, "text": text} for id, text in TEXTS.items()], jobs=1)
    return archive.path


@pytest.fixture
def news(added, tmp_path):
    return bywhom.Archive(shutil.copy(added, tmp_path))


def listed(archive, **filters):
    return {person.name: person.articles for person in archive.people(**filters)}


def speaker(archive):
    [statement] = archive.said(about="open")
    return statement.person


def test_only_the_names_that_mean_somebody_are_listed(news):
    people = {"Karen Lindqvist": 1, "Laura Lindqvist": 1, "Hartwig": 1, "Zofia Quellmalz": 6}
    assert listed(news) == listed(news, matching="the") == people
    assert news.info()["people"] == len(people)


def test_an_unresolved_name_keeps_its_statement_and_says_why(news):
    assert [said.speaker for said in news.said(about="open")] == ["Lindqvist"]
    assert "unresolved" in news.why(speaker(news)).summary
    with pytest.raises(bywhom.AmbiguousError, match="2 records"):
        news.person("Lindqvist")


def test_a_correction_settles_an_unresolved_name_until_it_is_undone(news):
    before = listed(news)
    news.merge("Karen Lindqvist", speaker(news))
    assert listed(news) == before | {"Karen Lindqvist": 2}
    news.undo()
    assert listed(news) == before
    news.confirm(speaker(news), ["either"])
    assert listed(news) == before | {"Lindqvist": 1}
    news.undo()
    assert listed(news) == before
