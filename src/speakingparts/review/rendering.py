"""The templates, and the files that pages load. Whatever a template is given is escaped."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.responses import HTMLResponse

from speakingparts import report
from speakingparts.bechdel.exchange import listed
from speakingparts.files import limits
from speakingparts.report import verdict_view
from speakingparts.review.views import wording

_HERE = Path(__file__).parent
# All that can be fetched by name. No address is ever turned into a path.
STATIC = {
    "report.css": Path(report.__file__).with_name("templates") / "style.css",
    **{file.name: file for file in (_HERE / "static").iterdir()},
}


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
        "around": wording.around,
        "counted": wording.counted,
        "in_short": verdict_view.in_short,
        "listed": listed,
        "percent": wording.percent,
        "undo_steps": wording.undo_steps,
    }
    environment.globals |= {
        "PEOPLE": wording.PEOPLE,
        "PERSON": wording.PERSON,
        "MOST_BYTES": limits.MOST_BYTES,
        "at_stake": verdict_view.at_stake,
        "conditions": verdict_view.conditions,
        "headline": wording.headline,
        "headline_of": verdict_view.headline_of,
    }
    return environment
