"""Running tasks in this process or in a pool of them. Results always come back in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Protocol, TypeVar

import psutil
from pebble import ProcessExpired, ProcessPool

from bywhom.pipeline.memory import available_memory
from bywhom.pipeline.processes import Launcher, ctrl_c_postponed, follow_parent

Input = TypeVar("Input")
Output = TypeVar("Output")

_BYTES_PER_WORKER = 1_000_000_000
_QUEUED_PER_WORKER = 6
_LONG_STAGE = 500  # tasks; after so many, the time to start new workers is not felt
_MOST_GROWTH = 300_000_000  # bytes, since a worker's first task
_PATIENCE = 0.5  # seconds


@dataclass(frozen=True)
class Crash:
    problem: str


DIED = Crash("its worker process died, perhaps for lack of memory")


class Workers(Protocol):
    def map(
        self, task: Callable[[Input], Output], inputs: Iterable[Input]
    ) -> Iterator[Output | Crash]: ...

    def close(self) -> None: ...


def default_jobs() -> int:
    from loky import cpu_count  # it knows the limits of containers

    return max(1, min(cpu_count(), available_memory() // _BYTES_PER_WORKER))


class Inline:
    def map(self, task: Callable[[Input], Output], inputs: Iterable[Input]) -> Iterator[Output]:
        return map(task, inputs)

    def close(self) -> None:
        pass


class Pool:
    """Pebble's pool, made anew whenever a worker has died or grown."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._start()

    def _start(self) -> None:
        self._launcher = Launcher()
        self._pool = ProcessPool(self._jobs, 0, follow_parent, [os.getpid()], self._launcher)
        self._submitted = 0
        self._has_grown = False

    def close(self) -> None:
        self._pool.stop()
        self._launcher.kill_all()  # Pebble would ask first, and wait for each one that is busy
        self._pool.join()

    def map(
        self, task: Callable[[Input], Output], inputs: Iterable[Input]
    ) -> Iterator[Output | Crash]:
        if self._submitted >= _LONG_STAGE:  # frees the models of that stage
            self._restart()
        remaining = iter(inputs)
        queued: deque[tuple[Input, Future[tuple[Output, bool]]]] = deque()
        while True:
            if self._has_grown and not queued:
                self._restart()
            room = 0 if self._has_grown else self._jobs * _QUEUED_PER_WORKER - len(queued)
            queued.extend((work, self._submit(task, work)) for work in islice(remaining, room))
            if not queued:
                return
            if (result := self._result(queued[0][1])) is not DIED:
                queued.popleft()
                yield result
                continue
            while queued:  # any of them may have killed the worker, so try each one alone
                yield self._result(self._submit(task, queued.popleft()[0]))

    def _submit(self, task: Callable[[Input], Output], work: Input) -> Future[tuple[Output, bool]]:
        self._submitted += 1
        try:
            with ctrl_c_postponed():  # the first task starts the workers
                return self._pool.schedule(_with_growth, [task, work])
        except RuntimeError as error:  # Pebble's word for a broken pool
            if isinstance(error.__cause__, OSError):  # no worker could be started
                raise error.__cause__ from None
            failed: Future[tuple[Output, bool]] = Future()
            failed.set_exception(BrokenExecutor(error))
            return failed

    def _result(self, future: Future[tuple[Output, bool]]) -> Output | Crash:
        """Pebble goes on after a death, but the dead may hold its locks, or a task unrecorded."""
        while not future.done() and not self._launcher.has_lost_one():
            wait([future], _PATIENCE)
        if not future.done() or isinstance(future.exception(), ProcessExpired | BrokenExecutor):
            self._restart()
            return DIED
        result, has_grown = future.result()
        self._has_grown |= has_grown
        return result

    def _restart(self) -> None:
        self.close()
        self._start()


def _with_growth(task: Callable[[Input], Output], work: Input) -> tuple[Output, bool]:
    """Runs in a worker, and tells whether it has grown too much to keep."""
    result = task(work)
    return result, psutil.Process().memory_info().rss > _first_size() + _MOST_GROWTH


@cache
def _first_size() -> int:
    return psutil.Process().memory_info().rss
