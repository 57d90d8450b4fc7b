"""Using the web view without a browser: following its links and sending its forms."""

import csv
import io

import lxml.html

from bywhom.web import create_app


class Page:
    def __init__(self, response):
        self.status = response.status_code
        self.path = response.request.path
        self.html = lxml.html.fromstring(response.text)
        self.text = text_of(self.html.find(".//main"))

    def texts(self, xpath):
        return [text_of(element) for element in self.html.xpath(xpath)]

    def link(self, label):
        return self.html.xpath("//main//a[normalize-space() = $label]/@href", label=label)[0]

    def form(self, button):
        return self.html.xpath("//form[.//button[normalize-space() = $label]]", label=button)[0]


class Visitor:
    def __init__(self, archive):
        self.client = create_app(archive).test_client()

    def open(self, address, **parameters):
        return Page(
            self.client.get(address, query_string=parameters or None, follow_redirects=True)
        )

    def press(self, page, button, **fields):
        form = page.form(button)
        data = dict(form.form_values()) | fields
        [pressed, *_] = form.xpath(".//button[normalize-space() = $label]", label=button)
        data |= {pressed.get("name"): pressed.get("value", "")} if pressed.get("name") else {}
        action = pressed.get("formaction", form.action)
        return Page(self.client.post(action, data=data, follow_redirects=True))

    def download(self, page):
        response = self.client.get(page.link("Download CSV"))
        assert response.headers["Content-Disposition"].startswith("attachment")
        return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"), newline="")))


def text_of(element):
    return " ".join(element.text_content().split())
