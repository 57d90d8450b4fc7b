import json
from dataclasses import replace
from itertools import product

import pytest
from scipy.special import expit, logit

from bywhom.analyse.coreference import Ranker, resolve
from bywhom.analyse.statements import Document, StatementsModel, find_attributions, name_speakers
from bywhom.errors import InputError, ModelError
from bywhom.language.parsing import parse_text
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import labelled_from_record
from bywhom.training.statements import speakers, train
from bywhom.training.statements.speakers import fit_scaling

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
        [found], [true] = find_attributions(Document(parse), model), example["statements"]
        assert list(parse.span(found.source)) == true["source"]
        assert [list(parse.span(run)) for run in found.content] == true["content"]


def test_content_is_learned_as_the_corpus_draws_it_and_not_as_the_encoder_would(tmp_path):
    texts = [f'{name} said that {claim} and all was "fine".' for name in NAMES for claim in CLAIMS]
    records = []
    for text in texts:
        cue, quotation = text.index("said"), [text.index('"'), len(text) - 1]
        statement = {"source": [0, cue - 1], "cue": [cue, cue + 4], "content": [quotation]}
        records.append({"id": text, "text": text, "statements": [statement]})
    train([write(tmp_path / "quotes.jsonl", records)], None, None, tmp_path / "statements")
    parse = parse_text(texts[0])
    [found] = find_attributions(Document(parse), StatementsModel.load(tmp_path / "statements"))
    assert parse.wording(*found.content) == '"fine"'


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


@pytest.mark.parametrize("name", ["judge.json.gz", "speakers.txt.gz"])
def test_a_damaged_file_is_reported(folder, tmp_path, name):
    StatementsModel.load(folder).save(tmp_path)
    (tmp_path / name).write_bytes((folder / name).read_bytes()[:200])
    with pytest.raises(ModelError, match="damaged"):
        StatementsModel.load(tmp_path)


def speakers_in(text, model):
    parse = parse_text(text)
    found = find_attributions(Document(parse), model)
    resolution = resolve(parse, found, [], Ranker.load(SHIPPED / "sources"))
    return [
        said.speaker for said in name_speakers(Document(parse), found, resolution, model.speakers)
    ]


def test_without_named_speakers_the_shipped_model_chooses_them(folder):
    assert speakers_in(RECORDS[0]["text"], StatementsModel.load(folder)) == ["Ida Holm"]


def test_who_speaks_is_learned_from_voices_and_survives_saving(monkeypatch, tmp_path):
    """These labels give a lawyer's words to the client, which the shipped model does not."""
    texts = {f"{name}'s lawyer said that {claim}.": name for name, claim in product(NAMES, CLAIMS)}
    documents = [
        labelled_from_record(
            {"id": text, "text": text, "voices": [{"speaker": name, "sentence": [0, len(text)]}]}
        )
        for text, name in texts.items()
    ]
    shipped = StatementsModel.load(SHIPPED / "statements")
    monkeypatch.setattr(speakers, "_LEAST_TO_LEARN", 5)
    others = [
        replace(d, text=d.text.replace("'s lawyer", "'s rivals"), voices=()) for d in documents
    ]
    learned = speakers.fit_speakers(shipped, (documents + others) * 4)
    replace(shipped, speakers=learned).save(tmp_path)
    text = "Tom Reed's lawyer said that the dam was safe."
    assert speakers_in(text, shipped) == [None]
    assert speakers_in(text, StatementsModel.load(tmp_path)) == ["Tom Reed"]


def test_calibration_brings_confidence_to_the_share_that_is_right():
    outcomes = [(0.99, n % 10 > 0) for n in range(600)] + [(0.8, n % 2 > 0) for n in range(600)]
    slope, shift = fit_scaling(outcomes)
    assert expit(slope * logit([0.99, 0.8]) + shift) == pytest.approx([0.9, 0.5], abs=0.03)
