"""The main journeys, in headless Chromium."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from threading import Thread

import pytest
from demo_archive import DEMO_ARTICLES, statement_with
from playwright.sync_api import expect, sync_playwright

import bywhom
from bywhom.web import create_app
from bywhom.web.server import bound_server

# Left alone, Chromium tries to reach its maker's servers.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 120_000  # milliseconds
UNLABELLED = """[...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
    .filter((field) => !field.labels.length && !field.ariaLabel).map((field) => field.name)"""
FOCUS_IS_IN_VIEW = """() => {
    const focused = document.activeElement, box = focused.getClientRects()[0];
    return focused.contains(document.elementFromPoint(box.left + 3, box.top + box.height / 2));
}"""


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        give_up = pytest.fail if os.environ.get("BYWHOM_REQUIRE_BROWSER") else pytest.skip
        give_up("The browser tests need Chromium, and there is none on PATH.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def page(browser, demo):
    """The demo's overview. A page that breaks its own content policy fails the test."""
    with bound_server(create_app(demo), 0) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        page = browser.new_page(base_url=f"http://127.0.0.1:{server.port}")
        page.set_default_timeout(PATIENCE)
        complaints = []
        page.on("console", lambda message: complaints.append(message.text))
        page.goto("/")
        yield page
        page.close()
        server.shutdown()
    assert complaints == []


def test_from_a_name_to_a_quote_to_its_evidence_and_its_article(page):
    page.get_by_label("Search the archive").fill("holm")
    page.keyboard.press("Enter")
    page.wait_for_url("**/search?q=holm")
    page.locator(".card").get_by_role("link", name="Ida Holm").click()
    page.get_by_label("Words", exact=True).fill("begin spring")
    page.get_by_label("Outlet").select_option("Harbour Post")
    page.get_by_role("button", name="Filter").click()
    expect(page.locator("blockquote")).to_have_text(
        ["She said that work would begin in the spring."]
    )

    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert len(download.value.path().read_text(encoding="utf-8-sig").splitlines()) == 2

    page.get_by_role("listitem").get_by_role("link", name="Evidence").click()
    expect(page.get_by_text("“She” → “Ida Holm”")).to_be_visible()
    page.get_by_role("link", name="Council approves Sandholt Bridge").click()
    expect(page.locator("#here")).to_contain_text("work would begin")
    page.get_by_role("link", name="She", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ida Holm")


def test_splitting_a_person_comparing_the_two_and_undoing_it(page, demo, holm):
    page.goto(f"/people/{holm.id}/articles")
    page.get_by_label("Someone else in: Council approves").check()
    page.get_by_role("button", name="Split off").click()
    expect(page.get_by_role("status")).to_contain_text("Split 1 of the articles of Ida Holm")

    page.goto("/namesakes")
    page.locator("section", has_text="Ida Holm").get_by_role("link", name="Compare").click()
    expect(page.get_by_text("are kept apart")).to_be_visible()

    page.get_by_role("link", name="Review").click()
    page.get_by_role("link", name="Corrections", exact=True).click()
    page.get_by_role("button", name="Undo correction 1").click()
    expect(page.get_by_role("status")).to_contain_text("Undone")
    assert demo.people("Ida Holm") == [holm]


def test_a_speaker_can_be_corrected_by_keyboard_alone(page, demo):
    page.goto(f"/statements/{statement_with(demo, 'work would begin').id}")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()
    page.keyboard.press("Enter")
    for _ in range(12):
        page.keyboard.press("Tab")
        if page.locator("input[type=radio]:focus").count():
            break
    for key in ("ArrowDown", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("to Tobias Renner")
    assert statement_with(demo, "work would begin").speaker == "Tobias Renner"


def test_no_page_is_wider_than_a_phone(page, demo, holm):
    page.set_viewport_size({"width": 340, "height": 700})
    person = f"/people/{holm.id}"
    for address in (
        *("/", "/outlets", "/people", "/opinions/matrix", "/review", "/article?id=demo-08"),
        *("/add", "/audit", "/codes?code=sector", "/table?columns=kind", "/subsets", "/export"),
        *(person, f"{person}/articles", f"{person}/why/{demo.person('Tobias Renner').id}"),
    ):
        assert page.goto(address).ok, address
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, address
        assert page.evaluate(UNLABELLED) == [], address


def test_on_a_phone_focus_clears_the_fixed_column_and_reaches_the_bars(page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto("/opinions/matrix")
    cells = page.locator(".matrix td a")
    assert cells.count() > 1
    cells.last.focus()
    for _ in range(cells.count()):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(FOCUS_IS_IN_VIEW)
    page.goto("/")
    page.get_by_role("link", name="Skip the chart").focus()
    page.keyboard.press("Tab")
    count = re.search(r"\d+ statements?", page.locator("svg a:focus").text_content())[0]
    page.keyboard.press("Enter")
    expect(page.locator(".list-head")).to_contain_text(count)


def test_a_double_click_in_the_queue_is_one_answer_and_the_page_stays_put(page, demo):
    with closing(sqlite3.connect(demo.path)) as db, db:
        db.execute("UPDATE found_statements SET model_confidence = 0.6")
    page.goto("/review")
    answer = page.get_by_role("button", name="No, name nobody").nth(8)
    answer.hover()
    before = page.evaluate("scrollY")
    answer.dblclick(delay=150)
    expect(page.get_by_role("status")).to_contain_text("to nobody")
    assert len(demo.history()) == 1
    assert abs(page.evaluate("scrollY") - before) < 100 < before


def test_an_article_is_corrected_where_it_is_read(page, demo):
    [opinion, *_] = demo.opinions("Tobias Renner", about="Ida Holm")[0].evidence
    page.goto(f"/article?id={opinion.article}")
    page.locator(f"#edit-{opinion.id}").click()
    page.get_by_label("Side").select_option("For" if opinion.polarity == "negative" else "Against")
    page.get_by_role("button", name="Set the opinion").click()
    expect(page.get_by_role("status")).to_contain_text("the polarity is")

    page.get_by_label("Correct statement 1", exact=True).click()
    page.get_by_label("Or someone from another article").fill("Calloway")
    page.keyboard.press("Enter")
    expect(page.locator(".notes li").first).to_contain_text("Ruth Calloway")

    page.goto("/article?id=demo-01")
    plain = page.locator(".paragraph", has_not=page.locator(".said")).first
    plain.get_by_text("Add a missed quotation").click()
    expect(page.get_by_label("What was said")).to_be_visible()
    plain.locator("> p").select_text()
    page.get_by_label("Speaker").select_option(label="Ida Holm")
    page.get_by_role("button", name="Add the statement").click()
    expect(page.get_by_role("status")).to_contain_text("as a statement of Ida Holm")
    assert [each.kind for each in demo.history()] == ["amend opinion", "reassign", "add statement"]


def test_coding_and_auditing_by_keyboard_and_counting_by_the_code(page, demo, holm):
    page.goto("/codes")
    page.get_by_label("A new code").fill("sector")
    page.keyboard.press("Enter")
    page.get_by_label("sector of Ida Holm").fill("council")
    page.keyboard.press("Tab")
    expect(page.get_by_role("status")).to_contain_text("Set sector for 1 person")
    page.goto("/table")
    page.get_by_label("Rows").select_option("sector")
    page.get_by_role("button", name="Count").click()
    page.get_by_role("row", name="council").get_by_role("link").click()
    expect(page.locator(".list-head")).to_contain_text(f"{holm.statements} statements")

    page.goto("/audit?size=3")
    for number, key in enumerate("yny", start=1):
        page.keyboard.press(key)
        expect(page.get_by_text(f"Judged {number} of 3")).to_be_visible()
    page.keyboard.press("c")
    expect(page.get_by_text("1 of 3 are right")).to_be_visible()


class Server:
    """The command itself, so that it can be killed."""

    def __init__(self, path):
        self._command = [sys.executable, "-m", "bywhom", "serve", path, "--no-browser", "--port"]
        self._port, self._process = "0", None

    def restart(self):
        self.kill()
        self._process = subprocess.Popen([*self._command, self._port], stdout=subprocess.PIPE)
        address = re.search(r"http://[\d.]+:(\d+)\S+", self._process.stdout.readline().decode())
        self._port = address[1]
        return address[0]

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.communicate()


def test_from_nothing_to_an_archive_with_restarts_on_the_way(browser, tmp_path):
    server, path = Server(tmp_path / "new.db"), tmp_path / "new.db"
    undated = b"Mayor Ida Holm said that the tunnel was flooded again, and that it would close."
    files = [
        {"name": "demo.csv", "mimeType": "text/csv", "buffer": DEMO_ARTICLES.read_bytes()},
        {"name": "note.txt", "mimeType": "text/plain", "buffer": undated},
    ]
    with browser.new_context() as context, ExitStack() as stack:
        stack.callback(server.kill)
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.goto(server.restart())
        page.get_by_label("Drop files here").set_input_files(files)
        expect(page.get_by_role("heading", level=1)).to_have_text("21 articles in 2 files")
        expect(page.get_by_text("With no date")).to_be_visible()
        assert not path.exists()

        context.new_page().goto(server.restart())  # the preview's form is left open
        page.get_by_role("button", name="Add 21 articles").click()
        page.get_by_role("button", name="Send it again").click()
        expect(page.get_by_role("link", name="Browse the archive meanwhile")).to_be_visible()

        page.close()
        page = context.new_page()
        page.goto(server.restart())
        page.get_by_role("link", name="Take it up again").click()
        page.get_by_role("button", name="Go on").click()
        page.get_by_role("link", name="See who is quoted").click()
        expect(page.get_by_text("leaving out 1 with no month")).to_be_visible()
    assert not bywhom.Archive(path).unfinished
    assert not list(tmp_path.glob(".new.db.work"))
