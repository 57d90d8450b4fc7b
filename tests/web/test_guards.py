import pytest
from visitor import Page, Visitor

import bywhom
from bywhom.web import create_app

MARKUP = '<b id="odd">&\'</b>'
ODD_IDS = ["2021/03/04/bridge", "../up", ".", "a b?c=d#e%2F+", "/ø/", MARKUP]


@pytest.fixture(scope="module")
def odd_archive(tmp_path_factory):
    archive = bywhom.Archive(tmp_path_factory.mktemp("odd") / "odd.db")
    text = f'Mayor Ida Holm said that the sign 🚧 {MARKUP} was wrong. "It is late," she said.'
    urls = ["https://example.org/a", "javascript:void(0)"]
    records = [
        {"id": id, "text": text, "title": f"={MARKUP}", "outlet": MARKUP, "url": urls[n > 0]}
        for n, id in enumerate(ODD_IDS)
    ]
    archive.add(records, jobs=1)
    return archive


@pytest.fixture
def rename(visitor, holm):
    """Sends the form that renames a person, and gives the response."""
    form = visitor.open(f"/people/{holm.id}/correct").form("Rename")

    def send(headers=None, **changes):
        data = dict(form.form_values()) | changes
        return visitor.client.post(form.action, data=data, headers=headers)

    return send


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost:9", "localhost"])
def test_the_machines_own_names_are_answered(visitor, host):
    assert "Ida Holm" in visitor.client.get("/", headers={"Host": host}).text


@pytest.mark.parametrize("host", ["other.test", "localhost.other.test", "127.0.0.1.test:8000"])
def test_any_other_host_learns_nothing(visitor, host):
    for address in ("/", "/nowhere"):
        response = visitor.client.get(address, headers={"Host": host})
        assert (response.status_code, response.mimetype) == (400, "text/plain")


def test_a_change_needs_the_token_and_no_other_origin(rename, demo):
    refused = [
        rename(token=""),
        rename(token="ø"),
        *(rename({"Origin": at}) for at in ("http://other.test", "http://localhost:9", "null")),
    ]
    assert {response.status_code for response in refused} == {403}
    assert demo.history() == []
    assert rename({"Origin": "http://localhost"}).status_code == 303


def test_only_the_token_or_its_cookie_opens_the_archive(demo):
    client = create_app(demo, "secret").test_client()
    for address in ("/", "/people?token=wrong", "/people?token=ø", "/nowhere"):
        response = client.get(address)
        assert (response.status_code, "demo.db" in response.text) == (403, False)
    assert client.post("/corrections/dismiss").status_code == 403
    welcome = client.get("/people?name=Holm&token=secret")
    assert welcome.location == "/people?name=Holm"
    assert "HttpOnly" in welcome.headers["Set-Cookie"]
    page = client.get(welcome.location).text
    assert "Ida Holm" in page
    assert "secret" not in page


def test_a_form_from_before_a_restart_is_kept_to_be_sent_again(rename, visitor, demo, holm):
    asked = Page(rename({"Origin": "http://localhost"}, token="earlier", name="Ida H. Holm"))
    assert (asked.status, demo.history()) == (403, [])
    visitor.press(asked, "Send it again")
    assert demo.person(holm.id).name == "Ida H. Holm"


def test_a_link_cannot_make_a_change(visitor, holm):
    assert visitor.open("/corrections/dismiss", subject=holm.id).status == 405


@pytest.mark.parametrize("back", ["//other.test", "/\\other.test", "http://other.test", "/\t/a"])
def test_a_form_leads_back_only_to_our_own_pages(rename, holm, back):
    assert rename(back=back).location == f"/people/{holm.id}?done=1"


def test_pages_may_run_only_our_scripts_and_be_in_no_frame(visitor):
    for address in ("/", "/nowhere"):
        policy = visitor.client.get(address).headers["Content-Security-Policy"].split("; ")
        assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy)


def test_markup_in_articles_and_searches_stays_text(odd_archive):
    visitor, holm = Visitor(odd_archive), odd_archive.person("Ida Holm")
    for page in (
        *map(visitor.open, ("/", "/articles", "/outlets", f"/people/{holm.id}")),
        visitor.open("/article", id="."),
        visitor.open("/article", id=MARKUP + "?"),
        visitor.open("/statements", about=MARKUP, outlet=MARKUP),
        visitor.open(f"/people/{holm.id}/correct", name=MARKUP),
    ):
        assert not page.html.xpath("//b")
        assert '<b id="odd">&' in page.text


def test_an_article_opens_whatever_its_id_and_links_only_to_the_web(odd_archive):
    visitor = Visitor(odd_archive)
    pages = map(visitor.open, visitor.open("/articles").html.xpath("//tbody//a/@href"))
    links = {p.texts("//code")[0]: p.html.xpath("//a[. = 'On the web']/@href") for p in pages}
    assert links == {id: [] for id in ODD_IDS} | {ODD_IDS[0]: ["https://example.org/a"]}


def test_a_download_holds_no_formula(odd_archive):
    visitor = Visitor(odd_archive)
    assert {row["title"] for row in visitor.download(visitor.open("/articles"))} == {f"'={MARKUP}"}
