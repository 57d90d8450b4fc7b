import json

import pytest

from bywhom.errors import InputError
from bywhom.training.corpora import labelled_from_record
from bywhom.training.evaluate import TASKS, evaluate, unlabelled
from bywhom.training.evaluate.statements import same_name

TEXT = "Ida Holm met Lind. She said it was late, and Lind said no."
HOLM, LIND, SHE, LIND_AGAIN = (0, 8), (13, 17), (19, 22), (45, 49)
SAID, LATE, SAID_AGAIN, NO = (23, 27), (28, 39), (50, 54), (55, 57)


def document(name="a", **parts):
    return labelled_from_record({"id": name, "text": TEXT, **parts})


def mentions(key, labels, **shared):
    return [{"start": s, "end": e, key: label, **shared} for (s, e), label in labels.items()]


CHAINS = document(mentions=mentions("chain", {HOLM: 1, LIND: 2, SHE: 1, LIND_AGAIN: 2}))


def test_chains_match_the_best_fitting_mention_and_leave_a_missing_one_alone():
    guess = document(mentions=mentions("chain", {(0, 17): "z", (4, 8): "x", LIND: "x", SHE: "x"}))
    assert evaluate("chains", [CHAINS], [guess]) == {
        "b3_p": 66.7,
        "b3_r": 75.0,
        "b3_f1": 70.6,
        "pair_p": 33.3,
        "pair_r": 50.0,
        "pair_f1": 40.0,
    }


def test_a_missing_document_counts_as_wrong_and_is_reported(caplog):
    assert evaluate("chains", [CHAINS], [document("other")])["b3_r"] == 50
    assert "lacks 1 of the 1 documents" in caplog.text


def test_pronouns_are_scored_by_gender():
    names = mentions("chain", {HOLM: "A", LIND: "B"}, type="name")
    gold = document(mentions=names + mentions("chain", {SHE: "A"}, type="pronoun"))
    guess = document(mentions=mentions("chain", {HOLM: 0, LIND: 0, SHE: 0}))
    assert evaluate("pronouns", [gold], [guess]) == {"f1": 66.7, "he_f1": 0, "she_f1": 66.7}


def test_people_are_scored_across_documents():
    def corpus(people):
        return [
            document(str(n), meta={"query": "Lind"}, mentions=mentions("entity", {LIND: person}))
            for n, person in enumerate(people)
        ]

    expected = {"b3_p": 55.6, "b3_r": 100, "b3_f1": 71.4}
    assert evaluate("entities", corpus("aab"), corpus("xxx")) == expected
    assert evaluate("namesakes", corpus("aab"), corpus("xxx")) == expected | {
        "shared_names_f1": 71.4
    }


def test_statements_need_their_source_and_speakers_their_name():
    first = {"source": SHE, "content": [LATE], "speaker": "Ida Holm"}
    second = {"source": LIND_AGAIN, "content": [NO], "speaker": "Lind"}
    stray = {"source": HOLM, "content": [LIND], "speaker": "Ida Holm"}
    gold = [document(statements=[first, second])]
    guess = [document(statements=[first, second | {"source": SHE, "speaker": "Holm"}, stray])]
    figures = evaluate("statements", gold, guess)
    assert (figures["p"], figures["r"], figures["content_r"]) == (33.3, 50, 100)
    assert evaluate("speakers", gold, guess) == {"p": 50, "r": 50, "f1": 50, "strict_p": 33.3}


@pytest.mark.parametrize(
    ("gold", "guess", "same"),
    [
        ("Ida Holm", "I. B. Holm", True),
        ("Holm", "Ida Holm", True),
        ("Ida Holm", "Holm", False),
        ("Ida Holm", "Maja Holm", False),
        ("Erik Lind Jr.", "Erik Lind", False),
        ("", "", False),
    ],
)
def test_names_agree_by_surname_initial_and_generation(gold, guess, same):
    assert same_name(gold, guess) is same


def test_stance_is_scored_on_the_cues_that_were_found():
    against = {"source": SHE, "cue": SAID, "attitudes": [{"type": "sentiment-neg"}]}
    plain = {"source": LIND_AGAIN, "cue": SAID_AGAIN, "attitudes": []}
    gold = document(meta={"has_attitudes": True}, statements=[against, plain])
    figures = evaluate(
        "stance", [gold], [document(statements=[{"cue": SAID, "polarity": "negative"}])]
    )
    assert (figures["coverage"], figures["negative_f1"], figures["macro_f1"]) == (50, 100, 33.3)


