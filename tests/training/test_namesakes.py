import json
import random
from dataclasses import replace

import pytest
from link.invented import LIVES, career

from bywhom.analyse.coreference import CoreferenceModel
from bywhom.errors import InputError, ModelError
from bywhom.link.people import NamesakesModel
from bywhom.link.profiles import pack, unpack_context
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import read_corpus
from bywhom.training.evaluate import evaluate
from bywhom.training.namesakes import train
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


def test_a_model_learns_its_labels_and_keeps_them_when_saved(tmp_path):
    names = ("John Smith", "Mary Turner", "David Lind")
    articles = [article(name, role, n) for name in names for role in LIVES for n in range(3)]
    corpus = write(tmp_path / "labels.jsonl", articles)
    train([corpus], corpus, "maxent", tmp_path / "namesakes")

    documents = read_corpus(corpus)
    seen = see(documents, CoreferenceModel.load(SHIPPED / "sources"))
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
