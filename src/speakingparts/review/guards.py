"""What keeps other sites, which the same browser has open, away from confidential scripts."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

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
    """Middleware that refuses strangers, and tells the browser to load and keep nothing."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(scope["method"], Headers(scope=scope))
        answer = PlainTextResponse(refusal, status_code=403) if refusal else self.app
        await answer(scope, receive, send_guarded)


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
