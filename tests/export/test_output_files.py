"""An export never takes the place of a file that the user would miss."""

import csv
import json
import shutil
import stat
import sys

import pytest
from demo_archive import DEMO_ARTICLES, exported

import bywhom
from bywhom.export.prose import without_prose
from bywhom.training.result_tables import make_folder

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
LABELLED = json.dumps({"id": "a", "text": "Mine.", "meta": {}, "mentions": [], "statements": []})


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz", "out.graphml", "out"])
def test_the_same_export_can_be_run_again(run, demo, tmp_path, name):
    assert run("export", demo.path, "-o", tmp_path / name).status == 0
    first = (tmp_path / name).read_bytes()
    demo.rename("Ida Holm", "Ida H. Holm")
    demo.dismiss(demo.said()[0].id)
    assert run("export", demo.path, "-o", tmp_path / name).status == 0
    assert (tmp_path / name).read_bytes() != first
    assert first.startswith(b"<?xml") == name.endswith(".graphml")


@pytest.mark.parametrize(
    "content", [b"notes", LABELLED.encode(), b"[1]", b"\xff\x00", b"<graphml>"]
)
@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz", "out.graphml"])
def test_a_file_of_the_users_is_left_alone(run, demo, tmp_path, name, content):
    (path := tmp_path / name).write_bytes(content)
    ran = run("export", demo.path, "-o", path)
    assert (ran.status, path.read_bytes()) == (1, content)
    assert "not an earlier export" in ran.err


def test_tables_replace_only_tables_that_nobody_has_added_to(demo, tmp_path):
    folder = tmp_path / "tables"
    for text in (True, False, True):
        demo.export(folder, format="csv", text=text)
    coded = folder / "statements.csv"
    coded.write_bytes(coded.read_bytes().replace(b"\r\n", b",my_code\r\n", 1))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(bywhom.InputError, match=r"statements\.csv exists"):
        demo.export(folder, format="csv", text=False)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("command", "output", "edited"),
    [
        (["export"], "out.jsonl", "out.jsonl"),
        (["export"], "out.graphml", "out.graphml"),
        (["export", "--format", "dna"], "out.csv", "out.csv"),
        (["export", "--format", "csv"], "tables", "tables/people.csv"),
        (["report", "--by", "outlet"], "out.html", "out.html"),
    ],
)
def test_an_output_in_which_a_value_was_changed_is_kept(
    run, demo, tmp_path, command, output, edited
):
    again = *command, demo.path, "-o", tmp_path / output
    assert run(*again).status == 0
    written = (path := tmp_path / edited).read_bytes()
    path.write_bytes(changed := written.replace(b"Holm", b"Holt"))
    assert "has been changed since" in run(*again).err
    assert path.read_bytes() == changed != written
    path.write_bytes(written)
    assert run(*again).status == 0


def test_an_export_needs_no_place_for_its_checksum(demo, tmp_path, monkeypatch):
    monkeypatch.setattr("bywhom.export.files.user_state_path", lambda _: demo.path)  # no folder
    for text in (False, True):
        demo.export(path := tmp_path / "out.jsonl", text=text)
    assert path.read_text("utf-8") == exported(demo)


def test_the_users_own_articles_csv_stops_the_whole_export(demo, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    shutil.copy(DEMO_ARTICLES, folder)
    with pytest.raises(bywhom.InputError, match=r"articles\.csv exists"):
        demo.export(folder, format="csv")
    assert [path.read_bytes() for path in folder.iterdir()] == [DEMO_ARTICLES.read_bytes()]


def test_an_earlier_export_that_became_an_input_is_kept(run, demo, archive, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (path := folder / "in.jsonl").write_text(line := exported(demo).split("\n")[0], "utf-8")
    (tmp_path / "same.jsonl").hardlink_to(path)
    archive.add(folder, jobs=1)
    for command in (("annotate", folder), ("annotate", path), ("export", archive.path)):
        assert "is an input" in run(*command, "-o", path).err
    assert "is an input" in run("annotate", path, "-o", tmp_path / "same.jsonl").err
    assert path.read_text("utf-8") == line


@pytest.mark.parametrize("name", ["out.csv", "out.CSV.gz", "out.xlsx", "out.db"])
def test_a_name_never_promises_another_format(run, demo, tmp_path, name):
    for command in (("export", demo.path), ("annotate", DEMO_ARTICLES)):
        assert "would hold JSON Lines" in run(*command, "-o", tmp_path / name).err
    assert not (tmp_path / name).exists()


def test_labels_without_corrections_empty_nothing(demo, tmp_path):
    demo.export(path := tmp_path / "labels.jsonl")
    with pytest.raises(bywhom.InputError, match="no labels"):
        demo.export(path, labels=True)
    assert path.read_text("utf-8") == exported(demo)


def test_results_of_experiments_keep_out_of_a_folder_of_other_tables(tmp_path):
    (tmp_path / "pairs.csv").touch()
    with pytest.raises(bywhom.InputError, match="could be lost"):
        make_folder(tmp_path)
    make_folder(tmp_path / "new")
    (tmp_path / "new" / "pairs.csv").touch()
    make_folder(tmp_path / "new")


@posix
def test_modes_and_links_are_respected(demo, tmp_path):
    (path := tmp_path / "out.jsonl").touch(0o600)
    (link := tmp_path / "link.jsonl").symlink_to(path)
    demo.export(link)
    assert link.is_symlink()
    assert (stat.S_IMODE(path.stat().st_mode), path.read_text("utf-8")) == (0o600, exported(demo))
    path.chmod(0o400)
    with pytest.raises(bywhom.InputError, match="read-only"):
        demo.export(path, text=False)


TEXT = "The Department of Health and Human Services said on Monday that the clinic would close."


@pytest.mark.parametrize(
    "copy",
    [TEXT, TEXT.upper(), "…said on\nMonday that the clinic", f"<p>{TEXT}</p>", {"parts": [TEXT]}],
)
def test_no_text_drops_a_short_copy_and_keeps_codes(copy):
    codes = {"agency": "Department of Health and Human Services", "topic": "clinic", "n": 3}
    assert without_prose(codes | {"lead": copy}, TEXT) == codes
    assert without_prose({"body": "It rained.", "topic": "rained"}, "It rained.") == {
        "topic": "rained"
    }


def test_no_cell_overflows_excels(archive, tmp_path):
    archive.add([{"text": TEXT, "notes": "x" * 40_000, "faces": "🙂" * 20_000}], jobs=1)
    archive.export(tmp_path / "tables", format="csv")
    with (tmp_path / "tables" / "articles.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    for cell in (row["notes"], row["faces"]):
        assert cell.endswith(" [cut]")
        assert 32_000 < len(cell.encode("utf-16-le")) // 2 <= 32_767
