"""Whenever a job is stopped, every process that it started ends, and its pipes close."""

import os
import signal
import sqlite3
import sys
import time
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from subprocess import PIPE

import psutil
import pytest
import worker_tasks
from demo_archive import demo_records

import bywhom

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

PATIENCE = 30  # seconds

# It prints a line at the moment that its argument names.
POOL = """
import sys, threading, time
from contextlib import closing
from loky.backend.process import LokyProcess
from bywhom.pipeline.workers import Pool

sys.path.append(sys.argv[2])
from worker_tasks import hold_the_interpreter

def start(process, real=LokyProcess.start):
    real(process)
    print(flush=True)
    time.sleep(0.5)

if sys.argv[1] == "starting":
    LokyProcess.start = start
threading.Thread(target=time.sleep, args=(600,), daemon=True).start()  # as a progress bar has
try:
    with closing(Pool(2)) as pool:
        list(pool.map(hold_the_interpreter if sys.argv[1] == "stuck" else time.sleep, [600]))
except KeyboardInterrupt:
    sys.exit("stopped")
"""


@contextmanager
def started(*arguments):
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores Ctrl-C
    command = [sys.executable, *arguments]
    with psutil.Popen(
        command, stdout=PIPE, stderr=PIPE, text=True, preexec_fn=heed, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def stop(process, signal_name):
    """Returns its standard error. A terminal sends Ctrl-C to the workers too."""
    descendants = process.children(recursive=True)
    assert descendants
    send = os.killpg if signal_name == "SIGINT" else os.kill
    send(process.pid, getattr(signal, signal_name))
    _, errors = process.communicate(timeout=PATIENCE)
    wait_until(lambda: all(map(has_ended, descendants)))
    assert "Traceback" not in errors
    return errors


def has_ended(process):
    """In a container, an orphan may never be reaped."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGKILL"])
@pytest.mark.parametrize("moment", ["starting", "stuck"])
def test_a_pool_leaves_nothing_behind(moment, signal_name):
    if (moment, signal_name) == ("stuck", "SIGKILL") and sys.platform != "linux":
        pytest.skip("only Linux ends a process with its parent")
    with started("-c", POOL, moment, Path(worker_tasks.__file__).parent) as process:
        process.stdout.readline()
        time.sleep(0.05)  # the new interpreter is up, and importing
        errors = stop(process, signal_name)
    if signal_name == "SIGINT":
        assert errors == "stopped\n"


@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGKILL"])
def test_a_stopped_add_leaves_a_whole_archive(archive, tmp_path, signal_name):
    (inbox := tmp_path / "inbox").mkdir()
    for number, record in enumerate(demo_records() * 15):
        (inbox / f"{number}.txt").write_text(f"{record['text']}\n\nThat is number {number}.")
    with started("-m", "bywhom", "add", archive.path, inbox, "--jobs", "2") as process:
        wait_until(lambda: process.poll() is not None or analysed(archive), 10 * PATIENCE)
        errors = stop(process, signal_name)
    assert ("run the same command" in errors) == (signal_name == "SIGINT")
    with closing(sqlite3.connect(archive.path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert archive.unfinished


def analysed(archive):
    with suppress(bywhom.ArchiveError):
        return archive.articles(where={"status": "analysed"}, limit=1)
