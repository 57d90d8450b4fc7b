import csv
import io
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_models import article

from bywhom import CorrectionError, InputError
from bywhom.link.spellings import spelling_key
from bywhom.store.capacities import _Given, _periods

pytestmark = pytest.mark.usefixtures("toy")


@pytest.fixture
def career(archive):
    archive.add([
        article("mayor", 'Ida Holm (politician/the Senate/R) said "vote".', date="2015-01-01"),
        article("early", 'Ida Holm said "early".', date="2016-06-01", outlet="Post"),
        article("late", 'Ida Holm said "late". Bo Lund said "what".', date="2020", outlet="Mail"),
        article("chief", 'Ida Holm (business/Acme Inc./) said "buy".', date="2021-01-01"),
        article("undated", 'Ida Holm said "whenever".', outlet="The Mail"),
        article("row", "Ed Moss (politician//GOP) blamed Al Vik. Al Vik (//Democrats) left."),
    ])  # fmt: skip
    return archive


def roles(archive, person="Ida Holm"):
    return {said.article: (said.role, said.role_from) for said in archive.said(person)}


def tally(archive, field, **filters):
    return {t.group[field]: t.statements for t in archive.count(by=field, **filters)}


def test_a_silent_article_takes_the_nearest_value_and_says_so(career, run):
    assert roles(career) == {
        "mayor": ("politician", "mayor"),
        "early": ("politician", "mayor"),
        "late": ("business", "chief"),
        "chief": ("business", "chief"),
        "undated": (None, None),
    }
    assert {said.party for said in career.said("Ida Holm")} == {"Republican"}  # nothing disagrees
    assert "(from chief)" in run("said", career.path, "--where", "article=late").out
    assert tally(career, "role") == {"politician": 3, "business": 2, None: 2}
    assert career.person("Ida Holm").organisations == ("Acme Inc.", "Senate")


def test_a_role_and_an_organisation_of_different_jobs_are_never_shown_together(archive):
    archive.add([
        article("senator", 'Ida Holm (politician/Senate/R) said "vote".', date="2015"),
        article("silent", 'Ida Holm said "early".', date="2016"),
        article("moved", 'Ida Holm (/Acme/) said "buy".', date="2017"),
        article("pundit", 'Ida Holm (media//) said "watch".', date="2021"),
        article("later", 'Ida Holm said "late".', date="2022"),
    ])  # fmt: skip
    assert {s.article: (s.role, s.organisation, s.party) for s in archive.said()} == {
        "senator": ("politician", "Senate", "Republican"),
        "silent": ("politician", "Senate", "Republican"),
        "moved": (None, "Acme", "Republican"),
        "pundit": ("media", None, "Republican"),
        "later": ("media", None, "Republican"),
    }
    assert tally(archive, "organisation") == {"Senate": 2, "Acme": 1, None: 2}
    assert [s.organisation_from for s in archive.said(where={"role": "media"})] == [None, None]


@pytest.mark.parametrize(("title", "organisation"), [("engineer", "Acme"), ("professor", None)])
def test_another_role_under_the_same_description_is_the_same_job(archive, title, organisation):
    archive.add([
        article("a", 'The engineer Ida Holm (business/Acme/) said "buy".', date="2015"),
        article("b", f'The {title} Ida Holm (expert//) said "think".', date="2016"),
        article("c", 'Ida Holm said "later".', date="2017"),
    ])  # fmt: skip
    assert [said.organisation for said in archive.said()] == ["Acme", organisation, organisation]


def test_a_doubtful_change_of_party_stays_in_its_own_article_unless_it_is_confirmed(career):
    career.add([
        article("again", 'Ida Holm (//R) said "again".', date="2014"),
        article("slip", 'Ida Holm (//D) said "slip".', date="2020-02-01"),
    ])  # fmt: skip
    assert [said.article for said in career.said("Ida Holm", where={"party": "D"})] == ["slip"]
    career.recode("Ida Holm", "slip", party="D")
    later = career.said("Ida Holm", where={"party": "D"})
    assert [said.article for said in later] == ["late", "slip", "chief"]


def test_exports_give_what_the_article_itself_says(career):
    record = career.article("mayor")
    [ida] = record["people"]
    assert (ida["name"], ida["role"], ida["party"]) == ("Ida Holm", "politician", "R")
    assert record["text"][slice(*ida["evidence"]["organisation"])] == "the Senate"
    assert [person["role"] for person in career.article("late")["people"]] == [None, None]


def test_any_spelling_finds_a_value_and_parties_face_each_other(career):
    assert len(career.said(where={"party": "the Republican Party"})) == 6
    assert len(career.said(where={"organisation": "acme"})) == 2
    assert career.said(where={"role": "sport"}) == []
    with pytest.raises(InputError, match="There is no party 'Whig'"):
        career.said(where={"party": "Whig"})
    [row] = career.opinions(between="party")
    assert (row.holder, row.target, row.negative) == ("Republican", "Democratic", 1)


@pytest.mark.parametrize(
    ("field", "one", "other", "same"),
    [
        ("party", "D", "Democratic Party", True),
        ("party", "Tories", "the Conservative party", True),
        ("party", "Greens", "Green Party", True),
        ("party", "Democratic Party of Korea", "Democrat", False),
        ("organisation", "U.S. Department of Energy", "the Energy Department", True),
        ("organisation", "U.S. House of Representatives", "House", True),
        ("organisation", "University of Washington", "Washington University", False),
        ("organisation", "White House", "House", False),
    ],
)
def test_spellings(field, one, other, same):
    assert (spelling_key(field, one) == spelling_key(field, other)) == same


