"""Whatever a file holds, it gives articles or a reason of our own."""

import dataclasses
import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.read import FileStarted
from bywhom.read.containers import UNEXPECTED

SAMPLES = sorted(path.name for path in (Path(__file__).parent / "samples").glob("*.*"))
STARTS = [
    b"",
    b"{\\rtf1 ",
    b'[{"',
    b"id,text\n",
    b"<html>",
    b"WARC/1.0\r\n",
    b"\xff\xfe",
    b"\x1f\x8b",
]
PIECES = st.binary(max_size=8) | st.sampled_from(
    [bytes([byte]) for byte in b'\n\t,"{}[]<>\\:'] + [b"\n\n", b"\\u", b"\\par ", b"<div>", b"text"]
)
NOISE = st.lists(PIECES, max_size=20).map(b"".join)


def check(result):
    assert isinstance(result.items[0], FileStarted)
    assert result.articles or result.skipped
    assert not [skip for skip in result.skipped if skip.reason.startswith(UNEXPECTED)]
    for article in result.articles:
        assert article.text.strip()
        assert "\0" not in article.text
        json.dumps(dataclasses.asdict(article), ensure_ascii=False, allow_nan=False).encode()


@pytest.mark.parametrize("start", STARTS)
@given(noise=NOISE)
def test_any_bytes(read, start, noise):
    check(read(start + noise))


@pytest.mark.parametrize("piece", [b"//a ", b"\n ", b'a","b\n', b"[", b"<div>", b"{", b"By A "])
def test_long_repetitions(read, piece):
    check(read(piece * 20_000))


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "expected.json"])
@given(where=st.floats(0, 1), length=st.sampled_from([0, 1, 30, 400, 100_000]), noise=NOISE)
def test_any_damage_to_a_sample(read, sample, name, where, length, noise):
    data = gzip.decompress(sample(name)) if name.endswith(".gz") else sample(name)
    start = int(where * len(data))
    check(read(data[:start] + noise + data[start + length :]))
