import pytest
from toy_models import ToyModels


@pytest.fixture
def toy(monkeypatch):
    return ToyModels().install(monkeypatch)
