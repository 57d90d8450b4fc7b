"""Running tasks in this process or in a pool of them. Results always come back in order."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import islice
from typing import Any, Protocol, TypeVar

import psutil

from bywhom.pipeline.tasks import Crash

Input = TypeVar("Input")
Output = TypeVar("Output")

_BYTES_PER_WORKER = 1_500_000_000
_QUEUED_PER_WORKER = 6
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
DIED = Crash("its worker process died, perhaps for lack of memory")


class Workers(Protocol):
    def map(
        self, task: Callable[[Input], Output], inputs: Iterable[Input]
    ) -> Iterator[Output | Crash]: ...

    def close(self) -> None: ...


def default_jobs() -> int:
    from loky import cpu_count  # it knows the limits of containers

    return max(1, min(cpu_count(), psutil.virtual_memory().available // _BYTES_PER_WORKER))


class Inline:
    def map(self, task: Callable[[Input], Output], inputs: Iterable[Input]) -> Iterator[Output]:
        return map(task, inputs)

    def close(self) -> None:
        pass


class Pool:
    """Fresh interpreters on every system. With loky, a user's script needs no __main__ guard."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._executor = self._start()

    def _start(self) -> Any:
        from loky import ProcessPoolExecutor

        return ProcessPoolExecutor(
            self._jobs, initializer=_follow_parent, initargs=(os.getpid(),), env=_ONE_THREAD
        )

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)

    def map(
        self, task: Callable[[Input], Output], inputs: Iterable[Input]
    ) -> Iterator[Output | Crash]:
        remaining = iter(inputs)
        queued: deque[tuple[Input, Future[Output]]] = deque()
        while True:
            room = self._jobs * _QUEUED_PER_WORKER - len(queued)
            queued.extend((work, self._submit(task, work)) for work in islice(remaining, room))
            if not queued:
                return
            if isinstance(queued[0][1].exception(), BrokenExecutor):
                # Any of the queued inputs may have killed the worker, so try each one alone.
                self._restart()
                while queued:
                    yield self._alone(task, queued.popleft()[0])
            else:
                yield queued.popleft()[1].result()

    def _submit(self, task: Callable[[Input], Output], work: Input) -> Future[Output]:
        try:
            return self._executor.submit(task, work)
        except BrokenExecutor as error:
            failed: Future[Output] = Future()
            failed.set_exception(error)
            return failed

    def _alone(self, task: Callable[[Input], Output], work: Input) -> Output | Crash:
        try:
            return self._submit(task, work).result()
        except BrokenExecutor:
            self._restart()
            return DIED

    def _restart(self) -> None:
        self.close()
        self._executor = self._start()


def _follow_parent(pid: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        try:
            parent = psutil.Process(pid)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(1)
        finally:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
