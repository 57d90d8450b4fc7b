import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from bywhom.pipeline import time_limit


def in_this_thread(work):
    return work()


def in_another_thread(work):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work).result()


@pytest.mark.parametrize("run", [in_this_thread, in_another_thread])
def test_only_work_that_uses_the_time_is_stopped(run, monkeypatch):
    monkeypatch.setattr(time_limit, "_LOOK_SECONDS", 0.01)

    def sleep_and_spin():
        with time_limit.cpu_limit(0.1):
            time.sleep(0.2)
        with pytest.raises(TimeoutError, match="of processor time"), time_limit.cpu_limit(0.01):
            any(n < 0 for n in range(10**8))

    run(sleep_and_spin)
