import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from demo_archive import DEMO_ARTICLES
from typer.main import get_command

import bywhom
from bywhom.cli import app

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def code_blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def run_example(run, example):
    command, _, file = example.partition(" > ")
    ran = run(*shlex.split(command))
    assert (ran.status, ran.out.startswith("No ")) == (0, False), example
    if file:
        Path(file).write_text(ran.out, encoding="utf-8")


def test_the_tutorial_runs(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    shutil.copytree(DEMO_ARTICLES.parent, "src/bywhom/data/demo")
    monkeypatch.setattr("builtins.input", lambda _: "y")
    for line in "".join(code_blocks("tutorial.md", "sh")).splitlines():
        run_example(run, line.removeprefix("bywhom "))
    assert "(coder Ann)" in Path("report.html").read_text(encoding="utf-8")
    [chart] = code_blocks("tutorial.md", "python")
    exec(chart, names := {})
    assert "politician" in names["table"]
    assert Path("roles.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ["questions.md", "correcting.md"])
def test_the_examples_run(run, demo, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("builtins.input", lambda _: "y")
    examples = re.findall(r"(?:^    |\| `)bywhom ([^`\n]*)", page(name), re.MULTILINE)
    assert examples
    for example in examples:
        run_example(run, example.replace("news.db", demo.path.name))


def test_the_readme_and_the_library_page_run(run, demo, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    demo.path.rename("news.db")
    shutil.copytree(DEMO_ARTICLES.parent, "exports")
    commands = re.findall(r"^bywhom (?!serve)(.*?) +#", page("../README.md"), re.MULTILINE)
    assert len(commands) == 3
    for command in commands:
        run_example(run, command)
    for block in code_blocks("library.md", "python"):
        exec(block, {})
    assert capsys.readouterr().out.endswith("\nIda Holm\n")


def test_the_command_reference_is_current():
    script = ROOT / "scripts" / "command_reference.py"
    printed = subprocess.run([sys.executable, script], capture_output=True, check=True).stdout
    assert printed.decode().splitlines() == page("commands.md").splitlines(), "run: make reference"


def test_every_command_and_flag_has_help():
    for command in get_command(app).commands.values():
        assert all(each.help for each in (command, *command.params)), command.name


def test_the_library_page_names_everything_public():
    names = [*bywhom.__all__, *(name for name in dir(bywhom.Archive) if name[0] != "_")]
    assert [name for name in names if f"`{name}" not in page("library.md")] == []


def test_the_library_page_names_every_table_and_its_query_runs(demo):
    with closing(sqlite3.connect(demo.path)) as db:
        tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        [query] = code_blocks("library.md", "sql")
        assert db.execute(query).fetchone()[0] == "Ida Holm"
    ours = [name for (name,) in tables if not re.search("^sqlite_|_index_", name)]
    assert [name for name in ours if f"`{name}`" not in page("library.md")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], anchor
