"""Long work, one task at a time, in a process that may be ended at any moment.

The task and its uploads are kept in a private folder beside the archive until it is done. Every
job of the library finishes when it is run again, so that is all that resuming takes.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from threading import RLock, Thread
from typing import IO, Any, Literal

from bywhom.errors import ArchiveError

TASK, OUTCOME, LOG = "task.json", "outcome.json", "log.txt"


@dataclass(frozen=True)
class Task:
    kind: Literal["preview", "add", "reanalyse", "remove"]
    uploads: list[str] = field(default_factory=list)  # their names; on disk they have numbers
    options: Mapping[str, Any] = field(default_factory=dict)  # for reading, or for `reanalyse`
    articles: list[str] = field(default_factory=list)  # to remove


@dataclass(frozen=True)
class Step:
    name: str
    done: int
    total: int | None
    seconds_left: float | None = None


@dataclass(frozen=True)
class Status:
    task: Task
    state: Literal["running", "stopped", "failed", "done"]
    steps: tuple[Step, ...] = ()
    result: Any = None
    error: str | None = None


class BusyError(ArchiveError):
    pass


class Background:
    def __init__(self, archive: Path) -> None:
        self._archive = archive.resolve()
        self._folder = self._archive.with_name(f".{self._archive.name}.work")
        self._lock = RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._steps: dict[str, Step] = {}
        self._finished: Status | None = None

    def status(self) -> Status | None:
        with self._lock:
            if (saved := _load(self._folder / TASK)) is None:
                return self._finished
            task, ending = Task(**saved), self._process and self._process.poll()
            if self._process and ending is None:
                return Status(task, "running", tuple(self._steps.copy().values()))
            if (outcome := _load(self._folder / OUTCOME)) is None:
                if not ending:
                    return Status(task, "stopped")
                return Status(task, "failed", error=self._crash())
            status = Status(task, "failed" if "error" in outcome else "done", **outcome)
            if status.state == "done" and task.kind != "preview":
                self.discard()
                self._finished = status
            return status

    def receive(self, uploads: Iterable[tuple[str, IO[bytes]]]) -> None:
        """Keep files beside any that wait already, and begin to read them all."""
        with self._lock:
            task = self._replaceable("preview") or Task("preview")
            self.stop()
            self._folder.mkdir(mode=0o700, exist_ok=True)
            for name, content in uploads:
                with upload_path(self._folder, len(task.uploads)).open("wb") as file:
                    shutil.copyfileobj(content, file)
                task = replace(task, uploads=[*task.uploads, name])
            self._run(task)

    def start(self, task: Task) -> None:
        with self._lock:
            if (status := self.status()) and (status.task, status.state) == (task, "running"):
                return  # a second click
            self._replaceable("preview" if task.uploads else None)
            self._run(task)

    def resume(self) -> None:
        with self._lock:
            if (status := self.status()) and status.state in ("stopped", "failed"):
                self._run(status.task)

    def stop(self) -> None:
        with self._lock:
            if self._process:
                self._process.kill()
                self._process.wait()
            self._process = None

    def discard(self) -> None:
        with self._lock:
            self.stop()
            shutil.rmtree(self._folder, ignore_errors=True)
            self._finished = None

    def _replaceable(self, kind: str | None) -> Task | None:
        status = self.status()
        if status is None or status is self._finished:
            return None
        if status.task.kind != kind:
            raise BusyError("Other work has been begun. Let it finish, or give it up, first.")
        return status.task

    def _run(self, task: Task) -> None:
        self.stop()
        self._folder.mkdir(mode=0o700, exist_ok=True)
        (self._folder / OUTCOME).unlink(missing_ok=True)
        save(self._folder / TASK, asdict(task))
        # -P keeps a file in the user's folder from being imported in place of a library.
        command = [sys.executable, "-P", "-m", "bywhom.web.worker"]
        with (self._folder / LOG).open("wb") as log:
            self._process = subprocess.Popen(
                [*command, self._archive, self._folder, str(os.getpid())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        self._steps, self._finished = {}, None
        Thread(target=_follow, args=(self._process.stdout, self._steps), daemon=True).start()

    def _crash(self) -> str:
        said = (self._folder / LOG).read_text("utf-8", "replace").strip().splitlines()
        cause = f": {said[-1]}" if said else ", perhaps for lack of memory."
        return f"The work ended before its time{cause}"


def _follow(reports: IO[bytes], steps: dict[str, Step]) -> None:
    """The pace is taken from a step's first result on, since that one waits for the models."""
    starts: dict[str, tuple[float, int]] = {}
    with reports:
        for line in reports:
            with suppress(ValueError, TypeError):  # a library may print something too
                step = Step(*json.loads(line))
                if step.done and step.total:
                    began, then = starts.setdefault(step.name, (time.monotonic(), step.done))
                    if step.done > then:
                        pace = (time.monotonic() - began) / (step.done - then)
                        step = replace(step, seconds_left=pace * (step.total - step.done))
                steps.pop(step.name, None)
                steps[step.name] = step


def upload_path(folder: Path, number: int) -> Path:
    return folder / f"upload-{number}"


def save(path: Path, value: object) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps(value), encoding="utf-8")
    partial.replace(path)


def _load(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
