import csv
import io
import shutil
import subprocess
import sys

import lxml.html
import pytest
from toy_models import article

from bywhom import Archive, InputError

ODD = "<script>$x^$ & 新闻"


@pytest.fixture
def town(archive, toy):
    archive.add([
        article("a", 'Ida Holm (politician/Senate/R) said "tolls on the bridge". '
                "Ida Holm blamed Bo Lund (//D).", outlet=ODD, date="2015-03-01"),
        article("b", 'Ida Holm (business/Acme/) said "a toll is fair <b>on the bridge</b>". '
                'Bo Lund blamed Ida Holm. Bo Lund said "bridge or ferry".', outlet="Mail",
                date="2021-05-02"),
        article("c", 'Ida Holm (politician//) said "ferry".', subject="other", date="2016"),
        article("d", 'Erik Holm said "the bridge".', outlet="Mail"),
        {"id": "empty", "text": ""},
    ])  # fmt: skip
    archive.subset("bridge", matching="bridge")
    return archive


def test_a_report_is_whole_escaped_and_the_same_each_time(town, run, tmp_path):
    town.rename("Bo Lund", "Bosse Lund")
    flags = ("--in", "bridge", "--by", "outlet,year,role", "-o")
    page = tmp_path / "one.html"
    assert run("report", town.path, *flags, page).status == 0
    copy = shutil.copy(town.path, tmp_path / "copy.db")
    code = (
        "import sys, bywhom; bywhom.Archive(sys.argv[1]).report("
        "sys.argv[2], by=['outlet', 'year', 'role'], subset='bridge'); "
        "assert not {'spacy', 'onnxruntime', 'lightgbm', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, copy, tmp_path / "two.html"], check=True)
    assert page.read_bytes() == (tmp_path / "two.html").read_bytes()
    tree = lxml.html.fromstring(page.read_text("utf-8"))
    assert tree.xpath("//script | //b | //*[@src] | //link | //a") == []
    assert len(ids := tree.xpath("//@id")) == len(set(ids))
    assert ODD in tree.xpath("//svg//text/text()")
    assert "Method" in tree.xpath("//h2/text()")
    facts = {row[0].text: row[1].text for row in tree.xpath("//table[@class='facts']//tr")}
    assert (facts["Articles in the study"], facts["Records with no text"]) == ("3", "1")
    words = " ".join(tree.text_content().split())
    for expected in (
        "--matching bridge",
        "to Bosse Lund",
        "were not audited",
        "We made 1 correction",
    ):
        assert expected in words
    tally = town.count(by="role", subset="bridge", ci=True)[0]
    assert f"{100 * tally.low:.1f}–{100 * tally.high:.1f}" in words


@pytest.mark.parametrize(
    "options", [{}, {"by": ["kind", "pronoun"], "about": "toll"}, {"by": ["month", "outlet"]}]
)
def test_any_fields_make_a_report(town, options):
    town.report(page := io.StringIO(), **options)
    assert "Table 3" in page.getvalue()


def test_a_report_takes_the_place_of_no_other_file(town, tmp_path):
    (mine := tmp_path / "mine.html").write_text("<p>mine")
    for output, options, message in (
        (mine, {}, "left as it is"),
        (tmp_path / "a.pdf", {}, "print it"),
        (tmp_path / "a.html", {"about": "zebra"}, "nothing to report"),
    ):
        with pytest.raises(InputError, match=message):
            town.report(output, **options)
    assert (mine.read_text(), list(tmp_path.glob("a.*"))) == ("<p>mine", [])


def test_a_dossier_has_dated_roles_subjects_and_both_sides(town, run):
    found = town.dossier("Ida Holm")
    roles = [(t.value, t.first, t.last, t.articles) for t in found.roles if t.field == "role"]
    assert roles == [("politician", "2015-03-01", "2016", 2), ("business", *["2021-05-02"] * 2, 1)]
    assert "(politician/Senate/R)" in found.roles[0].evidence.sentence
    assert (found.subjects[0].word[:4], found.subjects[0].statements) == ("toll", 2)
    assert [row.target for row in found.opinions_by] == ["Bo Lund"]
    assert [row.holder for row in found.opinions_about] == ["Bo Lund"]
    assert town.dossier("Ida Holm", since="2020").opinions_by == []
    assert run("dossier", town.path, "Ida Holm", "--json").json["roles"][0]["value"] == "politician"
    assert town.dossier("Erik Holm").opinions_about == []


def test_a_dossier_names_records_that_may_be_the_same_until_they_are_told_apart(town, toy, run):
    toy.linker = "profile"
    town.reanalyse()
    main, stray = town.people("Ida Holm")
    assert [other.id for other in town.dossier(main.id).may_also_be] == [stray.id]
    assert stray.id in run("dossier", town.path, main.id).out
    town.separate(main.id, stray.id)
    assert town.dossier(main.id).may_also_be == []


def test_the_discourse_export_has_a_row_for_each_opinion(town, run, tmp_path):
    for _ in range(2):  # it may replace itself
        assert run("export", town.path, "--format", "dna", "-o", tmp_path / "dna.csv").status == 0
    with (tmp_path / "dna.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row[:5] for row in csv.reader(file)] == [
            ["person", "organisation", "target", "agreement", "date"],
            ["Ida Holm", "Senate", "Bo Lund", "0", "2015-03-01"],
            ["Bo Lund", "", "Ida Holm", "0", "2021-05-02"],
        ]
    town.subset("late", since="2020")
    Archive(town.path).export(file := io.StringIO(), format="dna", text=False, subset="late")
    assert (len(file.getvalue().splitlines()), "blamed" in file.getvalue()) == (2, False)
