import os
import signal
import sqlite3
import sys
import time
from contextlib import closing, suppress
from functools import partial
from itertools import count

import psutil
import pytest
from demo_archive import DEMO_ARTICLES, demo_records, exported

import bywhom
from bywhom.pipeline import job, tasks
from bywhom.pipeline.workers import DIED, Pool


def test_two_workers_give_what_one_gives(demo, archive):
    archive.add(DEMO_ARTICLES, jobs=2)
    assert exported(archive) == exported(demo)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX timers")
def test_an_analysis_that_never_ends_is_given_up(archive, monkeypatch):
    monkeypatch.setattr("bywhom.analyse.article.analyse", lambda *_: any(n < 0 for n in count()))
    monkeypatch.setattr("bywhom.language.parsing.parse_text", str)
    monkeypatch.setattr(tasks, "_SECONDS", 0.01)
    [failure] = archive.add([{"text": "Ida Holm said no."}]).not_analysed
    assert "seconds of processor time" in failure.reason


def test_only_the_input_that_kills_a_worker_is_lost():
    with closing(Pool(2)) as pool:
        results = list(pool.map(lambda n: os._exit(1) if n == 3 else n * n, range(6)))
    assert results == [0, 1, 4, DIED, 16, 25]


@pytest.mark.parametrize(
    "stage", ["stories.find_story", "analyses.store_findings", "blocks.store_groups"]
)
def test_an_interrupted_add_resumes_to_the_same_result(demo, archive, monkeypatch, stage):
    module, name = stage.split(".")
    real, calls, parsed = getattr(getattr(job, module), name), [], []

    def interrupted(*arguments):
        calls.append(name)
        if len(calls) == 6:
            raise KeyboardInterrupt
        return real(*arguments)

    def analyse(models, article, real=tasks.analyse_article):
        parsed.append(article.id)
        return real(models, article)

    monkeypatch.setattr(job, "_ARTICLES_PER_COMMIT", 4)
    monkeypatch.setattr(job, "_SIGHTINGS_PER_TASK", 5)
    monkeypatch.setattr(getattr(job, module), name, interrupted)
    with pytest.raises(KeyboardInterrupt):
        archive.add(DEMO_ARTICLES, jobs=1)
    assert archive.unfinished
    waiting = archive.info()["waiting"]
    monkeypatch.setattr(tasks, "analyse_article", analyse)
    archive.add(DEMO_ARTICLES, jobs=1)
    assert len(parsed) == waiting == {"stories": 20, "analyses": 16, "blocks": 0}[module]
    assert exported(archive) == exported(demo)
    assert archive.people() == demo.people()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGKILL"])
def test_a_signal_leaves_a_whole_archive_and_no_workers(archive, tmp_path, signal_name):
    (inbox := tmp_path / "inbox").mkdir()
    for number, record in enumerate(demo_records() * 15):
        (inbox / f"{number}.txt").write_text(f"{record['text']}\n\nThat is number {number}.")
    command = [sys.executable, "-m", "bywhom", "add", archive.path, inbox, "--jobs", "2"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores Ctrl-C
    with (log := tmp_path / "errors.txt").open("w") as file:
        process = psutil.Popen(command, stderr=file, preexec_fn=heed)
    while process.poll() is None and not analysed(archive):
        time.sleep(0.1)
    workers = [child for child in process.children() if "popen_loky" in " ".join(child.cmdline())]
    process.send_signal(getattr(signal, signal_name))
    _, left = psutil.wait_procs([process, *workers], timeout=30)
    for each in left:
        each.kill()
    errors = log.read_text()
    assert left == []
    assert workers
    assert "Traceback" not in errors
    assert ("run the same command" in errors) == (signal_name == "SIGINT")
    with closing(sqlite3.connect(archive.path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert archive.unfinished


def analysed(archive):
    with suppress(bywhom.ArchiveError):
        return archive.articles(where={"status": "analysed"}, limit=1)
