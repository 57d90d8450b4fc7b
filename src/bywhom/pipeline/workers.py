"""Running tasks in this process or in a pool of them. Results always come back in order.

A worker imports this module before it is tied to its parent, so it must stay quick to import.
"""

import ctypes
import os
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from multiprocessing import resource_tracker
from typing import TYPE_CHECKING, Protocol, TypeVar

import psutil

from bywhom.pipeline.memory import available_memory

if TYPE_CHECKING:
    from bywhom.pipeline.executor import Executor

Input = TypeVar("Input")
Output = TypeVar("Output")

_BYTES_PER_WORKER = 1_500_000_000
_QUEUED_PER_WORKER = 6
_LONG_STAGE = 500  # tasks; after so many, the time to start new workers is not felt
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_PR_SET_PDEATHSIG = 1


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
    """Fresh interpreters on every system. With loky, a user's script needs no __main__ guard."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._submitted = 0
        self._executor = self._start()

    def _start(self) -> "Executor":
        from bywhom.pipeline.executor import Executor

        # loky replaces a worker that has grown by 300 MB, and no work is lost. Loading the models
        # for a second kind of task can be enough, so it is no cause for alarm.
        warnings.filterwarnings("ignore", "A worker (was restarted|stopped) while", module="loky")
        if sys.platform != "win32":
            # Left to loky, this would happen just before the workers start, and unblock Ctrl-C.
            resource_tracker.ensure_running()
        return Executor(
            self._jobs, initializer=_follow_parent, initargs=(os.getpid(),), env=_ONE_THREAD
        )

    def close(self) -> None:
        self._executor.close()

    def map(
        self, task: Callable[[Input], Output], inputs: Iterable[Input]
    ) -> Iterator[Output | Crash]:
        if self._submitted >= _LONG_STAGE:  # frees the models of that stage
            self._restart()
        remaining = iter(inputs)
        queued: deque[tuple[Input, Future[Output]]] = deque()
        while True:
            room = self._jobs * _QUEUED_PER_WORKER - len(queued)
            queued.extend((work, self._submit(task, work)) for work in islice(remaining, room))
            if not queued:
                return
            if self._broke_before(queued[0][1]):
                # Any of the queued inputs may have killed the worker, so try each one alone.
                self._restart()
                while queued:
                    yield self._alone(task, queued.popleft()[0])
            else:
                yield queued.popleft()[1].result()

    def _submit(self, task: Callable[[Input], Output], work: Input) -> Future[Output]:
        self._submitted += 1
        try:
            with _ctrl_c_postponed():  # the first task starts the workers
                return self._executor.submit(task, work)
        except BrokenExecutor as error:
            failed: Future[Output] = Future()
            failed.set_exception(error)
            return failed

    def _alone(self, task: Callable[[Input], Output], work: Input) -> Output | Crash:
        future = self._submit(task, work)
        if self._broke_before(future):
            self._restart()
            return DIED
        return future.result()

    def _broke_before(self, future: Future[Output]) -> bool:
        self._executor.wait_for(future)
        return isinstance(future.exception(), BrokenExecutor)

    def _restart(self) -> None:
        self.close()
        self._executor, self._submitted = self._start(), 0


@contextmanager
def _ctrl_c_postponed() -> Iterator[None]:
    """Until the end, here; and until they ignore it, in the processes that start meanwhile.

    Otherwise a worker that is still importing prints a traceback. And if loky is interrupted
    between starting a worker and starting to manage it, `close` does not stop that worker.
    """
    with ExitStack() as stack:
        earlier = signal.getsignal(signal.SIGINT)
        if callable(earlier) and threading.current_thread() is threading.main_thread():
            # Blocking is not enough here, since any other thread can take the signal instead.
            pressed: list[int] = []
            stack.callback(lambda: signal.raise_signal(signal.SIGINT) if pressed else None)
            stack.callback(signal.signal, signal.SIGINT, earlier)
            signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
        if sys.platform != "win32":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _follow_parent(pid: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed.

    loky's two resource trackers stay for as long as any worker does, and all of them hold the
    parent's standard error. So one worker that lingers stalls whatever reads that to its end.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        # The watcher cannot run while a task holds the interpreter's lock, but the kernel can.
        # It acts when the thread that started us ends, so a pool must be used by one thread.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    threading.Thread(target=exit_with, args=(pid,), daemon=True).start()


def exit_with(pid: int) -> None:
    """End this process when that one has. A parent may also die before its worker is ready."""
    try:
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    finally:
        os._exit(1)
