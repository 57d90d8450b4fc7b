"""Serving an archive's pages to this machine."""

import socket
from contextlib import suppress

from flask import Flask
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from bywhom.archive import Archive
from bywhom.errors import BywhomError
from bywhom.web.app import create_app
from bywhom.web.preparing import preparing

HOST = "127.0.0.1"
USUAL_PORT = 8000


class _QuietHandler(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        pass


def serve(archive: Archive, port: int | None = None) -> None:
    """Serve until Ctrl-C. Without a port, on the usual one or else any that is free."""
    app = create_app(archive)
    server = bound_server(app, port)
    with suppress(KeyboardInterrupt), server, preparing(app, archive):
        print(f"{archive.path} is at http://{HOST}:{server.port}/ (Ctrl-C stops it)", flush=True)
        server.serve_forever()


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
