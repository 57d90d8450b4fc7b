import json
from itertools import product

import pytest

from bywhom.analyse.statements import StatementsModel, find_attributions
from bywhom.analyse.statements.nominees import EVIDENCE
from bywhom.analyse.statements.speakers import confidence_of
from bywhom.errors import InputError, ModelError
from bywhom.language.parsing import parse_text
from bywhom.training.statements import train
from bywhom.training.statements.calibration import UNCALIBRATED, Trial, fit_weights

NAMES = ("Ida Holm", "Sam Okafor", "Maria Lind")
CLAIMS = ("the dam was safe", "prices would rise", "the school had closed", "nobody was hurt")
CUE = "signalled"


def record(name, claim):
    text = f"The council met on Monday. {name} {CUE} that {claim}. Rain fell all day."

    def span(words):
        return [text.index(words), text.index(words) + len(words)]

    statement = {"source": span(name), "cue": span(CUE), "content": [span(f"that {claim}")]}
    return {"id": name + claim, "text": text, "statements": [statement]}


RECORDS = [record(name, claim) for name, claim in product(NAMES, CLAIMS)]


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("trained")
    corpus = write(root / "corpus.jsonl", RECORDS)
    train([corpus], corpus, None, root / "statements")
    return root / "statements"


def test_a_small_corpus_is_learned_and_survives_saving(folder):
    model = StatementsModel.load(folder)
    for example in RECORDS:
        parse = parse_text(example["text"])
        [found], [true] = find_attributions(parse, model), example["statements"]
        assert list(parse.span(found.source)) == true["source"]
        assert [list(parse.span(run)) for run in found.content] == true["content"]


def test_without_named_speakers_the_confidence_is_left_uncalibrated(folder):
    assert StatementsModel.load(folder).calibration == UNCALIBRATED


def test_calibration_learns_which_evidence_to_distrust():
    def evidence(by_pronoun):
        return dict.fromkeys(EVIDENCE, 0.0) | {"usual": 1.0, "by_pronoun": by_pronoun}

    names = [Trial(evidence(0), True, right=n % 10 > 0) for n in range(300)]
    pronouns = [Trial(evidence(1), True, right=n % 2 > 0) for n in range(300)]
    weights = fit_weights(names + pronouns)
    assert confidence_of(evidence(0), weights) == pytest.approx(0.9, abs=0.03)
    assert confidence_of(evidence(1), weights) == pytest.approx(0.5, abs=0.03)


def test_a_corpus_without_statements_is_refused(tmp_path):
    corpus = write(tmp_path / "bare.jsonl", [{"id": "a", "text": "Rain fell."}])
    with pytest.raises(InputError, match=r"bare\.jsonl"):
        train([corpus], None, None, tmp_path / "statements")


def test_statements_whose_content_cannot_be_reached_are_refused(tmp_path):
    statement = {"cue": [0, 4], "content": [[6, 16]]}
    records = [
        {"id": str(n), "text": "Said\n\nRain fell.", "statements": [statement]} for n in range(6)
    ]
    with pytest.raises(InputError, match="sentence of their cue"):
        train([write(tmp_path / "far.jsonl", records)], None, None, tmp_path / "statements")


def test_an_unknown_learner_is_refused(tmp_path):
    with pytest.raises(InputError, match="Use trees"):
        train([], None, "strip", tmp_path)


@pytest.mark.parametrize("name", ["judge.json.gz", "network.npz"])
def test_a_damaged_file_is_reported(folder, tmp_path, name):
    StatementsModel.load(folder).save(tmp_path)
    (tmp_path / name).write_bytes((folder / name).read_bytes()[:200])
    with pytest.raises(ModelError, match="damaged"):
        StatementsModel.load(tmp_path)
