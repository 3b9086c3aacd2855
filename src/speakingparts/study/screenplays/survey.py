"""Runs the thesis's method on one script, as it is and with one step changed at a time."""

import logging
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.first_names import load_entries
from speakingparts.characters.gender.first_source import assign_genders
from speakingparts.characters.gender.steps import GenderSettings
from speakingparts.characters.mentions import Talk
from speakingparts.errors import InputError
from speakingparts.files.documents import Document, read_document
from speakingparts.model import Kind, Unreadable, Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.passages.labels import held_out
from speakingparts.study.screenplays.measures import (
    empty_if_unreadable,
    measure_alternatives,
    measure_chain,
)

# The other steps of `best` cannot change a score here. Only its own `gender` weighs its `clues`.
SWAPPED_STEPS = ("parser", "cues", "gender", "decider")
# That of `best` reads T3 off the text, so the SVM has nothing left to decide.
DECIDER = "decider"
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


class Baseline(NamedTuple):
    """A script by `published` as it is. It has no `document` if the file is not text."""

    document: Document | None
    parsed: Work
    identified: Work
    measures: dict[str, Any]


def measure_variants(baseline: Baseline, variants: dict[str, Pipeline]) -> Iterator[dict[str, Any]]:
    """Measure a script by each variant, which repeats only the work that its step can change."""
    for name, pipeline in variants.items():
        if name == DECIDER:
            work = baseline.identified
            score = held_out(pipeline.steps.decider, work.name)(work, Talk(work.characters)).score
            yield {"variant": name, **baseline.measures, "score": score}
            continue
        work = pipeline.identify(_parsed_by(name, pipeline, baseline))
        yield {"variant": name, **measure_chain(work, pipeline)}


def _parsed_by(step: str, pipeline: Pipeline, baseline: Baseline) -> Work:
    if step in ("parser", "cues") and baseline.document:
        try:
            return pipeline.parse_document(baseline.document, Kind.SCREENPLAY)
        except InputError:
            return Work(baseline.parsed.name, Kind.SCREENPLAY)
    return baseline.parsed


class Surveyed(NamedTuple):
    """A script's measures, and those of each variant if the film is rated."""

    measures: dict[str, Any]
    variants: list[dict[str, Any]]


@dataclass(frozen=True)
class ScriptSurvey:
    """Measures what `published` read. `paths` has each work's file."""

    published: Pipeline
    variants: dict[str, Pipeline]
    paths: Mapping[str, Path]
    rated: Collection[str]

    def __call__(self, work: Work | Unreadable) -> Surveyed:
        try:
            document = read_document(self.paths[work.name])
        except InputError:
            return self._measure(work, document=None)
        return self._measure(work, document)

    def lost(self, work: Work | Unreadable, reason: str) -> Surveyed:
        """A script that trips a fault counts as unreadable, and stops no other."""
        logging.getLogger("speakingparts").warning("Not measured: %s: %s", work.name, reason)
        return self._measure(Unreadable(work.name, reason), document=None)

    def _measure(self, work: Work | Unreadable, document: Document | None) -> Surveyed:
        parsed = empty_if_unreadable(work)
        identified = self.published.identify(parsed)
        baseline = Baseline(document, parsed, identified, measure_chain(identified, self.published))
        measures = baseline.measures | measure_alternatives(parsed, identified, self.published)
        variants = self.variants if work.name in self.rated else {}
        return Surveyed(measures, list(measure_variants(baseline, variants)))
