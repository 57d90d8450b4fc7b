from urllib.parse import urldefrag

import pytest
from demo_archive import statement_with
from visitor import Page, Visitor

from bywhom.web import lists

NAMES = "//tbody/tr/th/a"
SENTENCES = "//blockquote"
LISTS = ("/", "/outlets", "/months", "/people", "/namesakes", "/articles", "/opinions", "/review")
LISTS += ("/table", "/subsets", "/codes", "/audit")


def test_every_kind_of_link_leads_to_a_page(visitor, demo, holm):
    demo.split(holm.id, "demo-01")
    routes = visitor.client.application.url_map.bind("localhost")
    waiting, seen, endpoints = ["/", "/search?q=holm"], set(), set()
    while waiting:
        path, _, query = (address := urldefrag(waiting.pop(0)).url).partition("?")
        endpoint, _ = routes.match(path or "/")
        kind = (endpoint, path.count("held"), *sorted(p.split("=")[0] for p in query.split("&")))
        if address and (
            kind not in seen or (not query and address not in seen and "/s-" not in path)
        ):
            seen |= {kind, address}
            endpoints.add(endpoint)
            response = visitor.client.get(address)
            assert response.status_code == 200, address
            if "format=csv" not in query:
                waiting += Page(response).html.xpath("//a/@href")
    rules = visitor.client.application.url_map.iter_rules()
    assert endpoints == {rule.endpoint for rule in rules if "GET" in rule.methods} - {
        "static",
        "codes.sheet",
    }


def test_the_overview_gives_the_librarys_counts(visitor, demo):
    [whole], page = demo.count(), visitor.open("/")
    figures = dict(zip(page.texts("//dt"), page.texts("//dd"), strict=True))
    assert (figures["Articles"], figures["Statements"]) == ("20", str(whole.statements))
    assert f"{whole.unnamed / whole.statements:.0%} by unnamed sources" in page.text
    assert page.texts("//tbody/tr/td/a")[0] == "Ida Holm"


@pytest.mark.parametrize("field", ["outlet", "month"])
def test_each_outlet_and_month_has_its_counts_and_its_most_quoted(visitor, demo, field):
    rows = {row[field]: row for row in visitor.download(visitor.open(f"/{field}s"))}
    assert sum(int(row["articles"]) for row in rows.values()) == 20
    leaders = demo.people(by=field, limit=1)
    assert leaders
    for leader in leaders:
        most_quoted = rows[leader.group[field]]["most_quoted"]
        assert most_quoted.startswith(f"{leader.name} ({leader.statements})")


def test_people_can_be_searched_by_any_name_and_sorted(visitor, demo):
    assert visitor.open("/people", name="kate").texts(NAMES) == [demo.person("Oduya").name]
    by_name = visitor.open(visitor.open("/people").link("Name")).texts(NAMES)
    assert by_name == sorted(person.name for person in demo.people())


def test_namesakes_stand_side_by_side(visitor, demo, holm):
    other = demo.split(holm.id, "demo-01").value
    ids = visitor.open("/namesakes").texts("//section[h2 = 'Ida Holm']//code")
    assert ids == [holm.id, other]


def test_a_persons_statements_timeline_and_download_follow_the_filters(visitor, demo, holm):
    filters = {"about": "bridge", "outlet": "Harbour Post", "until": "2023"}
    wanted = demo.said(holm.id, **filters)
    page = visitor.open(f"/people/{holm.id}", **filters)
    assert 0 < len(wanted) < holm.statements
    assert page.texts(SENTENCES) == [" ".join(said.sentence.split()) for said in wanted]
    assert [row["id"] for row in visitor.download(page)] == [said.id for said in wanted]
    bars = page.texts("//svg//title")
    assert sum(int(bar.split(": ")[1].split()[0]) for bar in bars) == len(wanted)


def test_pages_hold_every_row_once_and_keep_the_filters(visitor, demo):
    page, shown = visitor.open("/statements", since="2023-02"), []
    while True:
        shown += page.html.xpath("//a[. = 'Evidence']/@href")
        if not page.html.xpath("//a[. = 'Next']/@href"):
            break
        page = visitor.open(page.link("Next"))
    assert len(shown) > 2 * lists.PAGE_SIZE
    assert shown == [f"/statements/{said.id}" for said in demo.said(since="2023-02")]


@pytest.mark.parametrize("number", ["99", "0", "-1", "two", "9" * 30])
def test_a_page_that_does_not_exist_is_the_first(visitor, number):
    assert visitor.open("/people", page=number).texts(NAMES)[0] == "Ida Holm"


