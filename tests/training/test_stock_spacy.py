import socket

import pytest

from bywhom import ModelError
from bywhom.training import stock_spacy


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BYWHOM_CACHE", str(tmp_path))
    monkeypatch.setattr(stock_spacy, "find_spec", lambda name: None)


def test_a_download_with_the_wrong_checksum_is_discarded(tmp_path, monkeypatch):
    async def download(package):
        package.write_bytes(b"other")

    monkeypatch.setattr(stock_spacy, "_download", download)
    with pytest.raises(ModelError, match="wrong checksum"):
        stock_spacy.model_folder()
    assert list(tmp_path.iterdir()) == []


def test_a_silent_server_is_given_up_and_the_error_says_how_to_supply_the_model(monkeypatch):
    monkeypatch.setattr(stock_spacy, "_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setattr(stock_spacy, "CHANNEL", f"http://127.0.0.1:{silent.getsockname()[1]}/c")
        with pytest.raises(ModelError, match=r"Timeout.*with pip"):
            stock_spacy.model_folder()
