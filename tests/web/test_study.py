"""Numbers that stay the same from page to page, and the pages that a study needs."""

import io
import zipfile
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import pytest
from demo_archive import exported, statement_with
from visitor import Page

from bywhom.web import lists
from bywhom.web.pages import opinions

TOTAL = "//div[@class = 'list-head']/p"


def test_filters_go_along_to_a_person_and_their_tabs(visitor, demo, holm):
    filters = {"outlet": "Harbour Post", "since": "2023", "until": "2023"}
    [row] = demo.people(holm.id, **filters)
    assert 0 < row.statements < holm.statements
    page = visitor.open(visitor.open("/people", **filters).link("Ida Holm"))
    assert page.texts(TOTAL) == [f"{row.statements} statements"]
    assert f"{row.statements} statements · {row.articles} articles with these filters" in page.text
    matrix = visitor.open("/opinions/matrix", **filters)
    for link in (
        *page.html.xpath("//nav[@class='tabs']/a/@href"),
        *matrix.html.xpath("//th/a/@href"),
    ):
        assert filters.items() <= dict(parse_qsl(urlsplit(link).query)).items()


def test_the_matrix_has_the_commonest_targets(visitor, demo, monkeypatch):
    monkeypatch.setattr(opinions, "_TARGETS", 2)
    sizes = Counter()
    for row in demo.opinions():
        sizes[row.target] += row.positive + row.negative
    shown = visitor.open("/opinions/matrix").texts("//thead//a")
    assert [sizes[name] for name in shown] == sorted(sizes.values(), reverse=True)[:2]


def test_the_overview_and_the_list_have_the_same_opinions(visitor, demo):
    for least in ("0", ""):
        rows = demo.opinions(min_confidence=float(least or 0.6))
        total = sum(row.positive + row.negative for row in rows)
        assert f"with {total} opinions" in visitor.open("/opinions", min_confidence=least).text
    assert visitor.open("/").texts("//div[dt = 'Opinions']/dd") == [str(total)]


def test_a_name_that_fits_several_is_a_choice_to_click(visitor, demo, holm):
    demo.split(holm.id, "demo-01")
    for address, field in (("/opinions", "holder"), ("/statements", "mentions")):
        page = visitor.open(address, **{field: "Ida Holm"}, since="2023")
        first, _ = page.html.xpath("//*[@id = 'problem']//a/@href")
        assert first == f"{address}?{field}={holm.id}&since=2023"
    said = demo.said("Tobias Renner")[0]
    page = visitor.open("/article", id=said.article, edit=said.id)
    page = visitor.press(page, "Set the speaker", typed="Ida Holm")
    visitor.press(page, page.texts("//ul//button")[0])
    assert demo.history()[-1].value == holm.id
    assert "Another record has this name" in visitor.open(f"/people/{holm.id}").text


@pytest.mark.parametrize(
    ("field", "asked"),
    [
        ("since", {"since": "2019-13", "about": "bridge"}),
        ("since", {"since": "2024", "until": "2023"}),
        ("about", {"about": "(bridge", "since": "2023"}),
        ("where", {"where": "colour=red", "about": "bridge"}),
    ],
)
def test_a_refused_filter_keeps_the_form_and_says_why_beside_it(visitor, holm, field, asked):
    for address in ("/", "/people", "/statements", "/table", f"/people/{holm.id}"):
        page = visitor.open(address, **asked)
        assert page.html.xpath("//*[@aria-invalid]/@name") == [field]
        assert asked.items() <= set(page.html.xpath("//main//form[@aria-label]")[0].form_values())
        assert "--" not in page.texts("//form//*[@role = 'alert']")[0]


@pytest.mark.parametrize("name", ["Mayor Holm", "Ida Hlom", "Idda Holm", "Hol"])
def test_a_name_that_is_not_quite_right_is_suggested(visitor, name):
    for page in (visitor.open("/people", name=name), visitor.open("/search", q=name)):
        assert page.texts("//p[@class = 'name']/a")[0] == "Ida Holm"


def test_the_search_for_a_twin_or_a_speaker_says_what_it_found(visitor, demo, holm):
    demo.rename(holm.id, "Ida Renner Jr.")
    assert "1 person with “Renner”" in visitor.open(f"/people/{holm.id}/correct").text
    assert (
        "Nobody has “Zzyzx”" in visitor.open(f"/statements/{demo.said()[0].id}", name="Zzyzx").text
    )


def test_namesakes_are_the_people_of_their_download(visitor, demo, holm):
    demo.rename(holm.id, "Ida O'Holm")
    demo.rename("Tobias Renner", "Ida O’ Holm")
    page = visitor.open("/namesakes")
    assert sorted(page.texts("//section//code")) == sorted(r["id"] for r in visitor.download(page))
    assert len(page.texts('//section[h2 = "Ida O\'Holm"]//code')) == 2


def test_ticks_last_from_page_to_page(visitor, demo, holm, monkeypatch):
    monkeypatch.setattr(lists, "PAGE_SIZE", 2)
    first, _, third, *_ = (article.id for article in demo.articles(holm.id))
    page = visitor.press(visitor.open(f"/people/{holm.id}/articles"), "Next", article=first)
    ticked = page.html.xpath("//input[@checked]/@value")
    page = visitor.press(page, "Split off as another person", article=[*ticked, third])
    assert [article.id for article in demo.articles(page.path.split("/")[2])] == [first, third]


