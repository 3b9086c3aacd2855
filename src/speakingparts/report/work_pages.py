"""The table of works, and a page for each work and each episode."""

import json
import math
from collections import defaultdict
from pathlib import Path
from typing import Any

from speakingparts.report.exhibits import Record, read_records
from speakingparts.report.site import Section, Site

_WOMEN_NAMED = 8


def write_work_pages(section: Section, folder: Path, site: Site) -> dict[str, Any]:
    """Write the pages. Return the rows of `works` and of `episodes`, for the section's page."""
    works = {row["work"]: _listed(row, section) for row in read_records(folder / "scores.csv")}
    episodes: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
    if section.folder_of("episodes"):
        for row in read_records(folder / "episodes.csv"):
            if row["episode"]:
                inherited = {key: works[row["work"]][key] for key in ("notes", "kind")}
                episodes[row["work"]][row["episode"]] = _listed(row | inherited, section)

    def write(row: dict[str, Any], evidence: dict[str, Any] | None) -> None:
        shown = evidence and evidence | {"ring": _ring(evidence), "tests": _tests(row, evidence)}
        below = 0 if row["episode"] else len(episodes[row["work"]])
        site.write(row["page"], "work.html", section=section, work=row, facts=shown, episodes=below)

    for work, episode, text in section.evidence:
        row, evidence = episodes[work][episode] if episode else works[work], json.loads(text)
        shares = {gender["gender"]: gender["share_of_words"] for gender in evidence["genders"]}
        row["women_share"] = shares.get("female", 0)
        write(row, evidence)
    for row in works.values():
        if row["score"] is None:
            write(row, None)
    every_episode = [row for rows in episodes.values() for row in rows.values()]
    return {"works": list(works.values()), "episodes": every_episode}


def _listed(row: Record, section: Section) -> dict[str, Any]:
    episode = row.get("episode", "")
    title = section.titles.get(row["work"]) or row["work"]
    return {
        **row,
        "episode": episode,
        "title": f"{title}: {episode}" if episode else title,
        "page": section.page("work", row["work"], episode),
        "score": int(row["score"]) if row["score"] else None,
        "mirrored_score": int(row["mirrored_score"]) if row["mirrored_score"] else None,
        "p_pass": float(row["p_pass"]) if row.get("p_pass") else None,
        "doubtful": row.get("doubtful") == "True",
        "women_share": None,
    }


def _tests(work: dict[str, Any], evidence: dict[str, Any]) -> list[tuple[str, bool | None, str]]:
    """Return each test's question, whether it is passed (None if not reached), and why."""
    women, more = evidence["women"][:_WOMEN_NAMED], len(evidence["women"]) - _WOMEN_NAMED
    names = ", ".join(women) + (f" and {more} more" if more > 0 else "")
    count, free = evidence["exchanges"], evidence["free_exchanges"]
    unsure = "The speakers of the exchanges that would show it are too uncertain."
    answers = {
        "Are there two named women?": (
            f"{names}.",
            f"{names} is the only one." if women else "None was found.",
        ),
        "Do they talk to each other?": (
            f"They have {count} exchange{'s' * (count != 1)}.",
            unsure if count else "No exchange between them was found.",
        ),
        "About something other than a man?": (
            f"No man is mentioned in {'it' if count == 1 else f'{free} of them'}.",
            unsure if free else "A man is mentioned in every exchange.",
        ),
    }
    return [
        (question, True, yes)
        if work["score"] > level
        else (question, False, no)
        if work["score"] == level
        else (question, None, "")
        for level, (question, (yes, no)) in enumerate(answers.items())
    ]


def _ring(evidence: dict[str, Any]) -> dict[str, list[dict[str, Any]]]:
    """Place the leads on a circle of radius 100, by gender, and join those who talk."""
    leads = [c for c in evidence["characters"] if c["name"] in evidence["leads"]]
    most_words = max((lead["words"] for lead in leads), default=0) or 1
    nodes = {}
    for place, lead in enumerate(sorted(leads, key=lambda lead: lead["gender"])):
        angle = math.tau * (place + 0.5) / len(leads)
        x, y = round(100 * math.sin(angle), 1), round(-100 * math.cos(angle), 1)
        size = round(2.5 + 7 * math.sqrt(lead["words"] / most_words), 1)
        nodes[lead["name"]] = lead | {"x": x, "y": y, "size": size}
    most_talk = max((count for *_, count in evidence["ties"]), default=1)
    ties = [
        {"a": nodes[a], "b": nodes[b], "count": n, "width": round(0.3 + 4 * n / most_talk, 1)}
        for a, b, n in evidence["ties"]
    ]
    return {"nodes": list(nodes.values()), "ties": ties}
