import json

import pytest
from demo_archive import articles_of, exported, named_in, statement_with
from hypothesis import given, settings
from hypothesis import strategies as st

import bywhom
from bywhom.store import blocks
from bywhom.store.audit import wilson_interval

MORE_COACHING = {
    "id": "later",
    "date": "2024-02-01",
    "text": "Vellmouth Rovers head coach Peter Walsh said that the football club needed a striker "
    "to stay in the league this season. Captain Dario Benn will miss Saturday's match.",
}


@pytest.fixture
def engineer(demo):
    return named_in(demo, "Peter Walsh", "demo-02").id


@pytest.fixture
def coach(demo):
    return named_in(demo, "Peter Walsh", "demo-03").id


@pytest.mark.parametrize("small_block", [60, 1], ids=["afresh", "with summaries"])
def test_a_merge_binds_later_additions(demo, engineer, coach, monkeypatch, small_block):
    monkeypatch.setattr(blocks, "SMALL_BLOCK", small_block)
    demo.merge(engineer, coach)
    demo.add([MORE_COACHING])
    assert [(p.id, p.articles) for p in demo.people("Peter Walsh")] == [(engineer, 8)]
    assert demo.person(coach).id == engineer


def test_every_kind_of_correction_survives_reanalysis(demo, coach):
    demo.merge("Ruth Calloway", "Mei Lindgren")  # names from different blocks
    demo.split(coach, ["demo-15"])
    demo.rename("Ida Holm", "Ida K. Holm")
    demo.dismiss("Anders Kivela")
    demo.dismiss(statement_with(demo, "blank cheque").id)
    demo.reassign(statement_with(demo, "talks would start").id, "Lena Marchand")
    demo.reassign(statement_with(demo, "had the soil reports").id, None)
    before = exported(demo), demo.people()
    demo.reanalyse(everything=True, jobs=1)
    assert (exported(demo), demo.people()) == before


def test_a_split_moves_the_articles_and_their_statements_and_stays(demo, coach):
    new = demo.split(coach, ["demo-15"]).value
    demo.add([MORE_COACHING])
    assert articles_of(demo, new) - {"later"} == {"demo-15"}
    assert articles_of(demo, coach) - {"later"} == {"demo-03", "demo-06"}
    assert statement_with(demo, "best young keeper").person == new


def test_a_confirmed_article_stays_with_its_person_and_leaves_the_queue(demo, coach, monkeypatch):
    monkeypatch.setattr("bywhom.store.review._SURE", 1.1)
    assert (coach, "demo-15") in [(doubt.person, doubt.other) for doubt in demo.review()]
    demo.confirm(coach, "demo-15")
    demo.reanalyse()
    assert (coach, "demo-15") not in [(doubt.person, doubt.other) for doubt in demo.review()]
    assert articles_of(demo, coach) == {"demo-03", "demo-06", "demo-15"}
    with pytest.raises(bywhom.CorrectionError, match="contradicts correction 1"):
        demo.split(coach, "demo-15")


def test_a_split_needs_some_but_not_all_of_the_persons_articles(demo, coach):
    with pytest.raises(bywhom.CorrectionError, match="is not in the article demo-01"):
        demo.split(coach, "demo-01")
    with pytest.raises(bywhom.CorrectionError, match="not all"):
        demo.split(coach, articles_of(demo, coach))


def test_reassigning_moves_every_printing_and_both_counts(demo):
    holm, renner = demo.person("Ida Holm"), demo.person("Tobias Renner")
    demo.reassign(statement_with(demo, "had the soil reports").id, renner.id)
    moved = statement_with(demo, "had the soil reports")
    assert (moved.speaker, moved.printed, moved.confidence) == ("Tobias Renner", 2, 1)
    assert demo.person(holm.id).statements == holm.statements - 1
    assert demo.person(renner.id).statements == renner.statements + 1
    assert "The model had named Ida Holm." in demo.why(moved.id).opposing


def test_a_correction_holds_for_a_reprint_that_is_added_later(demo):
    demo.reassign(statement_with(demo, "had the soil reports").id, "Tobias Renner")
    demo.dismiss(statement_with(demo, "go to arbitration").id)
    demo.add([{"text": demo.article("demo-08")["text"], "date": "2023-07-10"}])
    moved = statement_with(demo, "had the soil reports")
    assert (moved.speaker, moved.printed) == ("Tobias Renner", 3)
    assert demo.said(about="company arbitration") == []


def test_a_reassigned_statement_outlives_the_removal_of_the_speakers_other_articles(demo):
    demo.reassign(statement_with(demo, "talks would start").id, "Lena Marchand")
    demo.remove(["demo-08", "demo-09"])
    assert statement_with(demo, "talks would start").speaker == "Lena Marchand"


def test_an_opinion_goes_with_its_statement(archive):
    archive.add([{"text": 'Bo Lund arrived. "Ida Holm is a liar," Tobias Renner said.'}])
    [said] = archive.said()
    archive.reassign(said.id, "Bo Lund")
    assert [summary.holder for summary in archive.opinions(about="Ida Holm")] == ["Bo Lund"]
    archive.undo()
    archive.dismiss(said.id)
    assert archive.opinions() == []


