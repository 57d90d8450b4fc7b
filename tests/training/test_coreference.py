import json
from itertools import permutations

import pytest

from bywhom.analyse.coreference import Ranker, resolve
from bywhom.analyse.coreference.sieves import read_discourse
from bywhom.errors import InputError, ModelError
from bywhom.language.parsing import parse_text
from bywhom.training.coreference import train
from bywhom.training.coreference.free_labels import free_examples

MEN = ["Erik Lind", "Thomas Berg", "David Holm", "Peter Oakes", "James Dunn", "Robert Vance"]


def record(text, *mentions):
    marked = [
        {"start": (at := text.index(words)), "end": at + len(words), "chain": chain, "type": kind}
        for words, chain, kind in mentions
    ]
    return {"id": text, "text": text, "mentions": marked}


def story(first, second):
    """Labelled against the usual reading, so that only learning can get it right."""
    text = f"{first} met {second} on Monday. He said no."
    return record(text, (first, "a", "PER"), (second, "b", "PER"), ("He", "b", "PER"))


def corpus(folder, records):
    path = folder / "corpus.jsonl"
    path.write_text("\n".join(map(json.dumps, records)))
    return path


@pytest.fixture(scope="module")
def stories(tmp_path_factory):
    return corpus(tmp_path_factory.mktemp("corpus"), [story(*men) for men in permutations(MEN, 2)])


def names_in(text, model):
    parse = parse_text(text)
    found = resolve(parse, (), (), model)
    wordings = (parse.wording(phrase.tokens) for phrase in found.phrases)
    return {w: found.chains[chain].name for w, chain in zip(wordings, found.chain_of, strict=True)}


@pytest.mark.parametrize("use_dev", [False, True])
def test_the_default_learner_fits_its_examples_and_survives_saving(stories, tmp_path, use_dev):
    train([stories], stories if use_dev else None, None, tmp_path / "sources")
    model = Ranker.load(tmp_path / "sources")
    assert names_in("Paul Marsh met John Quist on Monday. He said no.", model)["He"] == "John Quist"


def test_damaged_trees_are_a_clear_error(stories, tmp_path):
    train([stories], None, None, tmp_path)
    (tmp_path / "persons.txt.gz").write_bytes(b"not trees")
    with pytest.raises(ModelError, match="incomplete or damaged"):
        Ranker.load(tmp_path)


def test_an_unknown_learner_is_refused_with_the_choices(stories, tmp_path):
    with pytest.raises(InputError, match="trees, strip"):
        train([stories], None, "forest", tmp_path)


@pytest.mark.parametrize(
    ("mentions", "message"),
    [([], "no mentions with a chain"), ([("Erik Lind", "a", "PER")], "nothing to learn")],
)
def test_a_corpus_without_the_needed_labels_is_refused(tmp_path, mentions, message):
    with pytest.raises(InputError, match=message):
        train([corpus(tmp_path, [record("Erik Lind left.", *mentions)])], None, None, tmp_path)


def free(*texts):
    return list(free_examples([read_discourse(parse_text(text), ()) for text in texts]))


def test_a_pronoun_is_a_free_example_only_where_gender_settles_it():
    settled, open_ = free(
        "Mary Berg met Thomas Lind. She left.", "Mary Berg met Susan Lind. She left."
    )
    assert settled["persons"].fit.tolist() == [0, 1]  # nearest first
    assert not len(open_["persons"].fit)


def test_a_role_is_a_free_example_where_other_articles_give_it():
    told = "Senator Mary Berg spoke."
    *_, untold = free(told, told, "Mary Berg met Susan Lind. The senator left.")
    assert untold["nouns"].fit.tolist() == [0, 1]
