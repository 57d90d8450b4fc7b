"""The archive behind a request, and the long work that is being done on it."""

from typing import cast

from flask import Flask, current_app
from werkzeug.local import LocalProxy

from bywhom.archive import Archive
from bywhom.web.background import Background

archive = cast(Archive, LocalProxy(lambda: current_app.extensions["archive"]))
background = cast(Background, LocalProxy(lambda: current_app.extensions["background"]))


def install(app: Flask, served: Archive) -> None:
    app.extensions.update(archive=served, background=Background(served.path))
