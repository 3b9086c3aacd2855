"""The templates, and the files that pages load. Whatever a template is given is escaped."""

import time
import zlib
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment
from starlette.responses import HTMLResponse

from speakingparts.bechdel.exchange import listed
from speakingparts.files import limits
from speakingparts.report.site import TEMPLATES, new_environment
from speakingparts.review import views, wording

_HERE = Path(__file__).parent
# All that can be fetched by name. No address is ever turned into a path.
STATIC = {
    "design.css": TEMPLATES / "design.css",
    **{file.name: file for file in (_HERE / "static").iterdir()},
}


def page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    """Fill in a file of `templates`."""
    html = _environment().get_template(template).render(**values)
    return HTMLResponse(html.encode(errors="replace"), status)


def sheet(template: str, save_as: str, **values: object) -> HTMLResponse:
    """Fill in a page to print. With a name to `save_as`, it is a file that needs nothing else."""
    names = ("design.css", "app.css") if save_as else ()
    style = "".join(STATIC[name].read_text(encoding="utf-8") for name in names)
    response = page(template, style=style, date=wording.day(time.time()), **values)
    if save_as:
        response.headers.update(as_download(save_as))
    return response


def as_download(name: str) -> dict[str, str]:
    """Return the header that has the browser save a response."""
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}


def compile_work_page() -> None:
    """Do ahead what the first file would otherwise have to wait for."""
    for template in _environment().list_templates(filter_func=lambda name: "work" in name):
        _environment().get_template(template)


@cache
def _environment() -> Environment:
    environment = new_environment(_HERE / "templates")
    environment.filters |= {
        "around": wording.around,
        "for_the_page": wording.for_the_page,
        "listed": listed,
        "percent": wording.percent,
        "undo_steps": wording.undo_steps,
    }
    environment.globals |= {
        "PEOPLE": wording.PEOPLE,
        "PERSON": wording.PERSON,
        "MOST_BYTES": limits.MOST_BYTES,
        "checksum": zlib.crc32,
        "choices_for": views.choices_for,
        "correction_in_words": wording.correction_in_words,
        "headline": wording.headline,
        "headline_of_many": wording.headline_of_many,
        "heart_of": views.heart_of,
    }
    return environment
