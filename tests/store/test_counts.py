import csv
import io
import sqlite3
from contextlib import closing

import pytest
from demo_archive import statement_with
from visitor import Visitor

from bywhom import InputError
from bywhom.results import NOBODY


def plant(news, statement, **columns):
    """What a model might have found, whichever model is shipped."""
    with closing(sqlite3.connect(news.path)) as db, db:
        for name, value in columns.items():
            db.execute(
                f"UPDATE found_statements SET {name} = ? WHERE id = ?", (value, statement.id)
            )


def test_beliefs_and_hearsay_count_only_when_they_are_named(news):
    plant(news, calm := statement_with(news, "It is calm"), kind="belief")
    news.reassign(calm.id, "Bo Lund")  # so that the stored totals are made again

    def speakers(**filters):
        return {said.speaker for said in news.said(**filters)} & {"Bo Lund", "Sam Reed"}

    assert speakers() == set()
    assert speakers(kinds="belief") == speakers(where_not={"kind": "direct"}) == {"Bo Lund"}
    assert speakers(where={"hearsay": True}) == {"Sam Reed"}
    assert speakers(kinds="all") == {"Bo Lund", "Sam Reed"}
    default = len(news.said())
    totals = [
        sum(tally.statements for tally in news.count(by=by))
        for by in ([], ["kind"], ["hearsay"], ["kind", "hearsay"])
    ]
    assert totals == [default, default + 1, default + 1, default + 2]
    assert (news.info()["statements"], news.info()["other_statements"]) == (default, 2)


def test_hearsay_does_not_make_anyone_quoted(news):
    assert news.person("Sam Reed").statements == 0
    assert [person.statements for person in news.people("Sam Reed", kinds="all")] == [1]


def test_the_kinds_of_source_add_up_and_a_least_confidence_only_thins_the_named(demo):
    [whole], said = demo.count(), demo.said()
    parts = [whole.named, whole.organisations, whole.unnamed, whole.no_source]
    types = [each.source_type for each in said]
    assert parts == [types.count(name) for name in ("person", "organisation", "unnamed", "none")]
    plant(demo, next(s for s in said if s.speaker and s.printed == 1), model_confidence=0.5)
    [sure] = demo.count(min_confidence=0.6)
    assert sure.named == len(demo.said(min_confidence=0.6)) < whole.named
    assert [sure.organisations, sure.unnamed, sure.no_source] == parts[1:]
    assert sure.unnamed > 0


def test_shares_are_of_the_known_and_the_unknown_stand_apart(news, run):
    rows = {tally.group["pronoun"]: tally for tally in news.count(by="pronoun")}
    assert {value: (row.people, row.share) for value, row in rows.items()} == {
        "she": (1, 0.5),
        "he": (1, 0.5),
        None: (1, None),
        NOBODY: (0, None),
    }
    assert (rows[None].unnamed, rows[NOBODY].named) == (0, 0)
    assert rows["she"].statement_share + rows["he"].statement_share == pytest.approx(1)
    assert len(news.said(where={"pronoun": NOBODY})) == rows[NOBODY].statements
    assert "whose pronoun is known" in run("count", news.path, "--by", "pronoun").out


def test_groups_come_largest_first_unless_they_have_an_order(demo):
    sizes = [tally.statements for tally in demo.count(by="outlet")]
    assert sizes == sorted(sizes, reverse=True)
    months = [tally.group["month"] for tally in demo.count(by="month")]
    assert months == sorted(months)
    top = demo.count(by="outlet", limit=1)
    assert (top, top.total) == (demo.count(by="outlet")[:1], len(sizes))


def test_a_denial_shows_wherever_the_statement_does(news, run, tmp_path):
    text = "Governor Nora Pell said that she took bribes."
    news.add([{"id": "denial", "text": text}], jobs=1)
    [said] = news.said("Nora Pell")
    start = text.index("said")
    plant(news, said, denial_start=start, denial_end=start + 4, model_confidence=0.6)
    [denied] = news.said(where={"denied": "yes"})
    assert (denied.denial, denied.text) == ("said", f"said {said.text}")
    assert "denial: said" in run("said", news.path, "Nora Pell").out
    assert news.article("denial")["statements"][0]["denial"] == [start, start + 4]
    assert any(doubt.question.endswith(denied.text) for doubt in news.review())
    news.export(tmp_path / "tables", format="csv")
    table = io.StringIO((tmp_path / "tables" / "statements.csv").read_text("utf-8-sig"))
    rows = [row for row in csv.DictReader(table) if row["denied"] == "1"]
    assert [(row["denial"], row["text"]) for row in rows] == [("said", denied.text)]
    for address in ("/statements?about=bribe", f"/statements/{said.id}", "/article?id=denial"):
        assert "Denial: “said”" in Visitor(news).open(address).text, address


def test_an_opinion_counts_once_for_each_story(news, run):
    assert len(news.article("captions")["opinions"]) == 4
    [row] = news.opinions(where={"article": "captions"})
    assert (row.negative, len(row.evidence)) == (1, 1)
    cited = run("opinions", news.path, "--where", "article=captions", "--csv").out
    assert "[2021, Harbour Post, captions]" in cited


def test_an_opinion_that_only_another_source_reports_is_hearsay(archive):
    archive.add(
        [{"text": "Bo Lund said that it was late. Tobias Renner criticised Ida Holm."}], jobs=1
    )
    [row] = archive.opinions("Tobias Renner")
    with closing(sqlite3.connect(archive.path)) as db, db:
        db.execute("UPDATE found_opinions SET reported_in = 0")
    assert archive.opinions("Tobias Renner") == []
    for lifted in ({"kinds": "all"}, {"where": {"hearsay": True}}, {"by": "hearsay"}):
        [found] = archive.opinions("Tobias Renner", **lifted)
        assert (found.negative, found.evidence[0].reported_by) == (row.negative, "Bo Lund")


@pytest.mark.parametrize(
    ("words", "targets"),
    [
        ("guns", {"the gun lobby"}),
        ("Greens", {"the Greens", "the younger Greens"}),
        ("Greens NOT young", {"the Greens"}),
        ("affordable care", {"Obamacare"}),
        ("ACA OR lobby", {"Obamacare", "the gun lobby"}),
        ("holm", {"Ida Holm"}),
        ("topic:greens", {"the Greens"}),
    ],
)
def test_words_find_every_target_that_holds_them_under_any_label(news, words, targets):
    assert {row.target for row in news.opinions(about=words, min_confidence=0)} == targets


def test_a_person_with_the_word_in_their_name_hides_no_topic(news):
    news.rename("Bo Lund", "Bo Gun")
    assert [row.matched for row in news.opinions(about="gun", min_confidence=0)] == [("gun",)]


def test_between_groups_a_whole_party_counts_and_a_part_of_it_does_not(news):
    where = {"article": ["captions", "parties"]}
    rows = news.opinions(between="party", where=where, min_confidence=0)
    assert [(r.holder, r.target, r.positive, r.negative) for r in rows] == [
        ("Labour", "Green", 0, 2)
    ]
    with pytest.raises(InputError, match="takes a field of people"):
        news.opinions(between="outlet")
