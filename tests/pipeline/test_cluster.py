"""A real scheduler and two worker processes, on loopback."""

import socket
from dataclasses import replace

import psutil
import pytest
from demo_archive import DEMO_ARTICLES, exported
from distributed import Client, LocalCluster

import bywhom
from bywhom.pipeline import cluster, job
from bywhom.pipeline.tasks import Models


@pytest.fixture(scope="module")
def address():
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
    ) as local:
        yield local.scheduler_address


def test_a_cluster_gives_the_local_result_even_if_a_worker_is_killed(
    demo, archive, address, monkeypatch
):
    with Client(address, set_as_default=False) as client:
        victims = [psutil.Process(min(client.run(lambda: psutil.Process().pid).values()))]

    def store(*arguments, real=job.analyses.store_findings):
        while victims:
            victims.pop().kill()
        real(*arguments)

    monkeypatch.setattr(job, "_ARTICLES_PER_COMMIT", 1)
    monkeypatch.setattr(job.analyses, "store_findings", store)
    assert archive.add(DEMO_ARTICLES, cluster=address).complete
    assert not victims
    assert exported(archive) == exported(demo)


def test_a_worker_with_other_models_is_named(address):
    ours = Models.find(None)
    newer = replace(ours, versions=tuple((dict(ours.versions) | {"sources": "newer"}).items()))
    with pytest.raises(bywhom.ModelError, match=r"127\.0\.0\.1.*other models.*sources"):
        cluster.Cluster(address, newer)


def test_an_unreachable_scheduler_is_a_clear_error_and_nothing_is_stored(archive, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        with pytest.raises(bywhom.BywhomError, match="Cannot reach a Dask scheduler"):
            archive.add(DEMO_ARTICLES, cluster=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert not archive.path.exists()
