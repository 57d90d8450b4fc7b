import json

import numpy as np
import pytest

from bywhom.analyse.opinions import OpinionsModel
from bywhom.errors import InputError, ModelError
from bywhom.model_files import SHIPPED, fingerprint
from bywhom.training.corpora import read_corpus
from bywhom.training.opinions import train
from bywhom.training.opinions.examples import collect_examples

NAMES = [("Anna Holm", "Peter Lind"), ("John Berg", "Mary Dahl")] * 3
# None of these verbs is in the lexicon, so the networks have to learn them.
PAIRS = [
    ("{} phoned {}.", None, None),
    ("{} hugged {}.", 0, "positive"),
    ("{} kicked {}.", 0, "negative"),
    ("{} was hugged by {}.", 1, "positive"),
    ("{} was kicked by {}.", 1, "negative"),
]
TONES = [("{} arrived.", "neutral"), ("{} shone.", "positive"), ("{} sulked.", "negative")]


def pair_documents():
    for template, holder, polarity in PAIRS:
        for names in NAMES:
            text = template.format(*names)
            spans = [(text.index(name), text.index(name) + len(name)) for name in names]
            document = {"text": text, "mentions": [{"start": a, "end": b} for a, b in spans]}
            if polarity:
                held = {"holder": spans[holder], "target": spans[1 - holder], "polarity": polarity}
                document["opinions"] = [held]
            yield document


def tone_documents():
    for template, polarity in TONES:
        for name, _ in NAMES:
            mention = {"start": 0, "end": len(name), "polarity": polarity}
            yield {"text": template.format(name), "mentions": [mention]}


def write(path, documents):
    lines = [json.dumps({"id": str(n), **document}) for n, document in enumerate(documents)]
    path.write_text("\n".join(lines))
    return path


@pytest.fixture
def corpus(tmp_path):
    return write(tmp_path / "labels.jsonl", [*pair_documents(), *tone_documents()])


def test_a_saved_model_has_learned_its_examples(corpus, tmp_path):
    train([corpus], corpus, None, tmp_path / "opinions")
    model = OpinionsModel.load(tmp_path / "opinions")
    examples = collect_examples(read_corpus(corpus))
    for network, taught in ((model.pairs, examples.pairs), (model.tone, examples.tones)):
        features = [example.features for example in taught]
        scores = network.scores(features)
        assert scores.argmax(axis=1).tolist() == [example.label for example in taught]
        assert set(scores.argmax(axis=1)) == set(range(scores.shape[1]))
        np.testing.assert_allclose(network.scores(features[-1:])[0], scores[-1], atol=1e-4)


def test_training_is_repeatable_and_keeps_the_shipped_part_that_has_no_labels(tmp_path):
    corpus = write(tmp_path / "tones.jsonl", tone_documents())
    for name in ("first", "second"):
        train([corpus], None, None, tmp_path / name)
    assert fingerprint(tmp_path / "first") == fingerprint(tmp_path / "second")
    own, shipped = OpinionsModel.load(tmp_path / "first"), OpinionsModel.load(SHIPPED / "opinions")
    np.testing.assert_allclose(own.pairs.from_facts, shipped.pairs.from_facts, atol=1e-6)
    assert own.tone.encoder.facts != shipped.tone.encoder.facts


def test_an_unknown_learner_is_named(corpus, tmp_path):
    with pytest.raises(InputError, match="no learner 'svm'"):
        train([corpus], None, "svm", tmp_path)


def test_a_corpus_without_labels_is_named(tmp_path):
    corpus = write(tmp_path / "bare.jsonl", [{"text": "Anna Holm spoke."}])
    with pytest.raises(InputError, match=r"bare\.jsonl has no labels for opinions"):
        train([corpus], None, None, tmp_path / "opinions")


def test_damaged_weights_are_a_model_error(tmp_path):
    (tmp_path / "model.json").write_bytes((SHIPPED / "opinions" / "model.json").read_bytes())
    (tmp_path / "pairs.npz").write_bytes((SHIPPED / "opinions" / "pairs.npz").read_bytes()[:500])
    with pytest.raises(ModelError, match="incomplete or damaged"):
        OpinionsModel.load(tmp_path)
