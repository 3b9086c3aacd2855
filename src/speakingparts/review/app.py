"""The web app: its routes, behind the guards."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp

from speakingparts.errors import SpeakingPartsError
from speakingparts.review.guards import Guards
from speakingparts.review.library import Library
from speakingparts.review.reading import GoneError
from speakingparts.review.rendering import compile_work_page, page
from speakingparts.review.routes import check, corrections, drafts, files, works

_NO_PAGE = "There is no such page."
_NOT_UNDERSTOOD = "That could not be understood. Check what you typed, or reload the page."


def create_app(library: Library, secret: str) -> ASGIApp:
    """Return the app that shows a library to whoever has the secret."""
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.library = library
    app.state.sample = []  # of the blind check
    for routes in (files, works, corrections, drafts, check):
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
    if "text/html" in request.headers.get("accept", ""):
        return page("fault.html", status, message=message)
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status)
