"""From nothing to an archive, through the forms."""

import io
import time
import zipfile

import pytest
from visitor import Page, Visitor

from bywhom.web.background import BusyError, Task

TABLE = (
    b"Heading,Wording,date\nBridge,Mayor Ida Holm said that the bridge was late.,03/04/2021\n"
    b"Ferry,Tobias Renner said that the ferry was too old.,05/06/2021\n"
)


def upload(visitor, **files):
    data = dict(visitor.open("/add").form("Read the files").form_values())
    data["files"] = [(io.BytesIO(content), name) for name, content in files.items()]
    return Page(visitor.client.post("/add/files", data=data, follow_redirects=True))


def settled(visitor):
    deadline = time.monotonic() + 300
    while (page := visitor.open("/add")).html.xpath("//*[@id = 'progress']"):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return page


def test_the_preview_asks_for_the_text_and_the_dates_and_stores_nothing(archive, tmp_path):
    visitor = Visitor(archive)
    assert visitor.open("/people").path == "/add"
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as file:
        file.writestr("table.csv", TABLE)
    upload(visitor, **{"../../out.zip": packed.getvalue()})
    page = settled(visitor)
    assert page.html.xpath("//section//select[@name = 'text_column']/option/@value")[2] == "Wording"
    visitor.press(page, "Read them again", text_column="Wording", title_column="Heading")
    page = settled(visitor)
    assert "How are the dates written?" in page.text
    assert "out.zip/table.csv" in page.text
    visitor.press(page, "Read them again", date_order="dmy")
    page = settled(visitor)
    assert page.texts("//dd")[:3] == ["2", "3 Apr 2021", "5 Jun 2021"]
    assert page.texts("//ol//strong") == ["Bridge", "Ferry"]
    assert [path.name for path in tmp_path.rglob("*.*") if "out" in path.stem] == ["outcome.json"]
    visitor.client.post("/work/discard", data=dict(page.form("Apply").form_values()))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("setting", "limit"), [("MAX_CONTENT_LENGTH", 200), ("MAX_FORM_PARTS", 2)])
def test_an_upload_over_the_limit_is_refused_and_not_kept(archive, tmp_path, setting, limit):
    visitor = Visitor(archive)
    visitor.client.application.config[setting] = limit
    page = upload(visitor, a=TABLE, b=TABLE)
    assert (page.status, list(tmp_path.iterdir())) == (413, [])
    assert "The limit is 1,000 files and 2 GB" in page.text


def test_a_stopped_removal_waits_for_another_server_and_keeps_other_work_out(visitor, demo, holm):
    form = visitor.open(f"/people/{holm.id}/correct")
    running = visitor.press(visitor.open("/remove", id="demo-01"), "Remove 1 article")
    assert "is being written" in visitor.press(form, "Rename").text
    visitor.press(running, "Stop")
    later = Visitor(demo)
    assert later.open("/").link("Take it up again") == "/add"
    with pytest.raises(BusyError, match="Other work has been begun"):
        later.client.application.extensions["background"].start(Task("reanalyse"))
    later.press(later.open("/add"), "Go on")
    assert "Removed 1 article" in settled(later).text
    assert len(demo.articles()) == 19
    assert not list(demo.path.parent.glob(".*.work"))
