"""A web page saved as a single file."""

from collections.abc import Iterator
from email import message_from_bytes

from bywhom.errors import InputError
from bywhom.read.formats.html import read_markup
from bywhom.read.formats.web_page import decode_page
from bywhom.read.items import Item
from bywhom.read.source import Source


def read(source: Source) -> Iterator[Item]:
    data, damage = source.whole()
    for part in message_from_bytes(data).walk():
        payload = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(payload, bytes) and not damage:
            markup = decode_page(payload, str(part["Content-Type"]))
            return read_markup(source, markup, str(part.get("Content-Location", "")) or None)
    raise damage or InputError("a web archive with no page in it")
