"""What becomes of misread files and of page furniture, once they are in an archive."""

import csv
import gzip
from pathlib import Path

import bywhom
from bywhom.read import read_path
from bywhom.records import Article
from bywhom.web.article_layout import lay_out

SAMPLES = Path(__file__).parent / "samples"
MISREAD = ["nexis-uni-2024-cover.docx", "proquest.html", "small/entities.csv"]
MISREAD += ["small/headline_date.txt", "small/columns.json"]


def test_files_that_the_release_misread_are_brought_up_to_date_with_their_corrections(tmp_path):
    """The release stored these files, renamed Ingrid Solvay and gave "The wall..." to nobody."""
    stored = SAMPLES.parents[1] / "released" / "samples" / "misread-1.db.gz"
    (path := tmp_path / "news.db").write_bytes(gzip.decompress(stored.read_bytes()))
    archive, files = bywhom.Archive(path), [SAMPLES / name for name in MISREAD]
    archive.add(*files, jobs=1)

    read = [item for file in files for item in read_path(file) if isinstance(item, Article)]
    assert sorted((a.title, a.date or "", a.outlet or "") for a in archive.articles()) == sorted(
        (a.title, a.date or "", a.outlet or "") for a in read
    )
    assert "I. Solvay" in [person.name for person in archive.people()]
    assert {said.speaker for said in archive.said(about='"the wall costs more"')} == {None}
    assert archive.add(*files, dry_run=True).added == 0


def test_furniture_is_in_no_statement_or_evidence(tmp_path):
    card = " Ida Marie HolmDocks to close, Bo Berg says MORE"
    text = f"Tobias Renner said that Mayor Ida Holm{card} was wrong about the bridge."
    archive = bywhom.Archive(tmp_path / "news.db")
    archive.add([{"text": text}], jobs=1)
    said = archive.said("Tobias Renner")[0]
    assert "Ida Holm was wrong" in said.text
    assert said.sentence == text.replace(card, " " * len(card))
    assert not any("Berg" in passage.sentence for passage in archive.why(said.id).passages)
    (paragraph,) = lay_out(archive.article(said.article), [])
    assert "".join(run.text for run in paragraph.runs if run.is_furniture) == card
    archive.export(tmp_path / "csv", format="csv")
    with (tmp_path / "csv" / "statements.csv").open(encoding="utf-8-sig") as table:
        assert {row["sentence"] for row in csv.DictReader(table)} == {text.replace(card, "")}
