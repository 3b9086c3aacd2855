"""What keeps other accounts on the computer, and other sites in the browser, from the scripts."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

TOKEN = "token"
_NO_SECRET = (
    "This page is private. Open the whole address that speakingparts printed when it started, "
    "which changes at each start."
)
_OWN_NAMES = ("127.0.0.1", "localhost")
_READING = ("GET", "HEAD")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",  # or the browser would keep the script on disk
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guards:
    """Middleware that refuses strangers, and tells the browser to load and keep nothing.

    A request needs the `secret`: in its address as `token`, or in the cookie that this then sets.
    """

    def __init__(self, app: ASGIApp, secret: str) -> None:
        self.app = app
        self._secret = secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        # Browsers share cookies between ports, and two reviews may be running.
        cookie = f"speakingparts-{scope['server'][1]}"
        is_in_address = self._is_secret(request.query_params.get(TOKEN, ""))
        refusal = _refusal(scope["method"], request.headers)
        if not (refusal or is_in_address or self._is_secret(request.cookies.get(cookie, ""))):
            refusal = _NO_SECRET

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if is_in_address and not refusal:
                    headers["Set-Cookie"] = (
                        f"{cookie}={self._secret}; Path=/; HttpOnly; SameSite=Lax"
                    )
            await send(message)

        answer = _refused(refusal, request.headers) if refusal else self.app
        await answer(scope, receive, send_guarded)

    def _is_secret(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self._secret.encode())


def _refused(why: str, headers: Headers) -> Response:
    if "application/json" in headers.get("accept", ""):
        return JSONResponse({"error": why}, status_code=403)
    return PlainTextResponse(why, status_code=403)


def _refusal(method: str, headers: Headers) -> str:
    # A site can point its own name at 127.0.0.1. The port is free, so that a tunnel works.
    host = headers.get("host", "").lower()
    name, colon, port = host.partition(":")
    if name not in _OWN_NAMES or (colon and not port.isdecimal()):
        return "This page answers only at 127.0.0.1 or localhost."
    if method in _READING:
        return ""
    # A browser sends at least one of the two with a write. A program on this computer needs none.
    is_own_origin = headers.get("origin", f"http://{host}") == f"http://{host}"
    is_own_site = headers.get("sec-fetch-site", "same-origin") == "same-origin"
    return "" if is_own_origin and is_own_site else "Another site cannot change anything here."
