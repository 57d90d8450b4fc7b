import shutil
from unittest import mock

import pytest
from demo_archive import DEMO_ARTICLES, Ran
from hypothesis import HealthCheck, settings
from toy_models import ToyModels

import bywhom
from bywhom.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """Keeps bytes out of ids: a zip's hold the time, and all workers must collect the same ids."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session", autouse=True)
def checksums_out_of_the_users_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("state")
    with mock.patch("bywhom.export.files.user_state_path", return_value=folder):
        yield


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    """The demo articles, through the real pipeline. Copy it before changing it."""
    path = tmp_path_factory.mktemp("demo") / "demo.db"
    bywhom.Archive(path).add(DEMO_ARTICLES, jobs=1)
    return path


@pytest.fixture
def demo(demo_file, tmp_path):
    return bywhom.Archive(shutil.copy(demo_file, tmp_path / "demo.db"))


@pytest.fixture
def archive(tmp_path):
    return bywhom.Archive(tmp_path / "news.db")


@pytest.fixture
def toy(monkeypatch):
    return ToyModels().install(monkeypatch)


@pytest.fixture
def run(capsys):
    """Runs a command in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Ran(stopped.value.code, *capsys.readouterr())

    return run
