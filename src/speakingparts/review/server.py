"""The web app, its listening socket, and the server on it."""

import errno
import html
import logging
import os
import signal
import socket
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp

from speakingparts.errors import SpeakingPartsError
from speakingparts.review.guards import TOKEN, Guards
from speakingparts.review.library import Library
from speakingparts.review.reading import GoneError
from speakingparts.review.rendering import compile_work_page, page
from speakingparts.review.routes import check, corrections, files, works
from speakingparts.review.wording import for_the_page

_NO_PAGE = "There is no such page."
_NOT_UNDERSTOOD = "That could not be understood. Check what you typed, or reload the page."
LOOPBACK = "127.0.0.1"
USUAL_PORT = 8765
# How long Ctrl-C waits for a request that is under way, such as an upload that has stalled.
_SECONDS_TO_FINISH = 2


def create_app(library: Library, secret: str) -> ASGIApp:
    """Return the app that shows a library to whoever has the secret."""
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.library = library
    for routes in (files, works, corrections, check):
        app.include_router(routes.router)
    for fault in (SpeakingPartsError, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(fault, _explained)
    compile_work_page()
    return Guards(app, secret)


def _explained(request: Request, error: Exception) -> Response:
    """Say what went wrong: on a page for a person, and as JSON for the page's scripts."""
    if isinstance(error, SpeakingPartsError):
        status, message = 404 if isinstance(error, GoneError) else 400, str(error)
    elif isinstance(error, HTTPException):
        status, message = error.status_code, _NO_PAGE if error.status_code == 404 else error.detail
    else:
        status, message = 400, _NOT_UNDERSTOOD
    message = for_the_page(message)
    if "text/html" in request.headers.get("accept", ""):
        return page("fault.html", status, message=message)
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status)


def listen(port: int | None) -> socket.socket:
    """Listen on loopback. Without a `port`, on the usual one, or on any if that is busy."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        why = "is in use" if error.errno == errno.EADDRINUSE else "cannot be used"
        raise SpeakingPartsError(
            f"Port {port} {why} ({os.strerror(error.errno or 0)}). "
            "Choose another with --port, or leave --port out to be given a free one."
        ) from error


def address_of(listener: socket.socket, secret: str, page: str = "/") -> str:
    """Return what to open in the browser."""
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}{page}?{TOKEN}={secret}"


@contextmanager
def shown_in_browser(address: str) -> Iterator[None]:
    """Open an address through a private file, since every account can read a command line."""
    with tempfile.TemporaryDirectory(prefix="speakingparts-") as folder:
        file, link = Path(folder, "open.html"), html.escape(address)
        refresh = f'<meta http-equiv="refresh" content="0;url={link}">'
        file.write_text(f'<!DOCTYPE html>{refresh}<a href="{link}">Open speakingparts</a>', "utf-8")
        # A browser that runs in the terminal would not return until it is closed.
        threading.Thread(target=webbrowser.open, args=(file.as_uri(),), daemon=True).start()
        yield


def server_of(app: ASGIApp) -> uvicorn.Server:
    """Return a quiet server that speaks HTTP and nothing else."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    return uvicorn.Server(config)


def serve(app: ASGIApp, listener: socket.socket) -> None:
    """Answer requests until Ctrl-C. Being terminated is the same, so that it tidies up too."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = server_of(app)
    # A request that is cut short by stopping, such as for a long work's voices, is no fault.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
    with suppress(KeyboardInterrupt):
        server.run(sockets=[listener])
