"""Corrections that meet other corrections, new articles and new models."""

from dataclasses import replace

import pytest
from demo_archive import articles_of, exported
from toy_models import article, blames, said
from visitor import Visitor

import bywhom

WIRE = 'Lena Marchand said "the ferry will not sail until the owners come back to the table".'
ARTICLES = [
    article("1", 'Ida Holm said "the bridge is late". Ida Holm reported Bo Lund blamed Ed Moss.'),
    article("2", 'Bo Lund said "the bridge is dear". Bo Lund blamed Ida Holm.'),
    article("3", 'Kate Brandt said "books are back". Ed Moss said "we won".'),
    article("4", 'Kate Brandt said "fines are gone". Ed Moss said "we lost".', "sport"),
    article("5", 'Kate Oduya said "the sums are wrong". Al Moss said "not mine".'),
    article("6", WIRE),
    article("7", WIRE),
]


@pytest.fixture
def town(archive, toy):
    archive.add(ARTICLES)
    return archive


def questions(archive):
    return {(doubt.kind, doubt.person, doubt.other) for doubt in archive.review()}


def test_a_reassigned_statement_stays_when_another_article_is_split_off(town):
    moss = town.person("Ed Moss").id
    town.reassign(said(town, "sums").id, moss)
    town.split(moss, "1")
    assert said(town, "sums").person == moss


def test_a_reassigned_statement_goes_with_its_own_article(town):
    town.reassign(said(town, "fines").id, "Ed Moss")
    new = town.split("Ed Moss", "4").value
    assert said(town, "fines").person == new


def test_a_code_goes_back_with_an_undone_merge_and_can_itself_be_undone(town):
    town.import_codes([{"name": "Bo Lund", "party": "Red"}])
    town.merge("Ida Holm", "Bo Lund")
    assert town.person("Ida Holm").codes == {"party": "Red"}
    town.undo()
    assert [person.name for person in town.people() if person.codes] == ["Bo Lund"]
    town.undo()
    assert town.info()["codes"] == []


def test_splitting_one_printing_off_leaves_one_total(town):
    town.split("Lena Marchand", "7")
    [tally], info = town.count(), town.info()
    assert len(town.said()) == tally.statements == info["statements"] == info["named_statements"]


def test_dismissing_a_person_leaves_one_total_of_opinions(town):
    town.dismiss("Ida Holm")
    assert (
        town.info()["opinions"] == len(town.opinions()) == len(town.article("2")["opinions"]) == 0
    )


def test_who_reported_an_opinion_follows_their_statement(town):
    def reporter():
        return next(by for _, target, by in blames(town) if target == "Ed Moss")

    report = said(town, "Bo Lund blamed").id
    town.rename("Ida Holm", "Ida K. Holm")
    assert reporter() == "Ida K. Holm"
    town.reassign(report, None)
    assert reporter() == ""
    town.undo()
    town.dismiss(report)
    assert reporter() == ""


def test_a_merge_keeps_the_first_name_and_a_typed_one_as_an_alias(town):
    town.rename("Kate Brandt", "K. Brandt-Ek")
    town.merge("Kate Oduya", "Kate Brandt")
    kate = town.person("K. Brandt-Ek")
    assert (kate.name, kate.aliases) == ("Kate Oduya", ("Kate Brandt", "K. Brandt-Ek"))


def test_saying_the_same_twice_is_one_entry(town):
    assert town.separate("Ed Moss", "Al Moss") == town.separate("Al Moss", "Ed Moss")
    town.undo()
    assert town.merge("Ed Moss", "Al Moss").id == 2


def test_a_correction_answers_only_its_own_question(town):
    before, ed, al = questions(town), town.person("Ed Moss").id, town.person("Al Moss").id
    pair = ("same person", *sorted([ed, al]))
    town.rename(ed, "Edward Moss")
    assert questions(town) == before
    town.merge(ed, al)
    assert pair not in questions(town)
    town.undo()
    assert pair in questions(town) == before
    town.split(ed, "1")
    assert before - questions(town) == {("article", ed, "1")}


def test_only_separate_forbids_a_later_join(town, toy):
    town.rename("Al Moss", "Albert Moss")
    town.merge("Al Moss", "Bo Lund")
    toy.linker = "surname"
    town.reanalyse()
    assert [person.name for person in town.people("Moss")] == ["Albert Moss"]
    toy.linker = "name"
    town.reanalyse()
    ed = town.person("Ed Moss").id
    town.separate(ed, "Al Moss")
    toy.linker = "surname"
    town.reanalyse()
    assert articles_of(town, ed) == {"1", "3", "4"}


