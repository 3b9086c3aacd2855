"""A work's page, its parts, and the summary to hand on."""

import asyncio
import time
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter
from starlette.responses import Response

from speakingparts.report.networks import ring_of
from speakingparts.review.reading import Reading
from speakingparts.review.rendering import STATIC, page
from speakingparts.review.routes.given import Requested, TheSubject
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


@router.get("/summary")
def summary(subject: TheSubject, save: bool = False) -> Response:
    """Show one page for a producer. Saved, it is a file that needs nothing else."""
    sheets = ("design.css", "app.css", "summary.css") if save else ()
    style = "".join(STATIC[name].read_text(encoding="utf-8") for name in sheets)
    values = _findings(subject, subject.reading())
    response = page("summary.html", style=style, date=time.strftime("%d %B %Y"), **values)
    return as_download(response, subject, "summary.html") if save else response


def as_download(response: Response, subject: Requested, ending: str) -> Response:
    """Have the browser save a response, under the work's name."""
    name = f"{subject.reading().work.name} {ending}"
    response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return response


def _findings(subject: Requested, reading: Reading) -> dict[str, Any]:
    result = reading.result
    assert result.evidence is not None, "A reading is assessed in detail."
    return {
        "subject": subject,
        "library": subject.library,
        "reading": reading,
        "paragraph_of": subject.opened.parsed.paragraph_of,
        "exchanges": exchanges_of(reading.verdict, reading.work.rulings),
        "cast": cast_of(reading),
        "stretches": stretches_of(reading),
        "pairs": pairs_of(reading),
        "ring": ring_of(result.characters, result.evidence),
        "is_blind": False,
    }
