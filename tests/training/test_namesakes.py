import json
import random
from dataclasses import replace

import numpy as np
import pytest
from link.invented import LIVES, career

from bywhom.errors import InputError, ModelError
from bywhom.link.people import NamesakesModel
from bywhom.link.profiles import pack, terms, unpack_context
from bywhom.link.vocabulary import Vocabulary
from bywhom.training.corpora import read_corpus
from bywhom.training.evaluate import evaluate
from bywhom.training.namesakes import train
from bywhom.training.namesakes.embedding import find_passages, learn_embedding
from bywhom.training.namesakes.examples import Seen, see
from bywhom.training.namesakes.pseudonyms import Cast
from bywhom.training.namesakes.scoring import labelled_blocks, link, predictions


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


def test_the_embedding_brings_together_the_words_of_one_career():
    careers = {"Zofia Quellmalz": "senator minister", "Erik Okaforu": "striker coach"}
    texts = [f"The {job} {name} left." for name, jobs in careers.items() for job in jobs.split()]
    texts = [f"Today {text}" for text in (*texts, "The mayor John Smith left.", "John Smith left.")]
    passages = find_passages(texts)
    assert passages.keys() == careers.keys()  # a common name may be several people's

    jobs = terms(" ".join(careers.values()))
    vocabulary = Vocabulary(jobs, np.ones(4), np.arange(4), 100 * np.eye(5, 4, dtype=np.int8))
    senator, minister, striker, coach, _ = learn_embedding(passages, vocabulary).astype(float)
    assert min(senator @ minister, striker @ coach) > max(0, senator @ coach, minister @ striker)
