from dataclasses import replace

import pytest

from bywhom import ModelError
from bywhom.model_files import FORMAT, SHIPPED, Manifest, model_folders, read_manifest, replacing

MANIFEST = Manifest("sources", "trees", "md", {"pairs": ["distance"]}, {})


def test_a_model_with_fewer_features_than_we_know_loads(tmp_path):
    MANIFEST.save(tmp_path)
    assert read_manifest(tmp_path, "sources", "md", ["distance", "newer"]) == MANIFEST


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": FORMAT + 1}, "later bywhom"),
        ({"kind": "opinions"}, "a model for opinions"),
        ({"pipeline": "sm"}, "trained on sm"),
        ({"features": {"pairs": ["astrology"]}}, "does not know: astrology"),
        ({"features": None}, "damaged"),
    ],
)
def test_a_model_that_cannot_run_is_refused_with_the_reason(tmp_path, change, message):
    replace(MANIFEST, **change).save(tmp_path)
    with pytest.raises(ModelError, match=message):
        read_manifest(tmp_path, "sources", "md", ["distance"])


def test_a_folder_replaces_only_the_models_that_it_holds(tmp_path):
    MANIFEST.save(tmp_path / "sources")
    folders = model_folders(tmp_path)
    assert (folders["sources"], folders["opinions"]) == (tmp_path / "sources", SHIPPED / "opinions")


def test_a_failed_training_run_keeps_the_earlier_model(tmp_path):
    MANIFEST.save(folder := tmp_path / "sources")
    with pytest.raises(KeyboardInterrupt), replacing(folder) as scratch:
        replace(MANIFEST, learner="strip").save(scratch)
        raise KeyboardInterrupt
    assert read_manifest(folder, "sources", "md", ["distance"]) == MANIFEST
    assert list(tmp_path.iterdir()) == [folder]