def test_a_form_sent_twice_is_one_correction(visitor, demo, holm):
    form = visitor.open(f"/people/{holm.id}/correct", name="Renner")
    assert [visitor.press(form, "Merge").status for _ in range(2)] == [200, 200]
    assert len(demo.history()) == 1


def test_a_saved_subset_goes_for_every_page(visitor, demo):
    page = visitor.open(visitor.open("/people", matching="bridge").link("Save as a subset"))
    page = visitor.press(page, "Save the subset", name="The bridge")
    assert page.texts("//dd")[0] == str(len(demo.articles(matching="bridge")))
    links = page.html.xpath("//nav[@aria-label = 'Main']/a/@href")
    assert links
    for link in links:
        assert "in=The+bridge" in link
        assert visitor.open(link).status == 200
    visitor.press(visitor.open("/subsets"), "Forget these filters")
    assert demo.subsets() == []


@pytest.mark.parametrize("columns", ["", "pronoun", "kind"])
def test_each_cell_of_a_table_leads_to_its_statements(visitor, columns):
    asked = {"rows": "year", "columns": columns, "measure": "statements", "where": "year=2023"}
    cells = visitor.open("/table", **asked).html.xpath("//td/a")
    assert cells
    for cell in cells:
        [count] = cell.xpath(".//*[contains(@class, 'count')]/text()")
        assert f"{count} statement" in visitor.open(cell.get("href")).texts(TOTAL)[0]


def test_a_quotation_is_traced_from_its_evidence(visitor, demo):
    said = statement_with(demo, "work would begin")
    page = visitor.open(visitor.open(f"/statements/{said.id}").link("Trace it across outlets"))
    assert len(page.texts("//blockquote")) == len(demo.trace(said.id)) > 0


def test_each_export_is_a_download(visitor, demo):
    def get(format, **others):
        return visitor.client.get("/export", query_string={"format": format, **others})

    assert get("jsonl", no_text=1).text == exported(demo, text=False)
    assert get("graphml").text == exported(demo, format="graphml")
    assert "statements.csv" in zipfile.ZipFile(io.BytesIO(get("csv").data)).namelist()
    assert "No article has been corrected" in Page(get("labels")).text


def test_a_code_sheet_goes_down_and_up(visitor, demo, holm):
    page = visitor.open("/codes", code="sector")
    assert visitor.download(page)[0]["sector"] == ""
    sheet = io.BytesIO(f"id,sector\n{holm.id},council\np-none,farming\n".encode())
    assert "Used 1 of 2 rows" in visitor.press(page, "Upload", sheet=(sheet, "codes.csv")).text
    assert demo.person(holm.id).codes == {"sector": "council"}
    page = visitor.press(page, "Upload", sheet=(io.BytesIO(b"a,b\n1,2"), "mine.csv"))
    assert "mine.csv has no column called id" in page.text


def test_outlets_are_coded_by_a_sheet_of_those_that_lack_a_value(visitor, demo):
    sheet = visitor.client.get("/codes/sheet?field=leaning&of=outlets").data
    filled = io.BytesIO(sheet.replace(b"Harbour Post,,", b"Harbour Post,left,"))
    visitor.press(visitor.open("/codes"), "Upload", sheet=(filled, "outlets.csv"))
    assert {article.outlet for article in demo.articles(where={"leaning": "left"})} == {
        "Harbour Post"
    }


def test_a_role_is_corrected_in_its_article(visitor, demo, holm):
    page = visitor.open("/article", id="demo-01", edit=holm.id)
    page = visitor.press(page, "Set the role", party="Harbour League")
    assert page.path == "/article"
    assert "Harbour League" in page.texts("//*[@class = 'margin']/p[contains(., 'Ida Holm:')]")[0]


def test_the_report_is_the_librarys_and_may_style_itself(visitor, demo):
    form = visitor.open("/report", since="2024").form("Make the report")
    response = visitor.client.get(form.action, query_string=dict(form.form_values(), rows="year"))
    demo.report(wanted := io.StringIO(), by="year", since="2024")
    assert response.text == wanted.getvalue()
    assert "script" not in response.headers["Content-Security-Policy"]
    assert "style-src 'unsafe-inline'" in response.headers["Content-Security-Policy"]


def test_a_dossier_has_the_librarys_roles_and_subjects(visitor, demo, holm):
    dossier, page = demo.dossier(holm.id), visitor.open(f"/people/{holm.id}/dossier")
    assert dossier.roles[0].value in page.texts("//strong")
    assert page.texts("//ul[@class = 'chips']//a") == [each.word for each in dossier.subjects]


@pytest.mark.parametrize("of", ["speakers", "opinions", "recall"])
def test_two_coders_judge_one_sample(visitor, demo, of):
    for coder in ("Al", "Bo"):
        page = visitor.press(visitor.open("/audit", of=of, coder=coder, size=1), "Yes Y")
    assert "Al and Bo agree on 1 of 1" in page.text
    assert demo.audit(of=of, coder="Al", size=1).judged == 1
