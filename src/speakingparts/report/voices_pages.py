"""Maps that show each line, and a page for each component."""

from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from speakingparts.report.exhibits import Record, grid_of, read_records
from speakingparts.report.site import Section, Site

_SIDE = 300
_LONGEST_LINE = 240
_WORDS_IN_A_LINK = 4


def write_voices_pages(section: Section, folder: Path, site: Site) -> dict[str, Any]:
    """Write the components' pages. Return what the section's page shows of voices."""
    names = ("distinct_extremes", "component_words", "top_coefficients", "component_counts")
    extremes, words, top, counts = (read_records(folder / f"{name}.csv") for name in names)
    references = read_records(folder / "references.csv") if section.folder_of("references") else []
    meanings = {r["component"]: r["interpretation"] for r in counts if r["source"] == "ours"}
    components = []
    for number in dict.fromkeys(row["component"] for row in extremes):
        ends: dict[str, dict[str, list]] = {
            side: {
                "lines": _of(extremes, component=number, side=side),
                "words": [row["word"] for row in _of(words, component=number, side=side)],
            }
            for side in ("lowest", "highest")
        }
        pairs = sorted(_of(top, component=number), key=lambda r: -abs(float(r["coefficient"])))
        component: dict[str, Any] = {
            "number": number,
            "page": section.page("component", number),
            "meaning": meanings.get(number, ""),
            "ends": ends,
            "short": [", ".join(end["words"][:_WORDS_IN_A_LINK]) for end in ends.values()],
            "pairs": grid_of(list(map(_separated, pairs))),
            "references": next(iter(_of(references, component=number)), None),
        }
        site.write(component["page"], "component.html", section=section, component=component)
        components.append(component)
    by_speaker = groupby(read_records(folder / "speaker_words.csv"), key=itemgetter("speaker"))
    return {
        "components": components,
        "words": {name: [row["word"] for row in rows] for name, rows in by_speaker},
        "speakers": [row["speaker"] for row in read_records(folder / "positions.csv")],
        **_maps(read_records(folder / "map_points.csv")),
    }


def _of(rows: list[Record], **cells: str) -> list[Record]:
    return [row for row in rows if cells.items() <= row.items()]


def _separated(row: Record) -> Record:
    high, low = row["speaker_a"], row["speaker_b"]
    if float(row["coefficient"]) < 0:
        high, low = low, high
    return {
        "high_values_favour": high,
        "over": low,
        "magnitude": row["coefficient"].lstrip("-"),
        "rank_in_the_pair": row["rank"],
        "share_of_resamples_in_the_top": row["in_top"],
    }


def _maps(points: list[Record]) -> dict[str, Any]:
    axes = [key for key in (points[0] if points else ()) if key.startswith("component_")]
    places = {}
    for axis in axes:
        values = [float(point[axis]) for point in points]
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
