import bz2
import gzip
import io
import json
import lzma
import sqlite3
import zipfile

import pytest

from bywhom.errors import InputError
from bywhom.read import FileStarted, ReadOptions, limits, read_path


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_missing_path_is_an_error_at_once(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_path(tmp_path / "nothing")


@pytest.mark.parametrize("options", [{"encoding": "klingon"}, {"date_order": "ydm"}])
def test_a_wrong_option_is_an_error(options):
    with pytest.raises(InputError, match="--"):
        ReadOptions(**options)


def test_a_folder_is_read_in_order_past_whatever_else_is_in_it(tmp_path, result):
    inner = zipped({"z.txt": "Three.", "y.txt.gz": gzip.compress(b"Two."), "__MACOSX/._z": "\0"})
    files = {
        "a.txt": b"One.",
        "b.zip": zipped({"c.zip": inner}),
        ".hidden": b"\0",
        "~$a.docx": b"\0",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "loop").symlink_to(tmp_path)
    archive = sqlite3.connect(tmp_path / "news.db")
    archive.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (x)")
    found = result(read_path(tmp_path))
    archive.close()
    started = [item.file for item in found.items if isinstance(item, FileStarted)]
    names = ["a.txt", "b.zip/c.zip/y.txt.gz", "b.zip/c.zip/z.txt", "~$a.docx"]
    assert started == [str(tmp_path / name) for name in names]
    assert (found.texts, found.failures) == (["One.", "Two.", "Three."], [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bytes(range(256)) * 4, "binary"),
        (b"\x89PNG\r\n", "picture"),
        (b"\xd0\xcf\x11\xe0", "save it as DOCX"),
        (zipped({"a.txt": "One."})[:-30], "truncated"),
        (b"%PDF-1.4\n1 0 obj", "truncated"),
        (b'<?xml version="1.0"?><Error>No such key</Error>', "error page"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_the_rest_goes_in(read, content, cause):
    result = read(zipped({"a": content, "b": "One."}), "both.zip")
    (failure,) = result.failures
    assert failure.file.endswith("both.zip/a")
    assert cause in failure.reason
    assert result.texts == ["One."]


def test_a_truncated_gzip_gives_what_came_before_the_cut(read):
    lines = "".join(json.dumps({"text": f"Article {n}."}) + "\n" for n in range(2000))
    packed = gzip.compress(lines.encode())
    result = read(packed[: len(packed) // 2])
    assert len(result.texts) > 500
    assert result.texts == [f"Article {n}." for n in range(len(result.texts))]
    assert ["truncated" in skip.reason for skip in result.failures] == [True]


FORMS = [
    '{"text": "%s", "notes": "%s"}\n{"text": "One."}',
    '[{"text": "%s", "notes": "%s"}, {"text": "One."}]',
    "text,notes\n%s,%s\nOne.,",
    'text,notes\n"%s","%s"\nOne.,',
]


@pytest.mark.parametrize("form", FORMS)
def test_a_record_past_a_limit_is_refused_under_that_limit_and_costs_no_other(read, form):
    for text, notes, limit in [
        ("a" * (limits.ARTICLE_CHARACTERS + 1), "", "of 1,000,000 characters"),
        ("Late.", "a" * limits.RECORD_CHARACTERS, "of 16,000,000 characters"),
    ]:
        result = read(form % (text, notes))
        assert result.texts == ["One."]
        assert [limit in skip.reason for skip in result.failures] == [True]


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.txt": data})])
def test_a_file_that_unpacks_past_the_limit_is_refused(read, monkeypatch, pack):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    result = read(pack(b"a" * 900_000))
    assert ["unpacks to more" in skip.reason for skip in result.failures] == [True]


def test_deep_nesting_is_refused(read):
    data = b"One."
    for _ in range(limits.NESTING):
        data = zipped({"inner": data})
    assert read(data).texts == ["One."]
    assert "levels deep" in read(zipped({"inner": data})).failures[0].reason


def test_a_guessed_encoding_is_noted_and_the_flag_overrules_it(read):
    data = "Mayor Wałęsa spoke.".encode("windows-1250")
    assert "--encoding" in read(data).notes[0]
    assert read(data, encoding="windows-1250").texts == ["Mayor Wałęsa spoke."]


def test_a_stray_byte_does_not_spoil_utf8(read):
    text = "“It’s late,” the owner of the café said on Monday, and she left for the "
    assert read(text.encode() + b"soir\xe9e.").texts == [f"{text}soirée."]


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252"])
def test_the_first_accent_may_come_late_in_a_file(read, encoding):
    table = (
        "id,text\n" + f"1,{'The bridge is late. ' * 100}\n" * 200 + "2,“It costs £5” said José.\n"
    )
    assert read(table.encode(encoding)).texts[-1] == "“It costs £5” said José."


def test_only_an_archive_in_use_is_passed_over_in_silence(tmp_path, result):
    for name in ("post", "post-journal", "wire.txt", "news.db", "news.db-wal", "news.db-shm"):
        (tmp_path / name).write_text(f"From {name}.")
    for name in ("wire.txt.lock", "news.db.lock"):
        (tmp_path / name).touch()
    found = result(read_path(tmp_path))
    assert found.texts == ["From post.", "From post-journal.", "From wire.txt."]
    assert not found.skipped


@pytest.mark.parametrize(("packer", "ending"), [(gzip, "gz"), (bz2, "bz2"), (lzma, "xz")])
def test_a_compressed_table_is_still_known_by_its_name(read, packer, ending):
    packed = packer.compress(b"text\nOne.\nTwo.\n")
    assert read(packed, f"one-column.csv.{ending}").texts == ["One.", "Two."]
