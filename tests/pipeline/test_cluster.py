"""A real scheduler and two worker processes, on loopback."""

import socket
import time
from contextlib import closing
from dataclasses import replace

import dask
import psutil
import pytest
from demo_archive import DEMO_ARTICLES, exported
from distributed import Client, LocalCluster
from distributed.core import Status

import bywhom
from bywhom.pipeline import cluster, stages
from bywhom.pipeline.tasks import Models


def local_cluster(**options):
    return LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        **options,
    )


@pytest.fixture(scope="module")
def address():
    with local_cluster() as local:
        yield local.scheduler_address


def test_a_cluster_gives_the_local_result_even_if_a_worker_is_killed(
    demo, archive, address, monkeypatch
):
    with Client(address, set_as_default=False) as client:
        victims = [psutil.Process(min(client.run(lambda: psutil.Process().pid).values()))]

    def store(*arguments, real=stages.analyses.store_findings):
        while victims:
            victims.pop().kill()
        real(*arguments)

    monkeypatch.setattr(stages, "_ARTICLES_PER_COMMIT", 1)
    monkeypatch.setattr(stages.analyses, "store_findings", store)
    assert archive.add(DEMO_ARTICLES, cluster=address).complete
    assert not victims
    assert exported(archive) == exported(demo)


def test_a_worker_with_other_models_is_named(address):
    ours = Models.find(None)
    newer = replace(ours, versions=tuple((dict(ours.versions) | {"sources": "newer"}).items()))
    with pytest.raises(bywhom.ModelError, match=r"127\.0\.0\.1.*other models.*sources"):
        cluster.Cluster(address, newer)


def test_work_leaves_a_paused_worker_and_if_all_are_paused_the_error_says_why(monkeypatch):
    monkeypatch.setattr(cluster, "_PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(cluster, "_NO_WORKER_SECONDS", 0.5)
    settings = {"distributed.scheduler.work-stealing": False}
    with (
        dask.config.set(settings),
        local_cluster(processes=False, protocol="tcp", memory_limit=0) as local,
        closing(cluster.Cluster(local.scheduler_address, Models.find(None))) as workers,
    ):

        def pause(number):
            local.loop.add_callback(setattr, local.workers[number], "status", Status.paused)

        results = workers.map(time.sleep, [0.05] * 12)
        next(results)
        pause(0)
        assert len(list(results)) == 11
        pause(1)
        with pytest.raises(bywhom.BywhomError, match="paused for lack of memory"):
            list(workers.map(time.sleep, [0.05] * 12))


def test_an_unreachable_scheduler_is_a_clear_error_and_nothing_is_stored(archive, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        with pytest.raises(bywhom.BywhomError, match="Cannot reach a Dask scheduler"):
            archive.add(DEMO_ARTICLES, cluster=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert not archive.path.exists()
