"""Opening and closing files, and the list of them."""

import time
from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Body, Header, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response

from speakingparts.errors import InputError
from speakingparts.review.rendering import STATIC, page
from speakingparts.review.routes.given import TheLibrary, TheSubject
from speakingparts.review.sources import Dropped, received, safe_name
from speakingparts.review.views.wording import headline

router = APIRouter()

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}
# The list scores works for this long, shows what it has, and asks again.
_SECONDS_OF_SCORING = 0.5


@router.get("/")
def home(library: TheLibrary) -> Response:
    """List the files that are open, each with its verdict."""
    edits, until = library.edits.read(), time.monotonic() + _SECONDS_OF_SCORING
    opened, verdicts = library.opened, {}
    waiting = [one for one in opened if one.is_pending]
    for one in opened:
        if one.is_ready and one not in waiting and not library.is_blind:
            if one.is_scored(edits) or time.monotonic() < until:
                reading = one.reading(edits)
                verdicts[one.key] = (
                    headline(reading),
                    None if reading.is_series else reading.verdict,
                )
            else:
                waiting.append(one)
    names = Counter(one.source.name for one in opened)
    return page(
        "home.html",
        library=library,
        opened=opened,
        verdicts=verdicts,
        waiting=waiting,
        twins={name for name, count in names.items() if count > 1},
    )


@router.get("/static/{name}")
async def static(name: str) -> Response:
    """Serve a style sheet or a script of our own."""
    if name not in STATIC:
        raise HTTPException(404)
    return Response(STATIC[name].read_bytes(), media_type=_MEDIA_TYPES[STATIC[name].suffix])


@router.post("/works")
async def upload(
    library: TheLibrary, request: Request, name: str, content_length: Annotated[int, Header()] = 0
) -> dict[str, str]:
    """Open the file that is the request's body."""
    name = safe_name(name)
    try:
        data = await received(name, content_length, request.stream())
    except InputError as error:
        raise HTTPException(413, str(error)) from error
    opened = library.open(Dropped(name, data, origin=time.strftime("opened at %H:%M:%S")))
    return {"key": opened.key}


@router.post("/works/{key}/kind")
def read_again(subject: TheSubject, kind: Annotated[str, Body(embed=True)]) -> dict[str, str]:
    """Read a file as another kind of text than it was taken for."""
    return {"go": subject.library.open(subject.opened.source, kind).url}


@router.post("/works/{key}/close")
def close(subject: TheSubject) -> dict[str, str]:
    """Forget a file."""
    subject.library.close(subject.opened)
    return {"message": f"Closed {subject.title}. Your corrections to it are kept."}
