"""Making, undoing and handing on edits, and the dialogs that ask for them."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body
from starlette.responses import Response

from speakingparts.bechdel.exchange import Speech, speeches_of
from speakingparts.edits.applying import edits_about, other_names
from speakingparts.edits.carrying import as_made_on
from speakingparts.edits.file import EditsFile
from speakingparts.errors import SpeakingPartsError
from speakingparts.model.anchors import Text, draft_of
from speakingparts.review.answers import CorrectionForm, edits_of
from speakingparts.review.reading import Reading
from speakingparts.review.rendering import as_download, page
from speakingparts.review.routes.given import Requested, TheSubject
from speakingparts.review.views import portions_of
from speakingparts.review.wording import correction_in_words, headline

router = APIRouter(prefix="/works/{key}")

# An exchange that a person marks can end with any of so many speeches after its last.
_SPEECHES_OFFERED = 30


@router.post("/edits")
def correct(subject: TheSubject, answer: CorrectionForm) -> dict[str, object]:
    """Save an answer, unless it would change nothing because it does not fit."""
    library, reading = subject.library, subject.reading()
    scope, where = subject.reaches.chosen(answer.reach, answer.names)
    edits = edits_of(answer, reading, scope)
    ids = [edit.id for edit in edits]
    tried = subject.opened.reading(library.edits.read().with_step(*edits))
    for outcome in tried.whole.edits:
        if outcome.id in ids and not outcome.applied:
            raise SpeakingPartsError(outcome.problem)
    # An answer that was sent twice is saved once, under its first ids.
    saved = library.edits.add(*edits)[-len(edits) :]
    told = correction_in_words([one for one in tried.whole.edits if one.id in ids], tried)
    message = f"Saved: {told} {_verdict(subject)} It holds in {where}."
    return {"message": message, "edits": [edit.id for edit in saved]}


@router.post("/undo")
def undo(subject: TheSubject, edits: Annotated[str, Body(embed=True)]) -> dict[str, str]:
    """Remove this work's edits with these ids, which spaces part, and the rest of their steps."""
    reading = subject.reading()
    outcomes = reading.whole.edits
    steps = {outcome.undo_step for outcome in outcomes if outcome.id in edits.split()}
    file = subject.library.edits
    undone = [edit for edit in file.read() if (edit.undo_step or edit.id) in steps]
    file.remove(*(edit.id for edit in undone))
    told = correction_in_words([one for one in outcomes if one.undo_step in steps], reading)
    return {"message": f"Undone: {told or 'that correction was gone already.'} {_verdict(subject)}"}


@router.get("/corrections")
def download(subject: TheSubject) -> Response:
    """Give a file of this work's edits, which names and quotes no other work, draft or episode."""
    reading = subject.reading()
    whole = reading.whole.unedited or reading.whole
    own = {outcome.id for outcome in reading.corrections if outcome.applied}
    text = replace(Text.of(reading.unedited), name=whole.name, draft=draft_of(whole))
    fitted = edits_about(whole, subject.library.edits.read())
    with tempfile.TemporaryDirectory() as folder:
        file = EditsFile(Path(folder, "edits.json"))
        file.add(*(as_made_on(one.edit, whole, text) for one in fitted if one.edit.id in own))
        saved = as_download(f"{reading.work.name} edits.json")
        return Response(file.path.read_bytes(), media_type="application/json", headers=saved)


@router.get("/line")
def line(subject: TheSubject, first: int, last: int) -> Response:
    """Ask who says a line."""
    reading = subject.reading()
    turns = reading.turns_between(first, last)
    can_start = bool(_possible_ends(reading, first, last))
    return _dialog("line", subject, turns=turns, can_start=can_start)


@router.get("/exchange")
def exchange(subject: TheSubject, first: int, last: int) -> Response:
    """Ask what some lines are, and where that exchange ends."""
    reading = subject.reading()
    speeches = speeches_of(reading.turns_between(first, last))
    return _dialog(
        "exchange", subject, speeches=speeches, ends=_possible_ends(reading, first, last)
    )


def _possible_ends(reading: Reading, first: int, last: int) -> list[Speech]:
    """Return the speeches at which an exchange from here would have two named women in it."""
    later = speeches_of(turn for turn in reading.work.turns if turn.id > last)[:_SPEECHES_OFFERED]
    speeches = speeches_of(reading.turns_between(first, last)) + later
    return [one for count, one in enumerate(speeches, 1) if reading.could_count(speeches[:count])]


@router.get("/character")
def character(subject: TheSubject, name: str) -> Response:
    """Offer to merge or split a character."""
    reading = subject.reading()
    who = reading.character(name)
    return _dialog(
        "character",
        subject,
        character=who,
        other_names=other_names(reading.whole, who),
        portions=portions_of(reading, who),
    )


def _dialog(asks: str, subject: Requested, **values: object) -> Response:
    return page("dialogs.html", asks=asks, subject=subject, reading=subject.reading(), **values)


def _verdict(subject: Requested) -> str:
    return f"Verdict: {headline(subject.reading()).short}."
