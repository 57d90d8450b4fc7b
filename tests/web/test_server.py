import re
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from queue import Queue
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from bywhom.web import create_app, server


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_serve_prints_only_its_address_and_stops_on_ctrl_c(demo):
    with subprocess.Popen(
        [sys.executable, "-m", "bywhom", "serve", demo.path, "--port", "0", "--no-browser"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background jobs, such as this test may be, ignore the signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            printed = process.stdout.readline()
            [(port, token)] = re.findall(r"http://127\.0\.0\.1:(\d+)/\?token=(\w+)", printed)
            connection = HTTPConnection("127.0.0.1", int(port), timeout=120)
            connection.request("GET", "/people")
            assert b"Ida Holm" not in connection.getresponse().read()
            connection.request("GET", "/people", headers={"Authorization": f"token {token}"})
            assert b"Ida Holm" in connection.getresponse().read()
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=120), process.returncode) == (("", ""), 0)
        finally:
            process.kill()


@pytest.mark.parametrize("has_snaps", [False, True])
def test_the_browser_gets_the_token_from_a_private_file(demo, monkeypatch, tmp_path, has_snaps):
    opened, home = Queue(), tmp_path / "home"
    (home / ("snap" if has_snaps else "other")).mkdir(parents=True)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr("webbrowser.open", opened.put)

    def serve_forever(_):
        page = Path(url2pathname(urlsplit(address := opened.get(timeout=60)).path))
        assert "token" not in address
        assert (page.parent.parent == home) == has_snaps
        assert "/?token=" in page.read_text("utf-8")
        assert sys.platform == "win32" or not page.parent.stat().st_mode & 0o077

    monkeypatch.setattr(server.BaseWSGIServer, "serve_forever", serve_forever)
    server.serve(demo, 0, browser=True)
    assert len(list(home.iterdir())) == 1


def test_a_taken_port_is_an_error_if_it_was_asked_for(run, demo, taken_port):
    ran = run("serve", demo.path, "--port", taken_port)
    assert ran.status == 1
    assert f"Cannot serve on port {taken_port}" in ran.err


def test_if_the_usual_port_is_taken_another_is_found(demo, taken_port, monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORT", taken_port)
    with server.bound_server(create_app(demo), None) as bound:
        host, port = bound.socket.getsockname()
        assert host == "127.0.0.1"
        assert bound.port == port != taken_port
