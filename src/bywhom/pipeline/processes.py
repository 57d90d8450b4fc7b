"""Starting worker processes that leave Ctrl-C to their parent, and never outlive it.

A worker imports this module before it is tied to its parent, so it must stay quick to import.
"""

import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from typing import Any

import psutil

_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_PR_SET_PDEATHSIG = 1


class Launcher:
    """A multiprocessing context that knows which processes it has made.

    They are loky's: fresh interpreters on every system, which do not run the user's script again,
    so that it needs no __main__ guard.
    """

    def __init__(self) -> None:
        from loky.backend import get_context

        if sys.platform != "win32":
            # Left to loky, this would happen just before the workers start, and unblock Ctrl-C.
            resource_tracker.ensure_running()
        self._context = get_context("loky")
        self.Pipe, self.RLock = self._context.Pipe, self._context.RLock
        self.get_start_method = self._context.get_start_method
        self._processes: list[Any] = []

    def Process(self, **arguments: Any) -> Any:
        self._processes.append(process := self._context.Process(**arguments, env=_ONE_THREAD))
        return process

    def has_lost_one(self) -> bool:
        return any(process.exitcode is not None for process in self._processes)

    def kill_all(self) -> None:
        for process in self._processes:
            if process.is_alive():
                with suppress(psutil.NoSuchProcess):
                    psutil.Process(process.pid).kill()


@contextmanager
def ctrl_c_postponed() -> Iterator[None]:
    """Until the end, here; and until they ignore it, in the processes that start meanwhile.

    Otherwise a worker that is still importing prints a traceback. And a pool that is interrupted
    between starting a worker and starting to manage it does not stop that worker.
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


def follow_parent(pid: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed.

    The two resource trackers stay for as long as any worker does, and all of them hold the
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
