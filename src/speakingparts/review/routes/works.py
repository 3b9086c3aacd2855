"""A work's page, its parts, and the sheets to hand on."""

import asyncio
import time
from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from speakingparts.bechdel.exchange import speeches_of
from speakingparts.report.networks import ring_of
from speakingparts.review.reading import GoneError, Reading
from speakingparts.review.rendering import page, sheet
from speakingparts.review.routes.given import Requested, TheSubject
from speakingparts.review.shows import Show, shows_of_files
from speakingparts.review.text import rows_of
from speakingparts.review.views import cast_of, exchanges_of, pairs_of, stretches_of

router = APIRouter(prefix="/works/{key}")

_SECONDS_HELD = 1  # less than Ctrl-C waits for a request
_SECONDS_BETWEEN_LOOKS = 0.03


@router.get("")
def work(subject: TheSubject) -> Response:
    """Show the verdict beside the text, or how far the reading has come, or why it failed."""
    if not subject.opened.is_ready:
        return progress(subject)
    reading = subject.reading()
    if reading.is_series:
        return page("series.html", **_findings(subject, reading))
    values = _findings(subject, reading)
    rows = list(rows_of(subject.opened.parsed, reading, values["exchanges"]))
    return page("work.html", rows=rows, **values)


@router.get("/progress")
async def next_stage(subject: TheSubject) -> Response:
    """Answer when the reading has moved on, so that asking takes no time away from it."""
    stage, until = subject.opened.stage, time.monotonic() + _SECONDS_HELD
    while stage.is_pending and subject.opened.stage is stage and time.monotonic() < until:
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
    return progress(subject)


def progress(subject: TheSubject) -> Response:
    """Show a file that has no verdict, or none yet."""
    return page("progress.html", subject=subject, library=subject.library)


@router.get("/findings")
def findings(subject: TheSubject) -> Response:
    """Give the page without its text."""
    return page("work.html", rows=[], **_findings(subject, subject.reading()))


@router.get("/text")
def text(subject: TheSubject) -> Response:
    """Give the text alone."""
    reading = subject.reading()
    rows = rows_of(
        subject.opened.parsed, reading, exchanges_of(reading.verdict, reading.work.rulings)
    )
    return page("work/text.html", subject=subject, rows=rows, is_blind=False)


@router.get("/voices")
def voices(subject: TheSubject) -> Response:
    """Give the tab of voices, which the page asks for once it shows the verdict."""
    from speakingparts.report import voices_view

    reading = subject.reading()
    return page(
        "work/voices.html",
        subject=subject,
        portraits=reading.portraits,
        view=voices_view,
        lines_of=lambda name: subject.url("/lines", speaker=name),
    )


@router.get("/lines")
def lines(subject: TheSubject, speaker: str, save: bool = False) -> Response:
    """Show all that one character says."""
    reading = subject.reading()
    name = reading.character(speaker).name
    speeches = speeches_of(reading.work.turns, within_scenes=True)
    return sheet(
        "lines.html",
        save_as=f"{reading.work.name} {name}.html" if save else "",
        subject=subject,
        speaker=name,
        speeches=[(one.turns[0], one.text) for one in speeches if one.speaker == name],
        anchor=lambda turn: f"turn-{turn.id}",
    )


@router.get("/summary")
def summary(subject: TheSubject, save: bool = False) -> Response:
    """Show one page for a producer."""
    reading = subject.reading()
    name = f"{reading.work.name} summary.html" if save else ""
    return sheet("summary.html", name, readings=[reading], **_findings(subject, reading))


@router.get("/series")
def series_summary(subject: TheSubject, save: bool = False) -> Response:
    """Show the same for the series that this file is an episode of."""
    readings = {one: subject.library.reading(one) for one in subject.library.ready}
    for show in shows_of_files(readings):
        files = [episode.opened for episode in show.whole.episodes if episode.opened]
        if subject.opened in files:
            name, own = f"{show.title} summary.html" if save else "", map(readings.get, files)
            values = {"subject": subject, "show": show, "reading": None, "readings": list(own)}
            return sheet("summary.html", name, **values)
    raise GoneError("No other episode of that series is open any more.")


def _findings(subject: Requested, reading: Reading) -> dict[str, Any]:
    result, genders = reading.result, subject.library.pipeline.steps.gender
    assert result.evidence is not None, "A reading is assessed in detail."
    show = Show.of_table(subject.title, reading, lambda label: subject.url(episode=label))
    return {
        "subject": subject,
        "library": subject.library,
        "reading": reading,
        "show": show if reading.is_series else None,
        "paragraph_of": subject.opened.parsed.paragraph_of,
        "exchanges": exchanges_of(reading.verdict, reading.work.rulings),
        "cast": cast_of(reading, getattr(genders, "dictionary", None)),
        "stretches": stretches_of(reading),
        "pairs": pairs_of(reading),
        "ring": ring_of(result.characters, result.evidence),
        "is_blind": False,
    }
