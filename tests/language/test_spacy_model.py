import json
import socket

import pytest

from bywhom import ModelError
from bywhom.language import spacy_model

find_model = spacy_model.model_folder.__wrapped__


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BYWHOM_CACHE", str(tmp_path))
    monkeypatch.delenv("BYWHOM_SPACY_MODEL", raising=False)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)


def test_a_download_with_the_wrong_checksum_is_discarded(tmp_path, monkeypatch):
    monkeypatch.setattr(spacy_model, "_download", lambda package: package.write_bytes(b"other"))
    with pytest.raises(ModelError, match="wrong checksum"):
        find_model()
    assert list(tmp_path.iterdir()) == []


def test_an_interrupted_download_leaves_nothing(tmp_path, monkeypatch):
    def download(package):
        package.write_bytes(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr(spacy_model, "_download", download)
    with pytest.raises(KeyboardInterrupt):
        find_model()
    assert list(tmp_path.iterdir()) == []


def test_offline_the_error_says_how_to_supply_the_model(tmp_path, monkeypatch):
    def offline(cache_dir):
        assert cache_dir.is_relative_to(tmp_path)
        raise ConnectionError("no route")

    monkeypatch.setattr("rattler.Gateway", offline)
    with pytest.raises(ModelError, match=r"no route.*BYWHOM_SPACY_MODEL"):
        find_model()
    assert list(tmp_path.iterdir()) == []


def test_a_server_that_stops_answering_is_given_up(monkeypatch):
    monkeypatch.setattr(spacy_model, "_INDEX_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setattr(spacy_model, "CHANNEL", f"http://127.0.0.1:{silent.getsockname()[1]}/c")
        with pytest.raises(ModelError, match="stopped answering"):
            find_model()


def test_a_named_folder_is_used_only_if_it_holds_the_right_model(tmp_path, monkeypatch):
    monkeypatch.setenv("BYWHOM_SPACY_MODEL", str(tmp_path))
    (folder := tmp_path / spacy_model.PIPELINE).mkdir()
    (folder / "config.cfg").touch()
    meta = {"lang": "en", "name": "core_web_md", "version": "3.8.0"}
    (folder / "meta.json").write_text(json.dumps(meta))
    assert find_model() == folder
    (folder / "meta.json").write_text(json.dumps(meta | {"name": "core_web_sm"}))
    with pytest.raises(ModelError, match="holds no en_core_web_md"):
        find_model()
