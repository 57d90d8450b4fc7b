"""Running tasks on a Dask cluster. Only this process writes to the archive."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from bywhom.errors import BywhomError, ModelError, needing_extras
from bywhom.pipeline.tasks import Models
from bywhom.pipeline.workers import DIED, Crash, Input, Output

_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 60
_PATIENCE_SECONDS = 5
_QUEUED_PER_WORKER = 8


def _check_models(models: Models) -> None:
    models.folders()  # not returned: a client on Windows cannot unpickle a worker's PosixPath


class Cluster:
    def __init__(self, address: str, models: Models) -> None:
        with needing_extras("A cluster"):
            from distributed import Client
        self._address = address
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise BywhomError(
                f"Cannot reach a Dask scheduler at {address} ({error}). Start one with "
                "`dask scheduler` and give the address that it prints, or leave out --cluster. "
                "For a tls:// address, Dask's configuration here must name the certificate."
            ) from error
        try:
            self._check_workers(models)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._client.close()

    def _check_workers(self, models: Models) -> None:
        self._count_workers()
        for worker, result in self._client.run(_check_models, models, on_error="return").items():
            if isinstance(result, ModelError):
                raise ModelError(f"{worker}: {result}")
            if isinstance(result, Exception):
                raise ModelError(
                    f"The worker {worker} cannot run bywhom ({result!r}). "
                    "Install the same version of bywhom on every worker."
                )

    def _running(self) -> set[str]:
        """Dask pauses a worker at 80% of its memory, and goes on listing it."""
        scheduler: Any = self._client.scheduler
        return set(self._client.sync(scheduler.ncores_running))

    def _count_workers(self) -> int:
        deadline = time.monotonic() + _NO_WORKER_SECONDS
        while not (workers := len(self._running())):
            if time.monotonic() > deadline:
                raise BywhomError(self._why_no_worker())
            time.sleep(0.5)
        return workers

    def _why_no_worker(self) -> str:
        if self._client.nthreads():
            return (
                f"All the workers of {self._address} are paused for lack of memory. What was "
                "stored is safe: start them with `--memory-limit 2GB`, fewer if need be, and run "
                "the same command to go on."
            )
        return (
            f"The scheduler at {self._address} has no workers. Start some with "
            f"`dask worker {self._address} --nthreads 1` and run the command again."
        )

    def map(
        self, task: Callable[[Input], Output], inputs: Iterable[Input]
    ) -> Iterator[Output | Crash]:
        remaining = iter(inputs)
        submit = partial(self._client.submit, task, pure=False)
        queued: deque[tuple[Input, Any]] = deque()
        while True:
            with self._connected():
                room = max(0, self._count_workers() * _QUEUED_PER_WORKER - len(queued))
            for work in islice(remaining, room):
                with self._connected():
                    queued.append((work, submit(work)))
            if not queued:
                return
            with self._connected():
                result = self._next_result(queued, submit)
            queued.popleft()
            yield result

    def _next_result(self, queued: deque[tuple[Input, Any]], submit: Callable[[Input], Any]) -> Any:
        """Dask moves a dead worker's tasks to another, and gives up on one that kills several."""
        from distributed import KilledWorker

        while True:
            try:
                return queued[0][1].result(timeout=_PATIENCE_SECONDS)
            except KilledWorker:
                return DIED
            except TimeoutError:
                self._count_workers()
            stranded = self._stranded()
            for place, (work, future) in enumerate(list(queued)):
                if future.key in stranded:
                    queued[place] = work, submit(work)

    def _stranded(self) -> set[str]:
        """The tasks that wait on a paused worker, which may never go on."""
        running, held = self._running(), self._client.processing()
        return {key for worker, keys in held.items() if worker not in running for key in keys}

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except BywhomError:
            raise
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise BywhomError(
                f"Lost the Dask scheduler at {self._address}. What was stored is safe: "
                "start it again and run the same command to go on."
            ) from error
