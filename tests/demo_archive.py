"""The demo articles, and ways to look into an archive made of them."""

import csv
import io
import json
from pathlib import Path
from typing import NamedTuple

import bywhom

DEMO_ARTICLES = Path(bywhom.__file__).parent / "data" / "demo" / "articles.csv"


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def demo_records():
    with DEMO_ARTICLES.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def exported(archive, **options):
    archive.export(file := io.StringIO(), **options)
    return file.getvalue()


def named_in(archive, name, article):
    """The person with this name who is in this article."""
    [person] = [p for p in archive.people(name) if article in articles_of(archive, p.id)]
    return person


def articles_of(archive, person):
    return {article.id for article in archive.articles(person)}


def statement_with(archive, words):
    [said] = [said for said in archive.said() if words in said.text]
    return said
