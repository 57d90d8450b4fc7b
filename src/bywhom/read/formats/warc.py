"""Web crawls. Each page that was fetched with success is an article."""

import io
import logging
import re
from collections.abc import Iterator
from typing import Any

import brotlicffi
from warcio.recordloader import ArcWarcRecordLoader

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.formats.web_page import TOO_LARGE, decode_page, read_page
from bywhom.read.items import Item
from bywhom.read.source import CHUNK, CUT_SHORT, Source, damage_reported

_START = re.compile(rb"WARC/\d+\.\d+\s*")

logging.getLogger("warcio").addHandler(logging.NullHandler())


def read(source: Source) -> Iterator[Item]:
    for number, (data, size) in enumerate(_records(source), 1):
        place = f"record {number}"
        try:
            with damage_reported("the record"):
                record = ArcWarcRecordLoader(verify_http=False).parse_record_stream(
                    io.BytesIO(data)
                )
            if record.rec_type in ("response", "resource", "revisit"):
                place += f" ({record.rec_headers.get_header('WARC-Target-URI', '')[:200]})"
                yield _page(source, record, size, place)
        except InputError as error:
            yield source.failure(str(error), place)


def _records(source: Source) -> Iterator[tuple[bytes, int]]:
    """Each record and its size, cut at the first lines: a wrong length then spoils only one."""
    data, size = bytearray(), 0
    with source.path.open("rb") as stream:
        after_blank = True
        while line := stream.readline(CHUNK):
            if after_blank and _START.fullmatch(line) and data:
                yield bytes(data), size
                data, size = bytearray(), 0
            after_blank = line.isspace()
            if (data or not after_blank) and (size := size + len(line)) <= limits.PAGE_BYTES:
                data += line
    yield bytes(data), size


def _page(source: Source, record: Any, size: int, place: str) -> Item:
    http = record.http_headers
    content_type = (http.get_header("Content-Type") if http else record.content_type) or ""
    if record.rec_type == "revisit":
        return source.passed_over("a revisit, which only points to an earlier copy", place)
    if http and http.get_statuscode() != "200":
        return source.passed_over(f"the server answered {http.statusline[:40]}", place)
    if content_type and "html" not in content_type.lower():
        return source.passed_over(f"not a web page, but {content_type[:60]}", place)
    if size > limits.PAGE_BYTES:
        raise InputError(TOO_LARGE)
    if any(map(record.rec_headers.get_header, ("WARC-Truncated", "WARC-Segment-Number"))):
        raise InputError("the crawler kept only a part of the page; fetch it again")
    markup = decode_page(_payload(record), content_type)
    url = record.rec_headers.get_header("WARC-Target-URI")
    with damage_reported("the page"):
        return source.checked(read_page(markup, url), place)


def _payload(record: Any) -> bytes:
    http = record.http_headers
    packing = (http.get_header("Content-Encoding", "") if http else "").strip().lower()
    if packing in ("zstd", "compress"):
        raise InputError(f"the page is compressed with {packing}; crawl it without")
    with damage_reported("the record"):
        if packing == "br":  # warcio would put no bound on what it unpacks to
            http.remove_header("Content-Encoding")
        data = record.content_stream().read(limits.PAGE_BYTES + 1)
        record.raw_stream.read()
        if packing == "br" and not data.lstrip().startswith(b"<"):
            unpacker = brotlicffi.Decompressor()
            data = unpacker.process(data, output_buffer_limit=limits.PAGE_BYTES + 1)
            if len(data) <= limits.PAGE_BYTES and not unpacker.is_finished():
                raise InputError(CUT_SHORT)
    if len(data) > limits.PAGE_BYTES:
        raise InputError(TOO_LARGE)
    if getattr(record.raw_stream, "limit", 0) > 0:
        raise InputError(CUT_SHORT)
    return data