def test_an_opinion_is_on_both_peoples_pages_and_in_the_matrix(visitor, demo, holm):
    renner = demo.person("Tobias Renner")
    [summary] = demo.opinions(renner.id, about=holm.id)
    assert "Ida Holm" in visitor.open(f"/people/{renner.id}/opinions/held").texts("//strong")
    assert "Tobias Renner" in visitor.open(f"/people/{holm.id}/opinions/received").texts("//strong")
    address = f"/opinions/evidence?holder={renner.id}&target={holm.id}"
    [cell] = visitor.open("/opinions/matrix").texts(f"//td/a[@href = '{address}']")
    assert cell.endswith(f"−{summary.negative}")
    assert len(visitor.open(address).texts(SENTENCES)) == summary.positive + summary.negative


def test_an_article_links_each_statement_to_its_speaker_and_its_evidence(visitor, demo, holm):
    said = statement_with(demo, "work would begin")
    page = visitor.open("/article", id=said.article)
    assert said.text in page.texts("//article//mark")
    assert page.link("She") == f"/people/{holm.id}"
    [note] = page.html.xpath(f"//li[.//a/@href = '/statements/{said.id}']")
    assert note.xpath("strong/a/@href") == [f"/people/{holm.id}"]
    assert visitor.open(f"/statements/{said.id}").texts("//mark") == [said.text, "She", "Ida Holm"]


def test_a_link_from_a_statement_points_out_its_place_in_the_article(visitor, demo):
    said = statement_with(demo, "work would begin")
    address = visitor.open("/statements", about="work spring begin").link(said.title)
    assert address.endswith("#here")
    assert visitor.open(urldefrag(address).url).texts("//*[@id = 'here']") == [said.text]


def test_a_name_leads_to_its_person_or_to_a_choice(visitor, demo, holm):
    assert visitor.open("/people/ida holm/articles").path == f"/people/{holm.id}/articles"
    demo.split(holm.id, "demo-01")
    assert visitor.open("/people/ida holm").texts(NAMES) == ["Ida Holm", "Ida Holm"]


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/people/Ida Holme", 404, "Did you mean Ida Holm?"),
        ("/article?id=none", 404, "No article has the id 'none'"),
        ("/statements/s-aaaa", 404, "No statement has the id"),
        ("/statements/Ida Holm", 404, "No statement has the id"),
        ("/opinions/evidence", 404, "no opinion with this holder"),
        ("/nowhere", 404, "Not Found"),
        ("/articles?since=soon", 400, "“From” 'soon' is not a date"),
        ("/people?sort=age", 400, "cannot be sorted by 'age'"),
        ("/statements?about=%3F", 400, "no word to search for"),
        ("/statements?about=zeppelin", 200, "Nothing matches"),
        ("/corrections", 200, "No corrections yet"),
    ],
)
def test_a_request_that_finds_nothing_says_why(visitor, address, status, words):
    page = visitor.open(address)
    assert page.status == status
    assert words in page.text
    assert "ARCHIVE" not in page.text  # advice for the command line


def test_an_archive_with_nothing_in_it_says_so(demo):
    demo.remove([article.id for article in demo.articles()], jobs=1)
    visitor = Visitor(demo)
    for address in (*LISTS, "/opinions/matrix"):
        assert visitor.open(address).texts("//*[@class = 'empty']"), address


def test_an_article_that_was_not_analysed_is_shown_and_says_so(visitor, demo):
    text = (
        "Der Rat hat am Montag beschlossen, dass die Brücke über den Fluss nicht gebaut wird. " * 3
    )
    demo.add([{"id": "de", "text": text, "date": "soon-ish"}], jobs=1)
    page = visitor.open("/article", id="de")
    assert "has not been analysed (not English)" in page.text
    assert page.texts("//article") == [text.strip()]


def test_pages_follow_changes_that_another_program_makes(visitor, demo, holm):
    assert visitor.open("/people").texts(NAMES)[0] == "Ida Holm"
    demo.rename(holm.id, "Ida M. Holm")
    assert visitor.open("/people").texts(NAMES)[0] == "Ida M. Holm"
    demo.path.unlink()
    assert visitor.open("/people").path == "/add"


def test_hearsay_is_marked_once(archive):
    archive.add([{"text": "Mayor Ida Holm said that Bo Lund told her that the bridge was late."}])
    assert [said.hearsay for said in archive.said(kinds="all")] == [False, True]
    page = Visitor(archive).open("/statements?about=bridge&kind=all")
    assert " ".join(page.texts("//ol")).lower().count("hearsay") == 1
