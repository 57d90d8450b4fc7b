import csv
import io
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from demo_archive import named_in, statement_with

import bywhom

TEXT = "Mayor Ida Holm said that the bridge was late."


def test_version(run):
    assert run("--version")[:2] == (0, f"bywhom {bywhom.__version__}\n")


def test_add_gives_an_account_that_adds_up_and_fails_only_for_what_was_lost(run, tmp_path):
    (inbox := tmp_path / "inbox").mkdir()
    (inbox / "one.txt").write_text(TEXT)
    (inbox / "two.jsonl").write_text('{"text": "Bo Lund said no."}\n{"text": ""}\n')
    ran = run("add", tmp_path / "news.db", inbox)
    assert ran.status == 0
    assert "Read 2 files: 2 articles added, 0 already present, 1 skipped." in ran.out
    assert "Ida Holm" in ran.out
    assert "two.jsonl, line 2" in ran.err

    (inbox / "three.jsonl").write_text('{"text": "Al Ek said yes."}\n{"text": "cut sho\n')
    ran = run("add", tmp_path / "news.db", inbox, "--json")
    assert (ran.status, ran.json["added"], ran.json["already_present"]) == (1, 1, 2)
    assert "three.jsonl, line 2" in ran.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("add new.db missing.txt", "no file or folder missing.txt"),
        ("add new.db empty.txt", "holds no articles"),
        ("add one.txt new.db", "one.txt is not a bywhom archive"),
        ("add nowhere/new.db one.txt", "no folder nowhere"),
        ("add new.db one.txt --model .", "holds no model"),
        ("add new.db one.txt --background old.db", "no archive at old.db"),
        ("annotate one.txt -o one.txt", "is an input"),
        ("annotate one.txt -o nowhere/out.jsonl", "no folder nowhere"),
        ("people new.db", "no archive at new.db"),
        ("people demo.db Nemo", "Nobody in the archive"),
        ("said demo.db Nemo", "Nobody in the archive"),
        ("said demo.db Walsh", "could mean 2"),
        ("said demo.db --kind gossip", "There is no kind 'gossip'"),
        ("said demo.db --about ?", "no word to search for"),
        ("opinions demo.db --about Atlantis", "is called 'Atlantis'"),
        ("why demo.db s-aaaaaaaaaa", "No statement has the id"),
        ("export demo.db --format csv", "-o FOLDER"),
        ("undo demo.db", "no correction to undo"),
        ("import-codes demo.db one.txt", "no column called id or name"),
        ("evaluate nonsense one.txt", "no task 'nonsense'"),
    ],
)
def test_a_bad_request_names_its_cause(run, demo, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "one.txt").write_text(TEXT)
    (tmp_path / "empty.txt").touch()
    ran = run(*arguments.split())
    assert (ran.status, ran.out) == (1, "")
    assert message in ran.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["demo.db", "empty.txt", "one.txt"]
    assert (tmp_path / "one.txt").read_text() == TEXT


@pytest.mark.parametrize("flags", ["--json --csv", "--where outlet", "--limit -1", "--nonsense"])
def test_wrong_usage_exits_with_2(run, demo_file, flags):
    assert run("said", demo_file, *flags.split()).status == 2


@pytest.mark.parametrize("command", ["people", "said", "opinions", "count", "articles"])
def test_each_listing_has_the_same_rows_as_a_table_json_and_csv(run, demo_file, command):
    rows = run(command, demo_file, "--json").json
    table = list(csv.DictReader(io.StringIO(run(command, demo_file, "--csv").out)))
    assert [list(row) for row in table] == [list(row) for row in rows] != []
    assert str(next(iter(rows[0].values()))) in run(command, demo_file).out
    nothing = run(command, demo_file, "--since", 2100, "--csv")
    assert nothing.out.split() == [",".join(rows[0])]


def test_a_table_says_when_it_is_cut(run, demo_file):
    assert "3 of 20 articles. For all: --limit 0" in run("articles", demo_file, "--limit", 3).out


def test_text_is_never_markup_or_a_terminal_command(run, archive):
    text = 'Ida Holm said: "The [bold]bridge[/red] is \x1b[2J late :smile: again."'
    archive.add([{"text": text, "outlet": "[link]Post"}])
    table = run("said", archive.path).out
    assert all(part in table for part in ("[bold]bridge[/red]", ":smile:", "[link]Post"))
    assert "\x1b" not in table