def test_an_acronym_joins_the_name_only_when_one_person_has_both(archive):
    archive.add([
        article("a", 'Ida Holm (/Harbour Pilots of Varnby/) said "one".'),
        article("b", 'Bo Lund (/HPV/) said "two".'),
    ])  # fmt: skip
    assert len(tally(archive, "organisation")) == 2
    archive.add([article("c", 'Ida Holm (/HPV/) said "three".')])
    assert tally(archive, "organisation") == {"HPV": 3}
    archive.remove("c")
    assert len(tally(archive, "organisation")) == 2
    archive.merge_spellings("organisation", "The pilots", "hpv")
    archive.merge_spellings("organisation", "The pilots", "Harbour Pilots of Varnby")
    assert tally(archive, "organisation") == {"The pilots": 2}
    archive.undo()
    assert len(tally(archive, "organisation")) == 2


def test_a_correction_moves_its_neighbours_follows_a_split_and_can_be_undone(career, toy):
    before = roles(career)
    made = career.recode("Ida Holm", "chief", role="Expert")
    assert career.recode("Ida Holm", "chief", role="expert") == made
    toy.margin = 1
    career.reanalyse()
    assert roles(career)["late"] == ("expert", "chief")
    other = career.split("Ida Holm", "chief")
    assert roles(career, other.value) == {"chief": ("expert", "chief")}
    assert roles(career, other.subject)["late"] == ("politician", "mayor")
    career.undo(made.id)
    assert roles(career, other.value) == {"chief": ("business", "chief")}
    career.undo(other.id)
    assert roles(career) == before
    career.recode("Ida Holm", "chief", role="")
    assert roles(career)["chief"] == (None, None)  # it still gives another organisation
    assert roles(career)["late"] == ("politician", "mayor")
    with pytest.raises(InputError, match="no role 'politican'"):
        career.recode("Ida Holm", role="politican")


def test_a_code_wins_and_lends_its_spelling(career):
    career.import_codes([{"name": "Bo Lund", "Party": "GOP"}, {"name": "Ed Moss", "party": "Whig"}])
    assert tally(career, "party") == {"GOP": 6, "Whig": 1}
    assert career.said("Ed Moss")[0].party_from == "your code"
    with pytest.raises(CorrectionError, match="in every article"):
        career.recode("Ed Moss", "row", party="Green")
    career.recode("Ed Moss", party="")
    assert tally(career, "party") == {"GOP": 7}


def test_a_column_of_that_name_wins(archive):
    account = archive.add([article("a", 'Ida Holm (//R) said "one".', party="press release")])
    assert not any("original_" in note for note in account.notes)
    assert (tally(archive, "party"), tally(archive, "speaker_party")) == (
        {"press release": 1},
        {"Republican": 1},
    )


def filled_in(run, archive, folder, field, answers, *flags):
    rows = list(csv.DictReader(io.StringIO(run("code-sheet", archive.path, field, *flags).out)))
    with (sheet := folder / "sheet.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(
            row | {field: answers.get(row.get("name") or row["outlet"], "")} for row in rows
        )
    return run("import-codes", archive.path, sheet)


def test_a_code_sheet_lists_the_unknown_and_is_read_back(career, run, tmp_path):
    ran = filled_in(run, career, tmp_path, "pronoun", {"Ida Holm": "She/her", "Bo Lund": "male"})
    assert (ran.status, "Write he, she or they" in ran.err) == (1, True)
    assert tally(career, "pronoun") == {"she": 5, None: 2}
    assert (career.person("Ida Holm").pronoun, career.info()["codes"]) == ("she", ["pronoun"])
    assert {each.name for each in career.code_sheet("pronoun")} == {"Bo Lund", "Ed Moss"}
    assert [each.name for each in career.code_sheet("party")] == ["Bo Lund"]


def test_outlets_have_codes_as_people_do(career, run, tmp_path):
    answers = {"Post": "left", "The Mail": "right"}
    assert filled_in(run, career, tmp_path, "leaning", answers, "--outlets").status == 0
    assert tally(career, "leaning") == {"left": 1, "right": 1, None: 5}
    assert [each.name for each in career.code_sheet("leaning")] == ["Mail"]
    career.merge_outlets("Mail", "The Mail")
    assert len(career.said(where={"leaning": "Right"})) == 3
    assert "no outlet 'Echo'" in career.import_codes([{"outlet": "Echo", "leaning": "left"}])[0]
    with pytest.raises(InputError, match="person_leaning"):
        career.import_codes([{"name": "Bo Lund", "leaning": "left"}])
    career.export(tmp_path / "out", format="csv")
    with (tmp_path / "out" / "articles.csv").open(encoding="utf-8-sig") as file:
        assert {row["id"]: row["leaning"] for row in csv.DictReader(file)}["late"] == "right"


@given(st.sets(st.integers(0, 40), min_size=1), st.integers(-5, 45))
def test_the_period_that_holds_a_day_is_that_of_the_nearest_article(days, asked):
    def written(day):
        return str(date(2020, 2, 10) + timedelta(day))

    articles = [_Given(0, str(day), written(day), day, str(day)) for day in sorted(days)]
    since = _periods(articles, {each.words: each.words for each in articles})
    found = max((start, day) for day, start in since.items() if start <= written(asked))[1]
    assert found == min(sorted(days), key=lambda day: abs(day - asked))
