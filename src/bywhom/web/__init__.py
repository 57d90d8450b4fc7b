"""The web view: pages rendered on the server, which only present what `Archive` returns."""

from bywhom.web.app import create_app
from bywhom.web.server import serve

__all__ = ["create_app", "serve"]