def test_annotate_writes_the_annotated_format(run, tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": "a1", "text": TEXT}))
    [record] = map(json.loads, run("annotate", tmp_path / "in.jsonl").out.splitlines())
    [statement] = record["statements"]
    assert (statement["speaker"], TEXT[slice(*statement["cue"])]) == ("Ida Holm", "said")
    (tmp_path / "gold.jsonl").write_text(json.dumps(record))
    assert run("evaluate", "speakers", tmp_path / "gold.jsonl").json["f1"] == 100


def test_corrections_and_their_history(run, demo):
    engineer, coach = (named_in(demo, "Peter Walsh", at).id for at in ("demo-02", "demo-03"))
    statement = statement_with(demo, "blank cheque").id
    for command, *arguments in [
        ("merge", engineer, coach),
        ("split", coach, "demo-15"),
        ("separate", "Ida Holm", "Ruth Calloway"),
        ("rename", "Kate Oduya", "K. Oduya"),
        ("reassign", statement, "--nobody"),
        ("dismiss", "Anders Kivela"),
        ("merge-outlets", "Harbour Post", "Coastal Wire"),
        ("undo", 5),
    ]:
        assert run(command, demo.path, *arguments).status == 0
    history = run("history", demo.path, "--json").json
    assert [bool(row["undone"]) for row in history] == [False] * 4 + [True] + [False] * 2
    assert "Tobias Renner" in run("why", demo.path, statement).out
    assert run("info", demo.path, "--json").json["corrections"] == 6


def test_codes_come_from_a_csv_as_a_spreadsheet_saves_it(run, demo, tmp_path):
    table = "Our codes\r\n\r\nName;party\r\nIda Holm;Grön\xa0\r\n;\r\nPeter Walsh;none\r\n"
    (tmp_path / "codes.csv").write_bytes(table.encode("cp1252"))
    ran = run("import-codes", demo.path, tmp_path / "codes.csv")
    assert (ran.status, ran.out) == (1, "Used 1 of 2 rows.\n")
    assert "'Peter Walsh' could mean 2" in ran.err
    [row] = run("people", demo.path, "--where", "party=GRÖN", "--json").json
    assert (row["name"], row["party"]) == ("Ida Holm", "Grön")


def test_an_audit_can_be_judged_at_the_prompt_and_finished_in_a_spreadsheet(
    run, demo, tmp_path, monkeypatch
):
    monkeypatch.setattr("sys.stdin", io.StringIO("y\nperhaps\nn\n"))
    assert "Judged 2 of the 4" in run("audit", demo.path, "--size", 4).out
    header, *rows = csv.reader(io.StringIO(run("audit", demo.path, "--size", 4, "--csv").out))
    with (sheet := tmp_path / "audit.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *(["Yes", *row[1:]] for row in rows)])
    assert "precision 75.0%" in run("audit", demo.path, "--size", 4, "--verdicts", sheet).out


def test_the_demo_never_adds_to_an_archive_of_the_users_own(run, demo):
    assert "Peter Walsh" in run("demo", demo.path).out
    demo.add([{"text": TEXT}])
    assert "your own articles" in run("demo", demo.path).err


def test_questions_import_no_heavy_library(demo_file):
    script = f"""
import sys
from bywhom.cli import app
for command in ("--help", "people", "said", "opinions", "count", "info"):
    app([command, {str(demo_file)!r}], standalone_mode=False)
heavy = {{"spacy", "numpy", "pandas", "sklearn", "flask", "bywhom.read", "bywhom.language.names"}}
print("heavy:", sorted(heavy & set(sys.modules)))"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout.endswith("heavy: []\n")


def test_info_names_every_set_of_models(run, demo):
    with closing(sqlite3.connect(demo.path)) as db, db:
        db.execute("""INSERT INTO model_sets VALUES (99, '{"bywhom": "older"}')""")
        db.execute("UPDATE articles SET model_set = iif(key = 1, 99, iif(key = 2, 1, NULL))")
    assert run("info", demo.path).out.count("Analysed 1 ") == 2
