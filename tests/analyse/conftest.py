import by_hand
import pytest


@pytest.fixture
def parsed(monkeypatch):
    """Makes a parse from the notation of `by_hand`, whose tags then say what is a name."""
    monkeypatch.setattr("bywhom.analyse.mentions.named_entities.encode", by_hand.names_as_tagged)
    return by_hand.parsed
