"""What an archive was made with: knowing when it is out of date, and going on with the same."""

import shutil

import pytest
from toy_models import article

import bywhom
from bywhom.model_files import SHIPPED, fingerprint
from bywhom.pipeline import tasks, versions

ONE, TWO = (article(str(n), f'Ida Holm said "point {n}".') for n in (1, 2))


@pytest.fixture
def package(toy, tmp_path, monkeypatch):
    """Stands in for the installed package, and has real digests."""
    (folder := tmp_path / "package").mkdir()
    monkeypatch.setattr(versions, "PACKAGE", folder)
    monkeypatch.setattr(versions, "fingerprint", fingerprint)
    monkeypatch.setattr(tasks, "article_models", lambda _: None)
    return folder


@pytest.fixture
def own(package, tmp_path):
    shutil.copytree(SHIPPED / "namesakes", tmp_path / "own" / "statements")
    return tmp_path / "own"


@pytest.mark.parametrize(
    ("file", "stale"),
    [
        ("analyse/statements/cues.py", 1),
        ("language/names.py", 1),
        ("data/words/titles.txt", 1),
        ("data/names/kinds.npz", 1),
        ("data/models/encoder/int8/model.onnx", 1),
        ("data/demo/articles.csv", 0),
        ("analyse/__pycache__/article.pyc", 0),
        ("web/app.py", 0),
    ],
)
def test_whatever_can_change_an_analysis_makes_it_stale(archive, toy, package, file, stale):
    (path := package / file).parent.mkdir(parents=True)
    path.write_text("before")
    archive.add([ONE])
    path.write_text("and after")
    assert archive.info()["stale"] == stale
    assert sum("Newer models are available" in note for note in archive.add([TWO]).notes) == stale
    toy.margin = 1
    archive.reanalyse()
    assert [said.text[0] for said in archive.said()] == ["p" if stale else '"', '"']
    assert archive.info()["stale"] == 0


def test_the_models_are_remembered_and_never_mixed(archive, own, run):
    def analysed_by():
        [models] = archive.info()["analysed_by"]
        return models["statements"]

    archive.add([ONE])
    shipped = analysed_by()
    archive.add([ONE], model=own)
    archive.add([TWO])
    assert analysed_by() == fingerprint(own / "statements") != shipped
    shutil.rmtree(own)
    for command in (lambda: archive.remove("1"), archive.reanalyse, lambda: archive.add([ONE])):
        with pytest.raises(bywhom.ModelError, match=r"own, which is gone.*--shipped-models"):
            command()
    assert archive.info()["articles"] == 2
    assert run("reanalyse", archive.path, "--shipped-models").status == 0
    assert (analysed_by(), archive.info()["model"]) == (shipped, None)


def test_the_background_is_remembered(archive, toy, tmp_path, run):
    (larger := bywhom.Archive(tmp_path / "larger.db")).add([TWO])
    archive.add([ONE], background=larger.path)
    larger.path.unlink()
    with pytest.raises(bywhom.ArchiveError, match=r"larger\.db, which is gone.*--no-background"):
        archive.add([TWO])
    assert run("reanalyse", archive.path, "--no-background").status == 0
    assert archive.add([TWO]).added == 1
