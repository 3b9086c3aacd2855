"""The blind check. While one is unfinished, no page shows a verdict.

Its sample and its answers are in the file of edits. So all tabs agree, and a restart loses nothing.
"""

import hashlib
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Body
from starlette.responses import Response

from speakingparts.bechdel.agreement import Agreement, Unit
from speakingparts.bechdel.blind_check import Item, agreements, compared, draw, unit_of
from speakingparts.bechdel.exchange import Exchange, speeches_of
from speakingparts.edits.answers import (
    BlindAnswer,
    BlindCheck,
    read_check,
    save_answer,
    start_check,
    stop_check,
    withdraw_answer,
)
from speakingparts.errors import SpeakingPartsError
from speakingparts.model.anchors import draft_of
from speakingparts.review.library import Library, Opened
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
def check(library: TheLibrary) -> Response:
    """Ask the next question, or ask for its file. Without one, show the agreement."""
    saved = read_check(library.edits)
    stamp, is_reading = _stamp(library, saved), any(one.is_pending for one in library.opened)
    if not saved.is_unfinished:
        found = [] if library.awaits_check or is_reading else _agreements(library, saved)
        return page("check.html", library=library, check=saved, agreements=found, stamp=stamp)
    position = saved.waiting[0]
    if not is_reading and (located := _locate(saved.sample[position], library)):
        return _question(library, saved, position, *located, stamp)
    waiting = (saved.sample[number] for number in saved.waiting)
    needed = sorted({one.work for one in waiting if is_reading or not _locate(one, library)})
    return page("unfinished.html", check=saved, needed=needed, is_reading=is_reading, stamp=stamp)


@router.get("/state")
def state(library: TheLibrary) -> dict[str, object]:
    """Tell a tab that is already open whether it has to hide its verdicts, or is out of date."""
    saved = read_check(library.edits)
    return {"unfinished": saved.is_unfinished, "stamp": _stamp(library, saved)}


@router.post("")
def start(
    library: TheLibrary,
    unit: Annotated[Unit, Body()],
    size: Annotated[int, Body(ge=1)],
    seed: Annotated[int, Body()],
) -> dict[str, str]:
    """Draw a sample from the open works. Whatever of it was answered before is not asked again."""
    if any(one.is_pending for one in library.opened):
        raise SpeakingPartsError("Some files are still being read. Wait until all are done.")
    works = [opened.identified() for opened in library.ready]
    items = draw(works, library.pipeline.score_alone, unit, size, seed)
    if not items:
        raise SpeakingPartsError(f"There are no {unit} to draw. Open some more scripts.")
    answers = read_check(library.edits).answers
    questions = (item.answer_among(answers) or item.answered(None) for item in items)
    start_check(library.edits, [replace(question, seed=seed) for question in questions])
    library.awaits_check = False
    return _GO_ON


@router.post("/answer")
def answer(
    library: TheLibrary,
    item: _ItemId,
    passes: Annotated[Literal["yes", "no", "cannot tell"], Body()],
) -> dict[str, str]:
    """Save an answer."""
    save_answer(library.edits, replace(_asked(library, item), passes=_PASSES[passes]))
    return _GO_ON


@router.post("/back")
def back(library: TheLibrary, item: _ItemId) -> dict[str, str]:
    """Take an answer back, so that it is asked again."""
    withdraw_answer(library.edits, _asked(library, item))
    return _GO_ON


@router.post("/stop")
def stop(library: TheLibrary) -> dict[str, str]:
    """Show verdicts again. The answers so far are kept."""
    if read_check(library.edits).is_unfinished:
        stop_check(library.edits)
    library.awaits_check = False
    return _GO_ON


def _ids(saved: BlindCheck) -> list[str]:
    return [f"{unit_of(one)}-{one.seed}-{number}" for number, one in enumerate(saved.sample)]


def _asked(library: Library, item: str) -> BlindAnswer:
    """Refuse an answer that comes once verdicts are on show again, as it would not be blind."""
    saved = read_check(library.edits)
    if not saved.is_unfinished or item not in _ids(saved):
        raise GoneError("That sample is no longer being checked. Reload the page.")
    return saved.sample[_ids(saved).index(item)]


def _stamp(library: Library, saved: BlindCheck) -> str:
    """Return what changes whenever the check's page would."""
    files = [(one.key, one.kind, one.is_pending) for one in library.opened]
    shown = files, library.awaits_check, hash(saved)
    return hashlib.sha256(ascii(shown).encode()).hexdigest()[:16]


def _locate(question: BlindAnswer, library: Library) -> tuple[Opened, Item] | None:
    """Find a question among the open files, in the draft that it was drawn from if that is open."""
    drafts = {text.draft for text in question.scope.texts}
    found = [(one, item) for one in library.ready if (item := Item.of(question, one.identified()))]
    return max(found, key=lambda pair: draft_of(pair[1].work) in drafts, default=None)


def _agreements(library: Library, saved: BlindCheck) -> list[Agreement]:
    """Compare the saved answers with ours on the open works, as the study's report does."""
    works = [opened.identified() for opened in library.ready] if saved.answers else []
    score = library.pipeline.score_alone
    checked = [one for work in works for one in compared(saved.answers, work, score)]
    return agreements(saved, checked, (work.name for work in works))


def _question(
    library: Library, saved: BlindCheck, position: int, opened: Opened, item: Item, stamp: str
) -> Response:
    """Nothing here is scored, so the page has no answer of ours to give away."""
    reading, marked = Reading(item.work, library.pipeline), []
    if item.turn_ids:
        lines = Exchange(tuple(speeches_of(item.turns)), men=(), about_men=False)
        marked = [Shown(lines, "The lines to judge", "miss", is_deciding=True)]
    if reading.episodes and (item.turn_ids or item.episode):
        reading = reading.part(item.turns[0].episode)
    return page(
        "question.html",
        ids=_ids(saved),
        position=position,
        item=item,
        file=opened.source.name,
        stamp=stamp,
        reading=reading,
        exchanges=marked,
        paragraph_of=opened.parsed.paragraph_of,
        rows=list(rows_of(opened.parsed, reading, marked)),
        is_blind=True,
    )
