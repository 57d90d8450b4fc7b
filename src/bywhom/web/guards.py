"""Keeping other accounts on the machine, and other sites in the browser, out of the archive."""

import re
import secrets
from urllib.parse import quote, urlencode

from flask import Flask, make_response, redirect, render_template, request
from werkzeug import Response
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge

# Any port will do, so that the pages can be reached through an SSH tunnel.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:(?P<port>\d+))?", re.IGNORECASE)
_UPLOAD_FILES, _UPLOAD_GIGABYTES = 1000, 2
_UPLOAD_LIMIT = f"{_UPLOAD_FILES:,} files and {_UPLOAD_GIGABYTES} GB at a time"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; "
    "script-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with no-referrer, our own forms would have no Origin
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask, access_token: str | None) -> None:
    # Not the access token: a page that is saved and passed on must not open the archive.
    form_token = secrets.token_urlsafe()
    app.jinja_env.globals["token"] = form_token
    app.config.update(
        MAX_CONTENT_LENGTH=_UPLOAD_GIGABYTES * 2**30,
        MAX_FORM_PARTS=_UPLOAD_FILES + 1,
        MAX_FORM_MEMORY_SIZE=2**24,  # room for the ids of all the articles to remove
    )
    app.jinja_env.globals.update(upload_limit=_UPLOAD_LIMIT, upload_bytes=_UPLOAD_GIGABYTES * 2**30)

    @app.before_request
    def check() -> Response | None:
        # A site can point its own name at 127.0.0.1, so it must not even get an error page.
        if not (host := _OWN_HOST.fullmatch(request.headers.get("Host", ""))):
            message = "These pages answer only at 127.0.0.1 and localhost.\n"
            return Response(message, 400, mimetype="text/plain")
        if access_token and request.endpoint != "static":
            # Browsers share cookies between ports, and two archives may be served at once.
            answer = _admit(access_token, cookie=f"bywhom-{host['port'] or 80}")
            if answer:
                return answer
        try:
            return _check_form(form_token) if request.method == "POST" else None
        except RequestEntityTooLarge:
            advice = "Send the files in parts, or as a ZIP."
            raise RequestEntityTooLarge(f"The limit is {_UPLOAD_LIMIT}. {advice}") from None

    @app.after_request
    def protect(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response


def _admit(token: str, cookie: str) -> Response | None:
    """Nothing if the request may go on to its page."""
    if request.method == "GET" and _same(request.args.get("token", "").strip(), token):
        rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "token"])
        response = redirect(f"/{quote(request.path.lstrip('/'))}{'?' * bool(rest)}{rest}")
        # Strict would withhold the cookie after the step from the file that `serve` opens.
        response.set_cookie(cookie, token, httponly=True, samesite="Lax")
        return response
    header = request.headers.get("Authorization", "").removeprefix("token ")
    if _same(request.cookies.get(cookie, ""), token) or _same(header, token):
        return None
    return make_response(render_template("locked.html"), 403)


def _check_form(token: str) -> Response | None:
    is_from_here = request.origin == f"{request.scheme}://{request.host}"
    if is_from_here or request.origin is None:
        if _same(request.form.get("token", ""), token):
            return None
        if is_from_here and request.endpoint == "adding.upload":
            return None  # files cannot be sent again, and these change nothing until confirmed
        if is_from_here and not request.files:  # from a page that an earlier run served
            return make_response(render_template("resend.html", busy=False), 403)
    raise Forbidden(
        "Nothing was changed, since that form did not come from these pages. "
        "If bywhom was restarted, go back, reload the page and try again.",
    )


def _same(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())
