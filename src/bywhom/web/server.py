"""Serving an archive's pages to this machine."""

import os
import secrets
import socket
import sys
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from flask import Flask
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from bywhom.archive import Archive
from bywhom.errors import BywhomError
from bywhom.web.app import create_app

HOST = "127.0.0.1"
USUAL_PORT = 8000


class _QuietHandler(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        pass


def serve(archive: Archive, port: int | None = None, *, browser: bool = False) -> None:
    """Serve until Ctrl-C. Without a port, on the usual one or else any that is free."""
    token = secrets.token_hex(24)
    app = create_app(archive, token)
    server = bound_server(app, port)
    address = f"http://{HOST}:{server.port}/?token={token}"
    with suppress(KeyboardInterrupt), server, ExitStack() as stack:
        stack.callback(app.extensions["background"].stop)
        print(f"{archive.path} is at {address} (Ctrl-C stops it)", flush=True)
        if browser and _has_desktop():
            _open(address, Path(stack.enter_context(_folder_for_browser())))
        server.serve_forever()


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in the terminal."""
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, signs))


def _folder_for_browser() -> TemporaryDirectory[str]:
    """A snap, as Ubuntu's browsers are, sees only what is in the home folder and not hidden."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (it never raises)
    has_snaps = (home / "snap").is_dir() and os.access(home, os.W_OK)
    return TemporaryDirectory(prefix="bywhom-", dir=home if has_snaps else None)


def _open(address: str, private_folder: Path) -> None:
    """Through a file, since every account can read a browser's command line."""
    page = private_folder / "open.html"
    page.write_text(
        f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">'
        f'<title>bywhom</title><a href="{address}">Open bywhom</a>',
        encoding="utf-8",
    )
    Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()


def bound_server(app: Flask, port: int | None) -> BaseWSGIServer:
    # Left to bind the port itself, Werkzeug would end the process if it were taken.
    with _listen(port) as listener:
        return make_server(
            HOST, 0, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
        )


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise BywhomError(
            f"Cannot serve on port {port}: it is taken, or reserved for the system. "
            "Give another with --port, or leave that out to get a free one."
        ) from error
