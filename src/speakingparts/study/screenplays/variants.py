"""The thesis's method with one step changed at a time, for the table of causes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.gender.first_source import assign_genders
from speakingparts.characters.gender.settings import GenderSettings
from speakingparts.characters.names.dictionary import load_entries
from speakingparts.files.folders import read_or_report
from speakingparts.model import Kind, Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.screenplays.measures import empty_if_unreadable, measure_chain

# The other steps of `best` do not touch the score of a screenplay.
SWAPPED_STEPS = ("parser", "cues", "clues", "gender", "decider")
BY_ENTRIES = "entries"
# The years of the thesis's table of names, as its counts for Jamie show.
_YEARS_OF_THE_THESIS = (1880, 2014)


@dataclass(frozen=True)
class ByEntries:
    """Algorithm 3.1 with certainty as the thesis's example has it: a share of rows, not births."""

    settings: GenderSettings

    def __call__(self, work: Work, cast: Sequence[Credit]) -> Work:
        return assign_genders(work, load_entries(_YEARS_OF_THE_THESIS), cast, self.settings)


def variants_of(published: Pipeline, best: Pipeline) -> dict[str, Pipeline]:
    """Return `published` with each step of `best` in turn, and with the other dictionary."""
    variants = {
        step: published.with_steps(**{step: getattr(best.steps, step)}) for step in SWAPPED_STEPS
    }
    return variants | {BY_ENTRIES: published.with_steps(gender=ByEntries(published.config.gender))}


def measure_variants(
    path: Path | None, parsed: Work, variants: dict[str, Pipeline]
) -> Iterator[dict[str, Any]]:
    """Measure a script by each variant. Each starts from as much of `parsed` as it leaves alone.

    Without a `path`, nothing is read again.
    """
    for name, pipeline in variants.items():
        work = parsed
        if path and name in ("parser", "cues"):
            read = partial(pipeline.parse, kind=Kind.SCREENPLAY)
            work = empty_if_unreadable(read_or_report(path, read))
        elif name == "clues":
            work = pipeline.steps.clues(parsed)
        yield {"variant": name, **measure_chain(pipeline.identify(work), pipeline)}
