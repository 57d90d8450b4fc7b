from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.link.concepts.features import FEATURES, GROUPS, Record, hit_queries, pair_features
from bywhom.link.concepts.statistics import ConceptStatistics
from bywhom.link.concepts.words import WordFrequencies, content_words
from bywhom.training.namesakes.text_index import TextIndex

NAME = "Ida Holm"
HEADS = ["coach", "mayor", "poet"]
RECORDS = st.lists(
    st.tuples(st.sampled_from(["ida holm", "bo lind", "al dahl"]), st.sampled_from(HEADS)),
    min_size=1,
    max_size=12,
)


def record(*heads, sentence=""):
    return Record(heads, frozenset(heads), content_words(sentence))


def compare(first, second, name=NAME, texts=()):
    hits = TextIndex(texts).hits(hit_queries(name, [first, second]))
    return dict(zip(FEATURES, pair_features(name, [first], [second], hits)[0, 0], strict=True))


def share(part, whole):
    return part / whole if whole else 0


@given(RECORDS)
def test_p1_to_p4_are_shares_of_the_pairs_of_other_names(records):
    found = ConceptStatistics.count(records, Counter()).estimates(HEADS, without="Ida M. Holm")
    pairs = list(permutations([r for r in records if r[0] != "ida holm"], 2))
    every = Counter((a, b) for (_, a), (_, b) in pairs)
    same = Counter((a, b) for (one, a), (other, b) in pairs if one == other)
    leading = Counter(a for a, _ in same.elements())
    for (i, a), (j, b) in product(enumerate(HEADS), repeat=2):
        joint = same[a, b]
        assert [table[i, j] for table in found] == pytest.approx(
            [
                joint,
                share(joint, every[a, b]),
                share(joint, same.total()),
                share(joint, leading[a]) + share(joint, leading[b]),
                share(joint, leading[a] + leading[b]),
            ]
        )


def test_the_tables_survive_saving(tmp_path):
    records = [("bo lind", "coach"), ("bo lind", "coach"), ("bo lind", "mayor")]
    ConceptStatistics.count(records, {"bo lind": 7}).save(tmp_path)
    loaded = ConceptStatistics.load(tmp_path)
    assert (loaded.records("Bo Lind"), loaded.articles("Bo Lind")) == (3, 7)
    assert loaded.estimates(["coach", "mayor", "poet"], NAME).joint[0].tolist() == [2, 2, 0]

    WordFrequencies.count(["The mayor's bridge."] * 5 + ["Rare"]).save(tmp_path)
    assert WordFrequencies.load(tmp_path) == WordFrequencies(
        {"bridge": 5, "mayor": 5, "the": 5}, total=16
    )


def test_hits_count_abbreviated_titles_and_ignore_other_people():
    texts = ["Sen. Ida Holm, a coach", "Senator Ida Holm", "Ida Holm, senator", "coach Ida Holm"]
    found = compare(record("senator"), record("coach"), texts=texts)
    assert [found[name] for name in GROUPS["hits"]] == pytest.approx([np.log(2), np.log(2), 1 / 5])
    assert found["hit_fame"] == pytest.approx(np.log(5))
    assert compare(record("senator"), record("coach"), texts=[*texts, "coach Bo Lind"]) == found


def test_a_rare_shared_word_weighs_more_and_stop_words_nothing():
    rare, common, none = (
        compare(record(sentence=f"The {word} won"), record(sentence=f"the {word} lost"))
        for word in ("oboe", "government", "other")
    )
    assert rare["sentence_count"] == common["sentence_count"] > none["sentence_count"] == 0
    assert rare["sentence_tf"] > common["sentence_tf"]


def test_the_shipped_statistics_know_careers_and_fame_without_an_archive():
    usual, odd = (compare(record("senator"), record(head)) for head in ("candidate", "oboist"))
    assert usual["p1_seen_20_up"] > 0 == usual["p1_seen_1"]
    assert not any(odd[name] for name in GROUPS["statistics"])
    famous = compare(record(), record(), name="Angela Merkel")
    assert min(famous["name_fame"], famous["hit_fame"]) > 3 > usual["hit_fame"] == 0


def test_features_are_symmetric_and_take_the_best_of_several_heads():
    records = [
        record("senator"),
        record("mayor"),
        record("poet"),
        record("mayor", "poet"),
        record(),
    ]
    table = pair_features(NAME, records, records, {})
    assert np.array_equal(table, table.swapaxes(0, 1))
    assert np.array_equal(table[0, 3], np.maximum(table[0, 1], table[0, 2]))
    assert not table[0, 4, len(GROUPS["name"]) :].any()