def test_an_opinion_must_point_the_right_way():
    def sentence(name, holder, target):
        opinion = {"holder": holder, "target": target, "polarity": "negative"}
        return document(name, mentions=mentions("chain", {HOLM: 1, LIND: 2}), opinions=[opinion])

    gold = [sentence("a", HOLM, LIND), sentence("b", HOLM, LIND)]
    figures = evaluate("opinions", gold, [gold[0], sentence("b", LIND, HOLM)])
    assert figures == {"p": 50, "r": 50, "f1": 50, "accuracy": 50, "macro_f1": 66.7}


@pytest.mark.parametrize("task", TASKS)
def test_a_corpus_without_the_labels_is_refused(task):
    with pytest.raises(InputError, match=f"cannot score {task}"):
        evaluate(task, [document()], [document()])


def test_a_changed_text_or_an_unknown_task_is_refused():
    with pytest.raises(InputError, match="another text"):
        evaluate("chains", [CHAINS], [labelled_from_record({"id": "a", "text": "Other."})])
    with pytest.raises(InputError, match="Choose one of: chains"):
        evaluate("chain", [CHAINS], [CHAINS])


def test_unlabelled_records_give_no_answers_away():
    marked = mentions("chain", {HOLM: 1}, type="anchor") + mentions("chain", {SHE: 1})
    gold = [document(meta={"title": "Late", "query": "Holm"}, mentions=marked)]
    bare = {"id": "a", "text": TEXT, "meta": {"title": "Late"}}
    assert list(unlabelled(gold, keep_mentions=False)) == [bare]
    assert list(unlabelled(gold, keep_mentions=True)) == [
        bare | {"mentions": [{"start": 19, "end": 22}]}
    ]


def test_a_native_corpus_scores_a_prediction_made_from_its_own_text(tmp_path):
    gold, predicted = tmp_path / "gold.conll", tmp_path / "out.jsonl"
    gold.write_text("#begin document (a)\n0 Holm (1)\n1 hid -\n2 herself (1)\n#end document\n")
    [record] = unlabelled(gold, keep_mentions=True)
    record["mentions"] = [mention | {"chain": "c"} for mention in record["mentions"]]
    predicted.write_text(json.dumps(record))
    assert evaluate("chains", gold, predicted)["pair_f1"] == 100


def test_each_found_name_can_match_one_labelled_name():
    gold = document(mentions=mentions("type", {HOLM: "PER", LIND: "PER", LIND_AGAIN: "PER"}))
    found = mentions("form", {(0, 17): "name", SHE: "pronoun", LATE: "name"}, type="PER")
    assert evaluate("names", [gold], [document(mentions=found)]) == {"p": 50, "r": 33.3, "f1": 40}


def test_voices_leave_out_nested_speech_and_doubtful_labels():
    first, second = (0, 18), (19, 58)
    voices = [
        {"speaker": "Ida Holm", "sentence": second},
        {"speaker": "Lind", "sentence": second},
        {"speaker": "Ida Holm", "sentence": first, "sure": False},
    ]
    statements = [
        {"content": [LATE], "speaker": "Holm"},
        {"content": [LIND], "speaker": "Holm"},
        {"content": [(40, 57)], "speaker": "Lind", "parent": 0},
    ]
    gold = document(sentences=[first, second], voices=voices)
    figures = evaluate("voices", [gold], [document(statements=statements)])
    assert (figures["p"], figures["r"], figures["quoted_r"]) == (100, 50, 50)


def test_stances_count_once_an_article_at_the_default_confidence():
    def opinion(holder, target, polarity, confidence):
        ids = {"holder_id": holder, "target_id": target, "confidence": confidence}
        return {"holder": HOLM, "target": LIND, "polarity": polarity, **ids}

    stances = [
        {"holder": "Ida Holm", "target": "Lind", "polarity": "negative"},
        {"holder": "Lind", "target": "Ida Holm", "polarity": "positive"},
    ]
    guess = document(
        mentions=mentions("entity", {HOLM: "h", LIND: "l"}, form="name"),
        opinions=[
            opinion("h", "l", "negative", 0.6),
            opinion("h", "l", "negative", 0.9),
            opinion("l", "h", "positive", 0.59),
            opinion("l", "h", "negative", 0.7),
            opinion("l", "topic:delay", "negative", 0.7),
        ],
    )
    figures = evaluate("stances", [document(stances=stances)], [guess])
    assert figures == {"p": 50, "r": 50, "f1": 50, "positive_r": 0, "negative_r": 100}


def test_roles_allow_for_other_wordings_and_count_a_missed_person_as_wrong():
    holm = {"name": "Ida Holm", "role": "politician", "organisation": "the Senate", "party": "R"}
    gold = document(people=[holm, {"name": "Lind", "role": "expert"}])
    guess = document(people=[holm | {"name": "Holm", "organisation": "Senate", "party": "GOP"}])
    figures = evaluate("roles", [gold], [guess])
    assert [figures[key] for key in ("p", "r", "organisation_f1", "party_f1")] == [
        100,
        50,
        100,
        100,
    ]
