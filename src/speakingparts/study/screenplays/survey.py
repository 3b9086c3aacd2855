"""All that the tables take from one script by the thesis's method, in one pass."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from speakingparts.errors import InputError
from speakingparts.files.documents import Document, read_document
from speakingparts.model import Unreadable, Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.screenplays.measures import (
    empty_if_unreadable,
    measure_alternatives,
    measure_chain,
)
from speakingparts.study.screenplays.variants import Baseline, measure_variants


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
