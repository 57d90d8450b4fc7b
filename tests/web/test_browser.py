"""The main journeys, in headless Chromium."""

import os
import shutil
from threading import Thread

import pytest
from demo_archive import statement_with
from playwright.sync_api import expect, sync_playwright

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
PATIENCE = 60_000  # milliseconds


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
    page.get_by_label("Find a person").fill("holm")
    page.keyboard.press("Enter")
    page.wait_for_url("**/people?name=holm")
    page.get_by_role("link", name="Ida Holm").click()
    page.get_by_label("Words").fill("begin spring")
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
    page.get_by_role("link", name="Corrections").click()
    page.get_by_role("button", name="Undo correction 1").click()
    expect(page.get_by_role("status")).to_contain_text("Undone")
    assert demo.people("Ida Holm") == [holm]


def test_a_speaker_can_be_corrected_by_keyboard_alone(page, demo):
    page.goto(f"/statements/{statement_with(demo, 'work would begin').id}")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()
    page.keyboard.press("Enter")
    for _ in range(10):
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
        *(person, f"{person}/articles", f"{person}/why/{demo.person('Tobias Renner').id}"),
    ):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, address
