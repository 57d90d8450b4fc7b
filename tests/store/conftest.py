"""A few plain articles, whose statements any model should find."""

import shutil
import sqlite3
from contextlib import closing

import pytest

import bywhom

CAPTION = "Tobias Renner criticised Ida Holm on Monday."
ARTICLES = [
    {
        "id": "taxes", "date": "2021-02-10", "outlet": "CNN (Web News)", "title": "Harbour budget",
        "text": 'Mayor Ida Holm said that taxes would rise. "Tobias Renner is wrong about it," she '
        'said.\n\nThe ferry is late again. "The community will wait," Senator Tobias Renner said.'
        "\n\nA spokesman said that the talks were over.",
    },
    {
        "id": "pirates", "date": "2021-07-01", "outlet": "El País", "title": "No sale",
        "text": '"We will not sell the harbour to a gang of pirates," Mayor Ida Holm said.\n\n'
        "Holm said that Sam Reed had told her that the dam was safe.",
    },
    {
        "id": "echo", "date": "2022-03-04", "outlet": "Harbour Post", "title": "Ferry row",
        "text": 'The “gang of pirates” slogan is on every wall.\n\n"A tax is a tax," Senator '
        'Tobias Renner said. He added that the sea was rough. "It is calm," Bo Lund said.',
    },
    {
        "id": "captions", "date": "2021", "outlet": "Harbour Post",
        "text": "\n\n".join([CAPTION] * 4),
    },
    {
        "id": "parties", "outlet": "CNN - Editorial",
        "text": "Tobias Renner criticised the Greens on Friday.\n\n"
        "Tobias Renner praised the younger Greens on Sunday.\n\n"
        "Ida Holm criticised Obamacare on Monday.\n\nIda Holm condemned the gun lobby on Tuesday.",
    },
]  # fmt: skip


@pytest.fixture(scope="session")
def news_file(tmp_path_factory):
    archive = bywhom.Archive(tmp_path_factory.mktemp("news") / "news.db")
    archive.add(ARTICLES, jobs=1)
    for name in ("Ida Holm", "Tobias Renner"):
        first, *others = archive.people(name)
        for other in others:
            archive.merge(first.id, other.id)
    with closing(sqlite3.connect(archive.path)) as db, db:  # labels vary with the model
        for side, label in (("negative", "the Greens"), ("positive", "the younger Greens")):
            [[key]] = db.execute(
                "SELECT key FROM found_opinions WHERE target_label LIKE '%Greens' AND polarity = ?",
                (side,),
            )
            topic = label.removeprefix("the ").lower()
            relabel = "UPDATE found_opinions SET target_label = ?, target_topic = ? WHERE key = ?"
            db.execute(relabel, (label, topic, key))
            db.execute(
                "UPDATE stances SET target_id = ? WHERE opinion = ?", (f"topic:{topic}", key)
            )
    archive.import_codes(
        [{"name": "Ida Holm", "party": "Green"}, {"name": "Tobias Renner", "party": "Labour"}]
    )
    return archive.path


@pytest.fixture
def news(news_file, tmp_path):
    return bywhom.Archive(shutil.copy(news_file, tmp_path / "news.db"))
