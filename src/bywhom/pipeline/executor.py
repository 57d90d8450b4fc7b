"""loky's executor, mended where a killed worker strands one of its threads.

Nothing else may touch loky's private parts.
"""

import time
from concurrent.futures import Future, wait
from typing import Any

from loky import ProcessPoolExecutor
from loky.backend.utils import kill_process_tree

_PATIENCE = 1.0  # seconds


class Executor(ProcessPoolExecutor):
    def wait_for(self, future: Future[Any]) -> None:
        while not wait([future], _PATIENCE).done:
            self._give_up_half_a_result()

    def close(self) -> None:
        """Ends the workers, and both of loky's threads."""
        self._give_up_half_a_result()
        calls = self._call_queue
        self.shutdown(kill_workers=True)
        # loky does not wait for the thread that sends tasks. Cut off by our exit, it would make
        # loky warn of leaked semaphores. And it writes to a full pipe for as long as we could read.
        if calls and calls._thread:
            calls._reader.close()
            calls._thread.join()

    def _give_up_half_a_result(self) -> None:
        """loky waits for the rest of a dead worker's result until nobody is left to write it."""
        if self._has_dead_worker():
            time.sleep(_PATIENCE)  # unless it is stuck, loky clears the dead away at once
        if self._has_dead_worker():
            for worker in list(self._processes.values()):
                if worker.is_alive():
                    kill_process_tree(worker)
            self._result_queue._writer.close()

    def _has_dead_worker(self) -> bool:
        return any(worker.exitcode for worker in list(self._processes.values()))
