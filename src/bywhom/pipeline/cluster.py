"""Running tasks on a Dask cluster. Only this process writes to the archive."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from itertools import islice
from typing import Any

from bywhom.errors import BywhomError, ModelError
from bywhom.pipeline.tasks import Models
from bywhom.pipeline.workers import DIED, Crash, Input, Output

_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 60
_QUEUED_PER_WORKER = 8


class Cluster:
    def __init__(self, address: str, models: Models) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise BywhomError(
                'A cluster needs Dask. In a clone of bywhom, run: pip install ".[cluster]"'
            ) from error
        self._address = address
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise BywhomError(
                f"Cannot reach a Dask scheduler at {address} ({error}). Start one with "
                "`dask scheduler` and give the address that it prints, or leave out --cluster."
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
        for worker, result in self._client.run(models.folders, on_error="return").items():
            if isinstance(result, ModelError):
                raise ModelError(f"{worker}: {result}")
            if isinstance(result, Exception):
                raise ModelError(
                    f"The worker {worker} cannot run bywhom ({result!r}). "
                    "Install the same version of bywhom on every worker."
                )

    def _count_workers(self) -> int:
        deadline = time.monotonic() + _NO_WORKER_SECONDS
        while not (workers := len(self._client.nthreads())):
            if time.monotonic() > deadline:
                raise BywhomError(
                    f"The scheduler at {self._address} has no workers. Start some with "
                    f"`dask worker {self._address} --nthreads 1` and run the command again."
                )
            time.sleep(0.5)
        return workers

    def map(
        self, task: Callable[[Input], Output], inputs: Iterable[Input]
    ) -> Iterator[Output | Crash]:
        remaining = iter(inputs)
        queued: deque[Any] = deque()
        while True:
            with self._connected():
                room = max(0, self._count_workers() * _QUEUED_PER_WORKER - len(queued))
            for work in islice(remaining, room):
                with self._connected():
                    queued.append(self._client.submit(task, work, pure=False))
            if not queued:
                return
            with self._connected():
                result = self._result(queued.popleft())
            yield result

    def _result(self, future: Any) -> Any:
        """Dask moves a dead worker's tasks to another, and gives up on one that kills several."""
        from distributed import KilledWorker

        while True:
            try:
                return future.result(timeout=5)
            except KilledWorker:
                return DIED
            except TimeoutError:
                self._count_workers()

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