@pytest.mark.parametrize("linker", ["name", "profile"])
@pytest.mark.parametrize("moved", [["4"], ["1", "3"]])
def test_after_a_split_a_newcomer_goes_to_the_side_that_it_is_like(town, toy, linker, moved):
    sides = town.person("Ed Moss").id, town.split("Ed Moss", moved).value
    old, new = sides if moved == ["4"] else sides[::-1]
    toy.linker = linker
    town.add([article("8", 'Ed Moss said "a draw".', "sport"), article("9", 'Ed Moss said "no".')])
    assert (articles_of(town, old), articles_of(town, new)) == ({"1", "3", "9"}, {"4", "8"})


def test_what_is_split_off_one_by_one_stays_apart(town):
    ed = town.person("Ed Moss").id
    first = town.split(ed, "4").value
    town.merge(al := town.person("Al Moss").id, ed)
    second = town.split(al, "3").value
    assert [articles_of(town, id) for id in (al, first, second)] == [{"1", "5"}, {"4"}, {"3"}]


def test_an_earlier_correction_can_be_undone_under_later_ones(town):
    first = town.merge("Ida Holm", "Bo Lund")
    town.merge("Ida Holm", "Al Moss")
    town.undo(first.id)
    assert articles_of(town, "Bo Lund") == {"1", "2"}
    assert town.person("Al Moss").name == "Ida Holm"
    split = town.split("Ed Moss", "4")
    town.rename(split.value, "Coach Moss")
    town.undo(split.id)
    assert (town.person(split.value).name, town.person(split.value).articles) == ("Ed Moss", 3)


def test_a_second_reassignment_replaces_the_first_and_the_history_has_the_words(town):
    statement = said(town, "sums").id
    town.reassign(statement, "Ida Holm")
    summary = town.reassign(statement, "Bo Lund").summary
    assert said(town, "sums").speaker == "Bo Lund"
    assert "“the sums are wrong”" in summary
    assert "by Ida Holm" in summary
    town.undo()
    assert said(town, "sums").speaker == "Ida Holm"


def test_an_opinion_is_corrected_by_itself(town, run):
    [row], statements = town.opinions(), town.said()
    opinion = row.evidence[0].id
    assert opinion in run("opinions", town.path).out
    run("amend", town.path, opinion, "--target", "topic:the toll", "--polarity", "positive")
    assert [(o.holder, o.target, o.stance) for o in town.opinions()] == [("Bo Lund", "toll", "for")]
    with pytest.raises(bywhom.CorrectionError, match="would be the same"):
        town.amend(opinion, target="Bo Lund")
    town.dismiss(opinion)
    assert (town.opinions(), town.said()) == ([], statements)


def test_an_opinion_is_corrected_on_its_page(town):
    [row], visitor = town.opinions(), Visitor(town)
    page = visitor.open("/opinions/evidence", holder=row.holder_id, target=row.target_id)
    assert "Amended" in visitor.press(page, "Amend", holder="Al Moss").text
    assert [each.holder for each in town.opinions()] == ["Al Moss"]
    visitor.press(page, "Not an opinion")
    assert town.opinions() == []


def test_an_opinion_whose_verb_is_outside_the_statement_moves_with_it(archive, toy, monkeypatch):
    def unlinked(article, analyse=toy.analyse):
        found = analyse(article)
        opinions = tuple(replace(each, statement=None) for each in found.analysis.opinions)
        return replace(found, analysis=replace(found.analysis, opinions=opinions))

    monkeypatch.setattr(toy, "analyse", unlinked)
    archive.add(ARTICLES[1:3])
    archive.reassign(said(archive, "Ida Holm").id, "Ed Moss")
    assert blames(archive) == [("Ed Moss", "Ida Holm", "")]


def test_ids_corrections_and_verdicts_outlive_a_model_that_moves_every_span(town, toy):
    town.reassign(said(town, "sums").id, "Ida Holm")
    town.judge(said(town, "dear").id, correct=True)
    before = town.said()
    toy.margin = 3
    town.reanalyse()
    assert [(s.id, s.speaker) for s in town.said()] == [(s.id, s.speaker) for s in before]
    assert said(town, "sums").text == 'e sums are wrong"'
    assert town.audit().judged == 1


def test_a_correction_waits_for_a_model_that_finds_its_statement(town, toy):
    statement = said(town, "sums").id
    town.reassign(statement, "Ida Holm")
    before = exported(town)
    toy.misses = "sums"
    town.reanalyse()
    with pytest.raises(bywhom.NotFoundError, match="no longer found in the article 5"):
        town.why(statement)
    toy.misses = None
    town.reanalyse()
    assert exported(town) == before
