import pytest
from visitor import Visitor


@pytest.fixture
def visitor(demo):
    return Visitor(demo)


@pytest.fixture
def holm(demo):
    return demo.person("Ida Holm")
