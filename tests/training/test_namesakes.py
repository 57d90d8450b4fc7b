import json
import random
from dataclasses import replace

import numpy as np
import pytest
from link.invented import LIVES, career

from bywhom.errors import InputError, ModelError
from bywhom.link.passages import passage_of
from bywhom.link.people import NamesakesModel
from bywhom.link.profiles import pack, terms, unpack_context
from bywhom.link.vocabulary import Vocabulary
from bywhom.training.corpora import read_corpus
from bywhom.training.corpora.annotated import labelled_from_record
from bywhom.training.evaluate import evaluate
from bywhom.training.namesakes import train
from bywhom.training.namesakes.examples import Seen, see
from bywhom.training.namesakes.passages import find_passages
from bywhom.training.namesakes.pseudonyms import Cast
from bywhom.training.namesakes.scoring import labelled_blocks, link, predictions
from bywhom.training.namesakes.shortcuts import around_labels


def article(name, role, number):
    subject, (employer, town) = LIVES[role]
    words = random.Random(f"{name}{number}").sample(subject.split(), 5)
    text = f"{name}, a {role} at {employer} in {town}, spoke of the {', the '.join(words)}."
    mention = {"start": 0, "end": len(name), "entity": f"{name} {role}", "query": name}
    return {"id": f"{name} {role} {number}", "text": text, "mentions": [mention]}


def write(path, articles):
    path.write_text("".join(json.dumps(one) + "\n" for one in articles), encoding="utf-8")
    return path


@pytest.mark.parametrize("learner", ["maxent", "paper"])
def test_a_model_learns_its_labels_and_keeps_them_when_saved(tmp_path, learner):
    names = ("John Smith", "Mary Turner", "David Lind")
    articles = [article(name, role, n) for name in names for role in LIVES for n in range(3)]
    corpus = write(tmp_path / "labels.jsonl", articles)
    train([corpus], corpus, learner, tmp_path / "namesakes")

    documents = read_corpus(corpus)
    seen = see(documents)
    people = link(seen, labelled_blocks(seen), NamesakesModel.load(tmp_path / "namesakes"))
    assert evaluate("namesakes", documents, predictions(documents, seen, people))["b3_f1"] == 100

    (tmp_path / "namesakes" / "pairs.json").write_text("{")
    with pytest.raises(ModelError, match="damaged"):
        NamesakesModel.load(tmp_path / "namesakes")


@pytest.mark.parametrize(
    ("articles", "learner", "message"),
    [
        ([article("Ida Holm", "surgeon", 0)], "forest", "maxent"),
        ([{"id": "a", "text": "Ida Holm spoke."}], None, "entity"),
        ([article("Ida Holm", "surgeon", 0)], None, "two articles"),
        ([article("Ida Holm", "surgeon", n) for n in range(2)], None, "two people"),
    ],
)
def test_what_cannot_be_learned_from_is_a_clear_error(tmp_path, articles, learner, message):
    with pytest.raises(InputError, match=message):
        train([write(tmp_path / "labels.jsonl", articles)], None, learner, tmp_path / "namesakes")


def test_a_pseudonym_leaves_no_trace_of_the_real_name():
    def seen(one):
        context = unpack_context(one.context)
        context = context._replace(words=context.words | {"quellmalz": 3})
        return Seen(replace(one, context=pack(context)), None, (), "")

    cast = Cast(map(seen, career("Zofia Quellmalz", "surgeon", 3)))
    renamed = cast.namesakes("John Smith", [2])
    assert [(one.sighting.name, one.person) for one in renamed] == [
        ("John Smith", "zofia quellmalz")
    ] * 2
    assert not any("quellmalz" in unpack_context(one.sighting.context).words for one in renamed)


def test_passages_are_grouped_by_uncommon_names_and_leave_the_name_out():
    names = ("Sophia Quellmalz", "John Smith")
    texts = [f"Today the {job} {name} left town early" for name in names for job in LIVES]
    [passages] = find_passages(texts)  # a common name may be several people's
    assert [list(passage.before) for passage in passages] == [[job] for job in LIVES]
    assert not any("quellmalz" in part for passage in passages for part in passage)


def test_the_network_learns_which_words_go_with_one_career_and_is_saved_whole(tmp_path):
    pytest.importorskip("torch")
    from bywhom.training.namesakes.network import learn_network

    def passage(job):
        return passage_of("Ida Holm", [job], [job, "holm"], {job: 1})

    jobs = terms("senator minister striker coach")
    vocabulary = Vocabulary(jobs, np.ones(4), np.arange(4), 64 * np.eye(5, 4, dtype=np.int8))
    careers = [list(map(passage, jobs[:2])), list(map(passage, jobs[2:]))]
    vocabulary.network = learn_network(careers, vocabulary, steps=100)
    vocabulary.save(tmp_path / "vocabulary.npz")

    senator, minister, striker, _ = map(
        Vocabulary.load(tmp_path / "vocabulary.npz").read, map(passage, jobs)
    )
    same, other = (
        senator.vector @ one.vector + senator.offset + one.offset for one in (minister, striker)
    )
    assert same > 0 > other


def test_only_the_sentences_near_a_label_are_kept_and_in_their_places():
    filler = "The harbour was closed for the winter months. " * 8
    text = f"{filler}\nIda Holm spoke.\n{filler}\nLater, Holm left.\n{filler}"
    start = text.index("Ida")
    mention = {"start": start, "end": start + 8, "entity": "ida"}
    kept = around_labels(labelled_from_record({"id": "a", "text": text, "mentions": [mention]}))
    assert all(ours in (theirs, "\n") for ours, theirs in zip(kept, text, strict=True))
    assert kept.count("Holm") == 2
    assert kept.count("harbour") < text.count("harbour")
