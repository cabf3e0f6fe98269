"""Keeps other sites, and other users of this computer, away from the page."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
SECRET_HEADER = "x-mepat-secret"
POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
ANSWER_HEADERS = {
    "content-security-policy": POLICY,
    "cache-control": "no-store",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Guard:
    """Checking Host stops a site that points its own name at loopback. /api needs the secret."""

    def __init__(self, app: ASGIApp, port: int, secret: str) -> None:
        self.app, self.secret = app, secret.encode()
        self.hosts = {name if port == 80 else f"{name}:{port}" for name in (HOST, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass a request on to the page, or refuse it; either answer gets ANSWER_HEADERS."""

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(ANSWER_HEADERS)
            await send(message)

        objection = self._objection(Headers(scope=scope), scope["path"])
        answer = JSONResponse({"error": objection}, 403) if objection else self.app
        await answer(scope, receive, with_headers)

    def _objection(self, headers: Headers, path: str) -> str | None:
        host = headers.get("host")
        if (
            host not in self.hosts
            or headers.get("origin") not in (None, f"http://{host}")
            or headers.get("sec-fetch-site") not in (None, "none", "same-origin")
        ):
            return "mepat answers only its own page. Open the address that mepat serve printed."
        given = headers.get(SECRET_HEADER, "").encode()
        if path.startswith("/api") and not secrets.compare_digest(given, self.secret):
            return "This address is incomplete or old. Open the one that mepat serve printed."
        return None
