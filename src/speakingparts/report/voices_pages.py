"""The pages about voices: each lead's lines, maps that show lines, and each component."""

from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from speakingparts.model import Turn
from speakingparts.report.groups import PlainTable, Record
from speakingparts.report.layout import lay_out_table
from speakingparts.report.site import Section, Site

if TYPE_CHECKING:
    from speakingparts.voices.portraits import Portraits

_SIDE = 300
_LONGEST_LINE = 240
_WORDS_IN_A_LINK = 4
_PAIR_COLUMNS = (
    "high_values_favour",
    "over",
    "magnitude",
    "rank_in_the_pair",
    "share_of_resamples_in_the_top",
)


def write_lines_pages(section: Section, site: Site, portraits: "Portraits") -> dict[str, Any]:
    """Write a page of each lead's lines. Return what the page that leads to them needs."""
    from speakingparts.report import voices_view

    numbers = {(turn.work, turn.id): n for n, turn in enumerate(portraits.speeches["turn"])}

    def anchor(turn: Turn) -> str:
        return f"s{numbers[turn.work, turn.id]}"

    def lines_of(name: str) -> str:
        return section.page("lines", name)

    values: dict[str, Any] = {
        "template": "portraits_page.html",
        "portraits": portraits,
        "anchor": anchor,
    }
    for name in portraits.leads:
        site.write(lines_of(name), section=section, speaker=name, **values)
    return values | {
        "speaker": "",
        "view": voices_view,
        "lines_of": lines_of,
        "link": lambda turn: f"{lines_of(turn.speaker)}#{anchor(turn)}",
    }


def write_voices_pages(section: Section, site: Site) -> dict[str, Any]:
    """Write the components' pages. Return what the section's page shows of voices."""
    tables = {name: table for group in section.groups for name, table in group.tables.items()}
    extremes = tables["distinct_extremes"].records()
    words = tables["component_words"].records()
    top = tables["top_coefficients"].records()
    references = tables["references"].records()
    counts = _of(tables["component_counts"].records(), source="ours")
    meanings = {row["component"]: row["interpretation"] for row in counts}
    components = []
    for number in dict.fromkeys(row["component"] for row in extremes):
        ends: dict[str, dict[str, list]] = {
            side: {
                "lines": _of(extremes, component=number, side=side),
                "words": [row["word"] for row in _of(words, component=number, side=side)],
            }
            for side in ("lowest", "highest")
        }
        pairs = sorted(_of(top, component=number), key=lambda r: -abs(r["coefficient"]))
        component: dict[str, Any] = {
            "number": number,
            "page": section.page("component", number),
            "meaning": meanings.get(number, ""),
            "ends": ends,
            "short": [", ".join(end["words"][:_WORDS_IN_A_LINK]) for end in ends.values()],
            "pairs": lay_out_table(PlainTable(_PAIR_COLUMNS, list(map(_separated, pairs)))),
            "references": next(iter(_of(references, component=number)), None),
        }
        site.write(component["page"], "component.html", section=section, component=component)
        components.append(component)
    by_speaker = groupby(tables["speaker_words"].records(), key=itemgetter("speaker"))
    return {
        "components": components,
        "words": {name: [row["word"] for row in rows] for name, rows in by_speaker},
        "speakers": [row["speaker"] for row in tables["positions"].records()],
        **_maps(tables["map_points"].records()),
    }


def _of(rows: list[Record], **cells: object) -> list[Record]:
    return [row for row in rows if cells.items() <= row.items()]


def _separated(row: Record) -> list[Any]:
    high, low = row["speaker_a"], row["speaker_b"]
    if row["coefficient"] < 0:
        high, low = low, high
    return [high, low, abs(row["coefficient"]), row["rank"], row["in_top"]]


def _maps(points: list[Record]) -> dict[str, Any]:
    axes = [key for key in (points[0] if points else ()) if key.startswith("component_")]
    places = {}
    for axis in axes:
        values = [point[axis] for point in points]
        low, span = min(values), max(values) - min(values) or 1
        places[axis.removeprefix("component_")] = [round(_SIDE * (v - low) / span) for v in values]
    numbers = list(places)
    return {
        "lines": [(point["speaker"], point["text"][:_LONGEST_LINE]) for point in points],
        "maps": [
            {"x": x, "y": y, "points": list(zip(places[x], places[y], strict=True))}
            for x, y in zip(numbers[::2], numbers[1::2], strict=False)
        ],
    }
