"""The templates, their words for people and counts, and the files that pages load.

Whatever a template is given is escaped.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.responses import HTMLResponse

from speakingparts import report
from speakingparts.bechdel.exchange import listed
from speakingparts.bechdel.results import Tally
from speakingparts.files import limits
from speakingparts.model import Gender
from speakingparts.model.outcomes import Outcome
from speakingparts.report import verdict_view
from speakingparts.report.verdict_view import Headline, counted, headline_of
from speakingparts.review.reading import Reading

PERSON = {
    Gender.FEMALE: "woman",
    Gender.MALE: "man",
    Gender.NONBINARY: "non-binary",
    Gender.UNKNOWN: "not known",
}
PEOPLE = {
    Gender.FEMALE: "Women",
    Gender.MALE: "Men",
    Gender.NONBINARY: "Non-binary people",
    Gender.UNKNOWN: "Gender not known",
}
_HERE = Path(__file__).parent
# All that can be fetched by name. No address is ever turned into a path.
STATIC = {
    "design.css": Path(report.__file__).with_name("templates") / "design.css",
    **{file.name: file for file in (_HERE / "static").iterdir()},
}


def headline(reading: Reading) -> Headline:
    """The same, but a file of several episodes says how many of them pass."""
    if not reading.is_series:
        return headline_of(reading.verdict)
    tally = Tally.of(episode.verdict for episode in reading.result.episodes)
    short = f"{tally.passes} of {tally.total} episodes pass"
    doubt = f", with {tally.doubtful} in doubt" if tally.doubtful else ""
    return Headline(f"{short} the Bechdel test{doubt}", f"{short}{doubt}", "mixed")


def undo_steps(outcomes: Sequence[Outcome]) -> list[list[Outcome]]:
    """Return the corrections that are undone together, the latest first."""
    return [list(step) for _, step in groupby(outcomes, key=lambda one: one.undo_step)][::-1]


def percent(share: float) -> str:
    """Round a share, but never to nothing.

    >>> percent(0.314), percent(0.001), percent(0)
    ('31%', '<1%', '0%')
    """
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def around(text: str, words: Sequence[str]) -> list[str]:
    """Split a text so that every second part is one of these words."""
    if not words:
        return [text]
    longest_first = sorted(set(words), key=len, reverse=True)
    return re.split(rf"\b({'|'.join(map(re.escape, longest_first))})\b", text)


def page(template: str, status: int = 200, **values: object) -> HTMLResponse:
    """Fill in a file of `templates`."""
    html = _environment().get_template(template).render(**values)
    return HTMLResponse(html.encode(errors="replace"), status)


def compile_work_page() -> None:
    """Do ahead what the first file would otherwise have to wait for."""
    for template in _environment().list_templates(filter_func=lambda name: "work" in name):
        _environment().get_template(template)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "around": around,
        "counted": counted,
        "in_short": verdict_view.in_short,
        "listed": listed,
        "percent": percent,
        "undo_steps": undo_steps,
    }
    environment.globals |= {
        "PEOPLE": PEOPLE,
        "PERSON": PERSON,
        "MOST_BYTES": limits.MOST_BYTES,
        "at_stake": verdict_view.at_stake,
        "conditions": verdict_view.conditions,
        "headline": headline,
        "headline_of": verdict_view.headline_of,
    }
    return environment
