"""The front page's figures: the papers', our reproduction's and our best, side by side."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from speakingparts.report.exhibits import read_records
from speakingparts.report.site import Section


class Finding(NamedTuple):
    """A measure. What was not measured is empty."""

    measure: str
    published: str
    reproduced: str
    best: str


def findings_of(section: Section) -> dict[str, Any] | None:
    """Return a section's `rows`, and what `differs` between their columns."""
    notes = tomllib.loads(Path(__file__).with_name("findings.toml").read_text("utf-8"))
    kinds = {"voices": _voices, "comparison": _screenplays, "novel_tables": _novels}
    for group, find in (kinds | {"episodes": _episodes}).items():
        if folder := section.folder_of(group):
            rows = [row for row in find(folder) if any(row[1:])]
            differs = [notes.get(section.reproduces or ""), notes[group]]
            return {"rows": rows, "differs": " ".join(filter(None, differs))} if rows else None
    return None


def _mean(table: Path, column: str, **cells: str) -> str:
    """The mean over the rows with these cells. The papers' digits stay as printed."""
    rows = [row for row in read_records(table) if cells.items() <= row.items() and row[column]]
    if len(rows) == 1 and cells.get("source") == "published":
        return rows[0][column]
    return f"{fmean(float(row[column]) for row in rows):.3f}" if rows else ""


def _both(table: Path, column: str, **cells: str) -> tuple[str, str]:
    published, ours = (_mean(table, column, source=s, **cells) for s in ("published", "ours"))
    return published, ours


def _voices(folder: Path) -> Iterator[Finding]:
    held_out = folder / "held_out.csv"

    def methods(column: str, **cells: str) -> list[str]:
        return [_mean(held_out, column, method=m, **cells) for m in ("published", "best")]

    curves = read_records(folder / "curves.csv")
    for a, b in dict.fromkeys((row["speaker_a"], row["speaker_b"]) for row in curves):
        paper = _both(folder / "headline.csv", "value", measure=f"Accuracy, {a} / {b}")
        yield Finding(f"{a} / {b}: accuracy, lines split at random", *paper, "")
        for x, y in ((a, b), (b, a)):
            balanced = methods("balanced_accuracy", speaker_a=x, speaker_b=y)
            yield Finding(f"{a} / {b}: balanced accuracy, held out", "", *balanced)
    yield Finding("All pairs: mean AUC, held out", "", *methods("auc"))
    if (judges := folder / "judges.csv").exists():
        gpt, *ours = (
            _mean(judges, "accuracy", judge=judge, pair="All pairs")
            for judge in ("GPT-4", "The paper's model", "Our best model")
        )
        yield Finding("The quiz: accuracy", gpt and f"{gpt} (GPT-4)", *ours)


def _screenplays(folder: Path) -> Iterator[Finding]:
    for title, table, method, measure in (
        ("T1, two named women", "t1_scores", "Dict + cast list", "T1"),
        ("T2, they talk", "t2_scores", "Conservative", "T2"),
        ("Pass or fail", "overall_scores", "T1 + T2 + T3", "Pass or fail by score"),
    ):
        ours = {"films_compared": "All films", "system": "best", "measure": measure}
        yield Finding(
            f"{title}: macro-F1",
            *_both(folder / f"{table}.csv", "macro_f1", method=method),
            _mean(folder / "comparison.csv", "macro_f1", **ours),
        )


def _novels(folder: Path) -> Iterator[Finding]:
    for title, table in (("Characters found", "t1.csv"), ("Speakers of quotations", "t2.csv")):
        for work in dict.fromkeys(row["title"] for row in read_records(folder / table)):
            ours = {"title": work, "source": "ours"}
            yield Finding(
                f"{title}, {work}: F1",
                _mean(folder / table, "f1", title=work, source="published"),
                *(_mean(folder / table, "f1", method=m, **ours) for m in ("published", "best")),
            )
    judged = [r for r in read_records(folder / "outcomes.csv") if r["outcome"] != "disputed"]
    right = [
        [r["outcome"] == "right" for r in judged if r["method"] == m] for m in ("published", "best")
    ]
    yield Finding(
        "Works scored rightly", "", *(f"{sum(r)} of {len(r)}" if r else "" for r in right)
    )


def _episodes(folder: Path) -> Iterator[Finding]:
    episodes = read_records(folder / "episodes.csv")
    for title, column in (("the test", "score"), ("the mirrored test", "mirrored_score")):
        passes = sum(row[column] == "3" for row in episodes)
        yield Finding(f"Episodes that pass {title}", "", "", f"{passes} of {len(episodes)}")
