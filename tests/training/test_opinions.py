import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from analyse.opinions.analysing import passages

import bywhom
from bywhom.analyse.opinions.model import OpinionsModel
from bywhom.errors import InputError, ModelError
from bywhom.model_files import SHIPPED, fingerprint
from bywhom.training.corpora import labelled_from_record
from bywhom.training.opinions import train
from bywhom.training.opinions.examples import answers

NAMES = [("Anna Holm", "Peter Lind"), ("John Berg", "Mary Dahl")] * 11
SHIPPED_FOLDER = SHIPPED / "opinions"
RELEASED = Path(__file__).parents[1] / "released" / "samples" / "models-1-default.zip"


def only_praise():
    """A corpus with a standard of its own: blame does not count."""
    for holder, target in NAMES:
        stance = {"holder": holder, "target": target, "polarity": "positive"}
        yield {"text": f"{holder} praised {target}.", "stances": [stance]}
        yield {"text": f"{holder} blamed {target}.", "stances": []}


def write(path, documents):
    lines = [json.dumps({"id": str(n), **document}) for n, document in enumerate(documents)]
    path.write_text("\n".join(lines))
    return path


def listed(text, model=None):
    [article] = bywhom.annotate([{"text": text}], model=model, jobs=1)
    return [opinion["polarity"] for opinion in article["opinions"] if opinion["confidence"] >= 0.6]


def taught(text, **labels):
    """The polarity that each holder and target is given, and whether surely."""
    document = labelled_from_record({"id": "a", "text": text, **labels})
    return {
        (pair.holder.label, pair.target.label): (answer.polarity, answer.sure)
        for passage in passages(text)
        for answer in answers(document, passage)
        for pair in [passage.pairs[answer.pairs[0]]]
    }


def test_a_model_learns_its_corpus_repeatably_and_keeps_the_part_that_has_no_labels(tmp_path):
    corpus = write(tmp_path / "labels.jsonl", only_praise())
    for name in ("opinions", "again"):
        train([corpus], corpus, None, tmp_path / name)
    assert fingerprint(tmp_path / "opinions") == fingerprint(tmp_path / "again")
    text = "Ida Moen praised Tom Varga. Nora Pell blamed Carl Denby."
    assert listed(text) == ["positive", "negative"]
    assert listed(text, tmp_path) == ["positive"]
    own, shipped = (OpinionsModel.load(f) for f in (tmp_path / "opinions", SHIPPED_FOLDER))
    assert own.others.weights.tolist() == shipped.others.weights.tolist()


def test_stances_say_nothing_about_other_targets_and_may_give_a_surname():
    stance = {"holder": "Holm", "target": "Peter Lind", "polarity": "negative", "sure": False}
    assert taught("Anna Holm blamed Peter Lind for the plan.", stances=[stance]) == {
        ("Anna Holm", "Peter Lind"): ("negative", False),
        ("Peter Lind", "Anna Holm"): ("neutral", True),
    }


def test_opinions_judge_every_pair_unless_mentions_are_marked():
    text = "Anna Holm blamed Peter Lind for the plan."
    opinions = [{"holder": [0, 9], "target": [17, 27], "polarity": "negative"}]
    marked = [{"start": 0, "end": 9}, {"start": 17, "end": 27}]
    assert taught(text, opinions=opinions)["Anna Holm", "the plan"] == ("neutral", True)
    assert taught(text, opinions=opinions, mentions=marked) == {
        ("Anna Holm", "Peter Lind"): ("negative", True),
        ("Peter Lind", "Anna Holm"): ("neutral", True),
    }


def test_the_tone_towards_a_mention_is_its_speakers():
    mentions = [{"start": 1, "end": 11, "polarity": "positive"}]
    assert taught('"Peter Lind is superb," Anna Holm said.', mentions=mentions) == {
        ("Anna Holm", "Peter Lind"): ("positive", True)
    }


def test_an_unknown_learner_is_named(tmp_path):
    with pytest.raises(InputError, match="no learner 'svm'"):
        train([tmp_path / "labels.jsonl"], None, "svm", tmp_path)


def test_a_corpus_without_labels_is_named(tmp_path):
    corpus = write(tmp_path / "bare.jsonl", [{"text": "Anna Holm spoke."}])
    with pytest.raises(InputError, match=r"bare\.jsonl has no labels for opinions"):
        train([corpus], None, None, tmp_path / "opinions")


def test_damaged_weights_are_a_model_error(tmp_path):
    (tmp_path / "model.json").write_bytes((SHIPPED_FOLDER / "model.json").read_bytes())
    (tmp_path / "people.json").write_bytes((SHIPPED_FOLDER / "people.json").read_bytes()[:500])
    with pytest.raises(ModelError, match="incomplete or damaged"):
        OpinionsModel.load(tmp_path)


@pytest.mark.parametrize(
    ("network", "output", "text"),
    [
        ("pairs", 1, "Ida Moen praised Tom Varga."),
        ("pairs", 3, "Tom Varga was praised by Ida Moen."),
        ("tone", 1, '"I met Tom Varga," Ida Moen said. "Varga is a wonderful, honest leader."'),
    ],
)
def test_the_weights_in_a_folder_of_networks_decide(network, output, text, tmp_path, caplog):
    for forced, expected in ((output, {"positive"}), (0, set())):  # 0 stands for no opinion
        model = tmp_path / str(forced)
        with zipfile.ZipFile(RELEASED) as packed:
            packed.extractall(model, [n for n in packed.namelist() if n.startswith("opinions/")])
        path = model / "opinions" / f"{network}.npz"
        with np.load(path) as saved:
            weights = dict(saved)
        weights["bias"][forced] += 100
        np.savez(path, **weights)
        assert set(listed(text, model)) == expected
    assert not caplog.text
