"""Keeping other web sites, open in the same browser, from reading or changing the archive."""

import re
import secrets

from flask import Flask, Response, abort, request

# Any port will do, so that the pages can be reached through an SSH tunnel.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with no-referrer, our own forms would have no Origin
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask) -> None:
    token = secrets.token_urlsafe()
    app.jinja_env.globals["token"] = token

    @app.before_request
    def check() -> Response | None:
        # A site can point its own name at 127.0.0.1, so it must not even get an error page.
        if not _OWN_HOST.fullmatch(request.headers.get("Host", "")):
            message = "These pages answer only at 127.0.0.1 and localhost.\n"
            return Response(message, 400, mimetype="text/plain")
        if request.method == "POST" and not _is_own_form(token):
            abort(
                403,
                "Nothing was changed, since that form did not come from these pages. "
                "If bywhom was restarted, go back, reload the page and try again.",
            )
        return None

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def _is_own_form(token: str) -> bool:
    given = request.form.get("token", "")
    own_origin = request.origin in (None, f"{request.scheme}://{request.host}")
    return own_origin and secrets.compare_digest(given.encode(), token.encode())
