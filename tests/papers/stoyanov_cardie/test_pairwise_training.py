import json
import re
import struct

import numpy as np
import pytest
from papers.stoyanov_cardie.toy_chains import record

import bywhom
from bywhom.analyse.coreference import resolve
from bywhom.analyse.mentions import find_phrases
from bywhom.errors import InputError, ModelError
from bywhom.language.parsing import parse_text
from bywhom.model_files import PAIRWISE_LEARNERS
from bywhom.papers.stoyanov_cardie.pairwise import PairwiseModel
from bywhom.papers.stoyanov_cardie.pairwise.features import FEATURES
from bywhom.papers.stoyanov_cardie.pairwise.svm import Svm
from bywhom.papers.stoyanov_cardie.training import train_pairwise
from bywhom.training.corpora import labelled_from_record

DOCUMENTS = [labelled_from_record(record(number)) for number in range(12)]


@pytest.fixture(scope="module")
def strip_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model") / "sources"
    train_pairwise(DOCUMENTS, None, "strip", folder)
    return folder


@pytest.mark.parametrize("learner", PAIRWISE_LEARNERS)
def test_each_learner_fits_its_examples_after_saving_and_loading(learner, tmp_path):
    train_pairwise(DOCUMENTS, DOCUMENTS[:2], learner, tmp_path)
    parse = parse_text(DOCUMENTS[0].text)
    phrases = find_phrases(parse)
    clusters = PairwiseModel.load(tmp_path).clusters(parse, phrases)
    of = {parse.wording(p.tokens): cluster for p, cluster in zip(phrases, clusters, strict=True)}
    assert of["Mary Holm"] == of["She"] == of["Holm"] != of["John Lind"] == of["He"] == of["Lind"]


def test_a_rule_model_holds_its_rules_as_text(strip_folder):
    rules = (strip_folder / "rules.txt").read_text(encoding="utf-8")
    assert re.search(r"^if [A-Z_]+ = \w+.* then link  \(\d+ right, 0 wrong\)$", rules, re.MULTILINE)


def test_a_marked_title_and_name_is_one_thing_with_the_name(strip_folder):
    parse = parse_text("Mayor Ida Holm spoke.")
    phrases = find_phrases(parse, [range(3)])
    assert PairwiseModel.load(strip_folder).clusters(parse, phrases) == [0, 0]


@pytest.mark.parametrize(("text", "clusters"), [("", []), ("Go!", []), ("She left.", [0])])
def test_a_text_without_pairs_is_no_trouble(text, clusters, strip_folder):
    parse = parse_text(text)
    assert PairwiseModel.load(strip_folder).clusters(parse, find_phrases(parse)) == clusters


def test_two_people_are_never_put_in_one_chain():
    links_everything = Svm((FEATURES["ALIAS"],), 0.0, np.zeros((0, 1)), np.zeros(1), 1.0)
    parse = parse_text("Paul Marsh met John Quist. He said Marsh was late.")
    found = resolve(parse, (), (), PairwiseModel("svm", links_everything))
    names = [found.chains[chain].name for chain in found.chain_of]
    assert names == ["Paul Marsh", "John Quist", "John Quist", "Paul Marsh"]


def test_the_command_trains_a_model_that_the_main_job_uses(run, tmp_path):
    # Labelled against the usual reading, so that the shipped model would answer otherwise.
    text = "Erik Lind left. David Holm stayed. He said that it was late."
    mentions = [
        {"start": text.index(words), "end": text.index(words) + len(words), "chain": chain}
        for words, chain in (("Erik Lind", "a"), ("David Holm", "b"), ("He", "a"))
    ]
    records = [{"id": number, "text": text, "mentions": mentions} for number in range(12)]
    (corpus := tmp_path / "corpus.jsonl").write_text("\n".join(map(json.dumps, records)))
    run("train", "sources", corpus, "--learner", "ripper", "-o", tmp_path / "rules")
    [article] = bywhom.annotate([{"text": text}], model=tmp_path / "rules", jobs=1)
    chains = {mention["start"]: mention["chain"] for mention in article["mentions"]}
    assert chains[text.index("He")] == chains[0] != chains[text.index("David")]


def test_damaged_arrays_are_a_model_error(tmp_path):
    svm = Svm((FEATURES["ALIAS"],), 0.0, np.zeros((0, 1)), np.ones(1), 0.0)
    PairwiseModel("svm", svm).save(tmp_path)
    packed = bytearray((tmp_path / "svm.npz").read_bytes())
    header = 30 + sum(struct.unpack_from("<HH", packed, 26))
    packed[header] = 0xFF  # the first array's data, so that the ZIP around it still opens
    (tmp_path / "svm.npz").write_bytes(packed)
    with pytest.raises(ModelError, match="damaged"):
        PairwiseModel.load(tmp_path)


def test_damaged_rules_are_a_model_error(strip_folder, tmp_path):
    PairwiseModel.load(strip_folder).save(tmp_path)
    (tmp_path / "rules.json").write_text('[{"if": [["ALIAS", "~", "C"]], "right": 1, "wrong": 0}]')
    with pytest.raises(ModelError, match="damaged"):
        PairwiseModel.load(tmp_path)


@pytest.mark.parametrize(
    ("mentions", "learner", "complaint"),
    [
        (0, "strip", "No mention has a chain"),
        (3, "svm", "nothing to learn"),
    ],
)
def test_what_cannot_be_trained_says_why(mentions, learner, complaint, tmp_path):
    document = labelled_from_record(record(0) | {"mentions": record(0)["mentions"][:mentions]})
    with pytest.raises(InputError, match=complaint):
        train_pairwise([document], None, learner, tmp_path)
