"""The pages about several files: opening them, their list, and two drafts side by side."""

import re
import time
from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Body, Header, Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import Response

from speakingparts.bechdel.drafts import compare_drafts
from speakingparts.bechdel.exchange import listed
from speakingparts.bechdel.results import Tally
from speakingparts.edits.carrying import carried_over
from speakingparts.edits.file import FORMAT
from speakingparts.errors import InputError
from speakingparts.model.edits import Edit
from speakingparts.report.verdict_view import counted
from speakingparts.review.rendering import STATIC, page
from speakingparts.review.routes.given import Requested, TheLibrary, TheSubject
from speakingparts.review.routes.works import progress
from speakingparts.review.shows import shows_of_files
from speakingparts.review.sources import Dropped, received, safe_name
from speakingparts.review.wording import headline

router = APIRouter()

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}
# The list scores works for this long, shows what it has, and asks again.
_SECONDS_OF_SCORING = 0.5
_LAST_DATE = 2**32  # in seconds
_FILE_OF_EDITS = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())


@router.get("/")
def home(library: TheLibrary) -> Response:
    """List the files that are open, each with its verdict."""
    edits, until = library.edits.read(), time.monotonic() + _SECONDS_OF_SCORING
    opened, readings, is_blind = library.opened, {}, library.is_blind
    waiting = [one for one in opened if one.is_pending]
    for one in opened:
        if one.is_ready and one not in waiting and not is_blind:
            if one.is_scored(edits) or time.monotonic() < until:
                readings[one] = one.reading(edits)
                headline(readings[one])  # which scores it
            else:
                waiting.append(one)
    shows = [] if waiting else list(shows_of_files(readings))
    episodes = {episode.opened for show in shows for episode in show.whole.episodes}
    others = [one for one in opened if one not in episodes]
    alone = (readings[one] for one in others if one in readings)
    names = Counter(one.source.name for one in opened)
    return page(
        "home.html",
        library=library,
        opened=opened,
        readings=readings,
        is_blind=is_blind,
        shows=shows,
        others=others,
        tally=Tally.of(reading.verdict for reading in alone if not reading.is_series),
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
    library: TheLibrary,
    request: Request,
    name: str,
    saved: Annotated[float, Query(ge=0, lt=_LAST_DATE)] = 0,
    content_length: Annotated[int, Header()] = 0,
) -> dict[str, str]:
    """Open the file that is the request's body, or take in the corrections that it holds."""
    name = safe_name(name)
    try:
        data = await received(name, content_length, request.stream())
    except InputError as error:
        raise HTTPException(413, str(error)) from error
    file = Dropped(name, data, time.strftime("opened at %H:%M:%S"), saved)
    if not _FILE_OF_EDITS.search(data):
        return {"key": library.open(file).key}
    count, fitted = await run_in_threadpool(library.take_in, file)
    where = "They will apply when you open their script."
    if fitted:
        where = f"They apply to {listed([one.source.name for one in fitted])}."
    return {"message": f"Took in {counted(count, 'correction')} from {name}. {where}"}


@router.post("/works/together")
def together(library: TheLibrary, keys: Annotated[list[str], Body(embed=True)]) -> list[str]:
    """Take files that came together as a folder. Return the keys of the works that they are."""
    opened = [library.find(key) for key in dict.fromkeys(keys)]
    return [one.key for one in library.join_chapters(opened)]


@router.post("/works/{key}/kind")
def read_again(subject: TheSubject, kind: Annotated[str, Body(embed=True)]) -> dict[str, str]:
    """Read a file as another kind of text than it was taken for, or without a kind as we would."""
    return {"go": subject.library.open(subject.opened.source, kind).url}


@router.post("/works/{key}/close")
def close(subject: TheSubject) -> dict[str, str]:
    """Forget a file."""
    subject.library.close(subject.opened)
    return {"message": f"Closed {subject.title}. Your corrections to it are kept."}


@router.get("/compare")
def compare(library: TheLibrary, old: str = "", new: str = "") -> Response:
    """Show what changed from one draft to the other, or ask which two they are."""
    drafts = [Requested(library, library.find(key)) for key in (old, new) if key]
    for draft in drafts:
        if not draft.opened.is_ready:
            return progress(draft)
    if len(drafts) < 2 or old == new:
        return page("drafts.html", library=library, old=old, new=new, comparison=None)
    before, after = (draft.reading() for draft in drafts)
    return page(
        "drafts.html",
        library=library,
        old=old,
        new=new,
        drafts=drafts,
        readings=(before, after),
        comparison=compare_drafts(before.work, before.verdict, after.work, after.verdict),
        left_behind=_left_behind(*drafts),
    )


@router.get("/compare/voices")
def compare_voices(library: TheLibrary, old: str, new: str) -> Response:
    """Say whose voice moved. The page asks for it once it shows the rest."""
    from speakingparts.report import voices_view

    before, after = (library.reading(library.find(key)) for key in (old, new))
    shares = compare_drafts(before.work, before.verdict, after.work, after.verdict).shares
    was = {one.new.name: one.old.name for one in shares if one.old and one.new}
    changes = after.portraits.changes_since(before.portraits, was)
    return page("work/voices.html", changes=changes, view=voices_view)


@router.post("/compare/carry")
def carry(
    library: TheLibrary, old: Annotated[str, Body()], new: Annotated[str, Body()]
) -> dict[str, str]:
    """Give the old draft's edits to a new one that they do not reach by themselves."""
    edits = _left_behind(
        Requested(library, library.find(old)), Requested(library, library.find(new))
    )
    library.edits.add(*edits)
    return {"message": f"Copied {counted(len(edits), 'correction')} to the new draft."}


def _left_behind(old: Requested, new: Requested) -> list[Edit]:
    return carried_over(old.library.edits.read(), old.reading().whole, new.reading().whole)
