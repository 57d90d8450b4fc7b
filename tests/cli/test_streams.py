"""The command line between a shell, a pipe and a file."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import pytest
from typer import Option, Typer

from bywhom.cli.wildcards import expanding_paths

BYWHOM = [sys.executable, "-m", "bywhom"]


@pytest.mark.parametrize("command", [["export"], ["people"], ["info"], ["said", "--csv"]])
def test_a_reader_that_has_seen_enough_is_no_failure(demo, command):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*BYWHOM, *command, demo.path], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_csv_has_a_byte_order_mark_only_at_the_start_of_a_file(demo, tmp_path):
    command = [*BYWHOM, "people", demo.path, "--csv"]
    for _ in range(2):
        with (tmp_path / "people.csv").open("ab") as file:
            subprocess.run(command, stdout=file, check=True)
    piped = subprocess.check_output(command)
    assert (tmp_path / "people.csv").read_bytes() == b"\xef\xbb\xbf" + 2 * piped


def test_on_windows_only_file_names_are_patterns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("bridge1.txt", "bridge2.txt", "news [1].csv", "news 1.csv"):
        (tmp_path / name).touch()
    given, app = [], Typer()

    @app.command()
    @expanding_paths
    def add(inputs: list[Path], about: Annotated[str, Option()]):
        given.extend([*map(str, inputs), about])

    app(["bridge*", "news [1].csv", "--about", "bridge*"], standalone_mode=False)
    assert given == ["bridge1.txt", "bridge2.txt", "news [1].csv", "bridge*"]


def test_a_missing_openmp_library_is_named():
    program = """if True:
        import ctypes, numpy, scipy.sparse
        def missing(name): raise OSError("Library not loaded: libomp.dylib")
        ctypes.cdll.LoadLibrary = missing
        import bywhom.learn.boosting"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "ModelError" in ran.stderr
    assert "brew install libomp" in ran.stderr
