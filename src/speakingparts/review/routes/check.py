"""The blind check. While it lasts, no page shows a verdict."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Request
from starlette.responses import Response

from speakingparts.bechdel.agreement import Unit
from speakingparts.bechdel.exchange import Exchange, speeches_of
from speakingparts.edits.answers import read_answers, save_answer, withdraw_answer
from speakingparts.review.blind import Drawn, agreements_in, next_of, sample_of
from speakingparts.review.library import Library
from speakingparts.review.reading import GoneError, Reading
from speakingparts.review.rendering import page
from speakingparts.review.routes.given import TheLibrary
from speakingparts.review.text import rows_of
from speakingparts.review.views import Shown

router = APIRouter(prefix="/check")

_PASSES = {"yes": True, "no": False, "cannot tell": None}
_GO_ON = {"go": "/check"}
_ItemId = Annotated[str, Body(embed=True)]


@router.get("")
def check(library: TheLibrary, request: Request) -> Response:
    """Ask about the next item or, if there is none, show the agreement and offer a sample."""
    sample = request.app.state.sample
    position = next_of(sample, read_answers(library.edits))
    if position < len(sample):
        return _question(library, sample, position)
    found = [] if library.is_blind else agreements_in(library)
    return page("check.html", library=library, agreements=found)


@router.post("")
def start(
    library: TheLibrary,
    request: Request,
    unit: Annotated[Unit, Body()],
    size: Annotated[int, Body(ge=1)],
    seed: Annotated[int, Body()],
) -> dict[str, str]:
    """Draw a sample. Whatever of it was answered before is not asked again."""
    request.app.state.sample = sample_of(library, unit, size, seed)
    return _went_on(library, request)


@router.post("/answer")
def answer(
    library: TheLibrary,
    request: Request,
    item: _ItemId,
    passes: Annotated[Literal["yes", "no", "cannot tell"], Body()],
) -> dict[str, str]:
    """Save an answer."""
    save_answer(library.edits, _drawn(request, item).item.answered(_PASSES[passes]))
    return _went_on(library, request)


@router.post("/back")
def back(library: TheLibrary, request: Request, item: _ItemId) -> dict[str, str]:
    """Take an answer back, so that it is asked again."""
    if given := _drawn(request, item).item.answer_among(read_answers(library.edits)):
        withdraw_answer(library.edits, given)
    return _GO_ON


@router.post("/stop")
def stop(library: TheLibrary, request: Request) -> dict[str, str]:
    """Show verdicts again. The answers so far are kept."""
    request.app.state.sample, library.is_blind = [], False
    return _GO_ON


def _went_on(library: Library, request: Request) -> dict[str, str]:
    sample = request.app.state.sample
    if next_of(sample, read_answers(library.edits)) == len(sample):
        return stop(library, request)
    library.is_blind = True
    return _GO_ON


def _drawn(request: Request, item: str) -> Drawn:
    for drawn in request.app.state.sample:
        if drawn.id == item:
            return drawn
    raise GoneError("That sample is no longer being checked. Reload the page.")


def _question(library: Library, sample: list[Drawn], position: int) -> Response:
    """Nothing here is scored, so the page has no answer of ours to give away."""
    item, opened = sample[position].item, sample[position].opened
    reading, marked = Reading(item.work, library.pipeline), []
    if item.turn_ids:
        lines = Exchange(tuple(speeches_of(item.turns)), men=(), about_men=False)
        marked = [Shown(lines, "The lines to judge", "miss", is_deciding=True)]
        reading = reading.part(item.turns[0].episode if reading.episodes else "")
    return page(
        "question.html",
        sample=sample,
        position=position,
        reading=reading,
        exchanges=marked,
        paragraph_of=opened.parsed.paragraph_of,
        rows=list(rows_of(opened.parsed, reading, marked)),
        is_blind=True,
    )
