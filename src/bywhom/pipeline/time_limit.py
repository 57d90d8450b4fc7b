"""A limit on processor time, which a busy or sleeping machine does not use up."""

import ctypes
import signal
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Event, Lock, Thread, current_thread, get_ident, main_thread

_LOOK_SECONDS = 1.0


def cpu_limit(seconds: float) -> AbstractContextManager[None]:
    """Raises TimeoutError in the work that it surrounds."""

    class OutOfTime(TimeoutError):
        def __str__(self) -> str:
            return f"it took over {seconds:.0f} seconds of processor time"

    has_timer = hasattr(signal, "setitimer") and current_thread() is main_thread()
    return (_by_signal if has_timer else _by_watcher)(seconds, OutOfTime)


@contextmanager
def _by_signal(seconds: float, error: type[Exception]) -> Iterator[None]:
    """This can also stop a regular expression."""

    def expire(*_: object) -> None:
        raise error

    earlier = signal.signal(signal.SIGVTALRM, expire)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)


@contextmanager
def _by_watcher(seconds: float, error: type[Exception]) -> Iterator[None]:
    """For Windows, which has no such timer, and for Dask, whose tasks are not in a main thread."""
    worker, deadline = ctypes.c_ulong(get_ident()), time.process_time() + seconds
    done, ending = Event(), Lock()

    def watch() -> None:
        while not done.wait(_LOOK_SECONDS):
            if time.process_time() > deadline:
                with ending:
                    if not done.is_set():
                        ctypes.pythonapi.PyThreadState_SetAsyncExc(worker, ctypes.py_object(error))
                return

    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        with ending:
            done.set()
