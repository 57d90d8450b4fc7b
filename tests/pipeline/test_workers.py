import subprocess
import sys
import threading
from contextlib import closing
from importlib import import_module
from itertools import count

import pytest
import worker_tasks
from demo_archive import DEMO_ARTICLES, exported

import bywhom
from bywhom.pipeline import linking, stages, tasks
from bywhom.pipeline.workers import DIED, Pool


def test_two_workers_give_what_one_gives(demo, archive):
    archive.add(DEMO_ARTICLES, jobs=2)
    assert exported(archive) == exported(demo)


def test_an_analysis_that_never_ends_is_given_up(archive, monkeypatch):
    monkeypatch.setattr("bywhom.analyse.article.analyse", lambda *_: any(n < 0 for n in count()))
    monkeypatch.setattr("bywhom.language.parsing.parse_text", str)
    monkeypatch.setattr(tasks, "_SECONDS", 0.01)
    [failure] = archive.add([{"text": "Ida Holm said no."}]).not_analysed
    assert "seconds of processor time" in failure.reason


def test_only_the_input_that_kills_a_worker_is_lost():
    with closing(Pool(2)) as pool:
        results = list(pool.map(worker_tasks.square_or_die, range(6)))
    assert results == [0, 1, 4, DIED, 16, 25]


@pytest.mark.skipif(sys.platform == "win32", reason="its pipes carry whole messages")
def test_a_worker_that_dies_halfway_through_a_result_costs_only_that_result():
    with closing(Pool(2)) as pool:
        assert list(pool.map(worker_tasks.square_or_send_half, range(4))) == [0, DIED, 4, 9]


@pytest.mark.parametrize("size", [1, 1_000_000], ids=["small tasks", "tasks that fill the pipe"])
def test_a_closed_pool_leaves_no_thread(size):
    earlier = set(threading.enumerate())
    with closing(Pool(1)) as pool:
        assert next(pool.map(worker_tasks.dawdle, ["x" * size] * 6)) is None
    assert set(threading.enumerate()) <= earlier


@pytest.mark.parametrize(("tasks_before", "is_replaced"), [(3, False), (600, True)])
def test_what_a_long_stage_loaded_is_not_carried_into_the_next(tasks_before, is_replaced):
    with closing(Pool(1)) as pool:
        [earlier] = set(pool.map(worker_tasks.pid, range(tasks_before)))
        [later] = pool.map(worker_tasks.pid, [0])
    assert (later != earlier) == is_replaced


def test_a_worker_that_has_grown_is_replaced_without_a_word(capfd):
    with closing(Pool(1)) as pool:
        pids = list(pool.map(worker_tasks.grow, [0, 350_000_000] + [0] * 10))
    assert (len(pids), len(set(pids))) == (12, 2)
    assert capfd.readouterr().err == ""


def test_an_error_in_a_task_reaches_the_caller():
    with closing(Pool(1)) as pool, pytest.raises(ValueError, match="invalid literal"):
        list(pool.map(int, ["1", "one"]))


def test_a_script_needs_no_main_guard(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "from bywhom.pipeline.workers import Pool\n"
        "print(*(pool := Pool(2)).map(abs, [-1, -2]))\n"
        "pool.close()"
    )
    run = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("1 2\n", "")


@pytest.mark.parametrize(
    "stage", ["stories.find_story", "analyses.store_findings", "blocks.store_groups"]
)
def test_an_interrupted_add_resumes_to_the_same_result(demo, archive, monkeypatch, stage):
    module, name = stage.split(".")
    real, calls, parsed = getattr(import_module(f"bywhom.store.{module}"), name), [], []

    def interrupted(*arguments):
        calls.append(name)
        if len(calls) == 6:
            raise KeyboardInterrupt
        return real(*arguments)

    def analyse(models, article, real=tasks.analyse_article):
        parsed.append(article.id)
        return real(models, article)

    monkeypatch.setattr(stages, "_ARTICLES_PER_COMMIT", 4)
    monkeypatch.setattr(linking, "_SIGHTINGS_PER_TASK", 5)
    monkeypatch.setattr(import_module(f"bywhom.store.{module}"), name, interrupted)
    with pytest.raises(KeyboardInterrupt):
        archive.add(DEMO_ARTICLES, jobs=1)
    assert archive.unfinished
    waiting = archive.info()["waiting"]
    monkeypatch.setattr(tasks, "analyse_article", analyse)
    archive.add(DEMO_ARTICLES, jobs=1)
    assert len(parsed) == waiting == {"stories": 20, "analyses": 16, "blocks": 0}[module]
    assert exported(archive) == exported(demo)
    assert archive.people() == demo.people()


def test_a_disk_that_fills_during_the_analysis_loses_nothing(demo, archive, monkeypatch):
    def store(db, *arguments, real=stages.analyses.store_findings):
        db.execute("PRAGMA max_page_count = 1")  # as large as it is now, and no larger
        real(db, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(stages.analyses, "store_findings", store)
        with pytest.raises(bywhom.ArchiveError, match="disk may be full"):
            archive.add(DEMO_ARTICLES, jobs=1)
    assert archive.unfinished
    assert archive.add(DEMO_ARTICLES, jobs=1).complete
    assert exported(archive) == exported(demo)