def test_a_dismissed_person_names_no_statement(demo):
    demo.dismiss("Anders Kivela")
    assert demo.people("Kivela") == []
    assert statement_with(demo, "cannot wait").speaker is None
    with pytest.raises(bywhom.NotFoundError, match=r"dismissed.*undo ARCHIVE 1"):
        demo.said("Anders Kivela")


def test_merged_outlets_stay_merged_in_later_additions(demo):
    demo.merge_outlets("Harbour Post", "Coastal Wire")
    demo.add([MORE_COACHING | {"outlet": "Coastal Wire"}])
    assert [t.group["outlet"] for t in demo.count(by="outlet")] == [
        "Harbour Post",
        "Vellmouth Courier",
    ]
    with pytest.raises(bywhom.CorrectionError):
        demo.merge_outlets("Coastal Wire", "Harbour Post")
    demo.undo()
    assert len(demo.articles(outlet="Coastal Wire")) == 4


def test_a_contradiction_is_explained_and_not_applied(demo, engineer, coach):
    coaching = articles_of(demo, coach)
    demo.merge(engineer, coach)
    with pytest.raises(bywhom.CorrectionError, match=r"contradicts correction 1.*undo ARCHIVE 1"):
        demo.split(engineer, coaching)
    new = demo.split(engineer, "demo-15").value
    with pytest.raises(bywhom.CorrectionError, match="contradicts correction 2"):
        demo.merge(new, engineer)
    statement = statement_with(demo, "blank cheque").id
    demo.dismiss(statement)
    with pytest.raises(bywhom.CorrectionError, match="contradicts correction 3"):
        demo.reassign(statement, "Ida Holm")
    assert len(demo.history()) == 3


@settings(max_examples=25)
@given(st.data())
def test_undoing_any_corrections_gives_the_archive_back(demo_file, tmp_path_factory, data):
    path = tmp_path_factory.mktemp("undo") / "demo.db"
    path.write_bytes(demo_file.read_bytes())
    demo = bywhom.Archive(path)
    before = exported(demo), demo.people()

    def pick(rows):
        return data.draw(st.sampled_from([row.id for row in rows]))

    def person():
        return pick(demo.people(limit=4))

    corrections = [
        lambda: demo.merge(person(), person()),
        lambda: demo.separate(person(), person()),
        lambda: demo.split(who := person(), pick(demo.articles(who))),
        lambda: demo.confirm(who := person(), pick(demo.articles(who))),
        lambda: demo.rename(person(), "Someone Else"),
        lambda: demo.dismiss(person()),
        lambda: demo.dismiss(pick(demo.said())),
        lambda: demo.reassign(pick(demo.said()), person()),
    ]
    for correct in data.draw(st.lists(st.sampled_from(corrections), max_size=5)):
        try:
            correct()
        except bywhom.CorrectionError:
            continue
        assert demo.people() == demo.people(since="1900")  # the summaries keep up
    for _ in demo.history():
        demo.undo()
    assert (exported(demo), demo.people()) == before


def test_corrections_are_exported_as_labels(demo, engineer, coach):
    demo.separate(engineer, coach)
    records = list(map(json.loads, exported(demo, labels=True).splitlines()))
    assert {record["id"] for record in records} == articles_of(demo, engineer) | articles_of(
        demo, coach
    )
    assert {m["entity"] for record in records for m in record["mentions"]} == {
        engineer,
        coach,
        None,
    }


def test_the_review_queue_drops_what_has_been_settled(demo, monkeypatch):
    monkeypatch.setattr("bywhom.store.review._SURE", 1.1)
    queue = demo.review()
    at_risk = [doubt.risk * doubt.statements for doubt in queue]
    assert at_risk[0] == max(at_risk) > 0
    doubt = next(doubt for doubt in queue if doubt.kind == "speaker")
    demo.reassign(doubt.other, doubt.person)
    assert doubt.other not in [each.other for each in demo.review()]


def test_an_audit_is_seeded_and_is_not_flattered_by_corrections(demo):
    sample = demo.audit(size=10, seed=3).unjudged
    assert sample == demo.audit(size=10, seed=3).unjudged != demo.audit(size=10, seed=4).unjudged
    demo.dismiss(sample[0].id)
    for said in sample:
        demo.judge(said.id, correct=said != sample[0])
    result = demo.audit(size=10, seed=3)
    assert (result.judged, result.precision, result.unjudged) == (10, 0.9, [])
    assert result.interval == pytest.approx((0.5958, 0.9821), abs=1e-4)


@given(st.integers(1, 500), st.floats(0, 1))
def test_the_interval_holds_the_estimate(total, share):
    right = round(share * total)
    low, high = wilson_interval(right, total)
    assert 0 <= low <= right / total + 1e-9 <= high + 2e-9 <= 1 + 2e-9


def test_removing_an_article_recounts_whoever_was_given_a_statement_in_it(demo):
    before = demo.person("Ruth Calloway").statements
    [said, *_] = demo.said("Dario Benn", until="2023-02")
    demo.reassign(said.id, "Ruth Calloway")
    demo.remove(said.article)
    assert demo.person("Ruth Calloway").statements == before
