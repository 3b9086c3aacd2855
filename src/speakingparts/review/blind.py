"""A blind check that is under way: its sample, and which of it has been answered."""

from collections.abc import Sequence
from dataclasses import dataclass

from speakingparts.bechdel.agreement import Agreement, Unit, agreements
from speakingparts.bechdel.blind_check import Item, compared, draw
from speakingparts.edits.answers import BlindAnswer, read_answers
from speakingparts.errors import SpeakingPartsError
from speakingparts.model import Work
from speakingparts.review.library import Library, Opened


@dataclass(frozen=True)
class Drawn:
    """An item of the sample. Its `id` tells it from those of another sample, in another tab."""

    id: str
    item: Item
    opened: Opened


def sample_of(library: Library, unit: Unit, size: int, seed: int) -> list[Drawn]:
    """Draw from the open works. The same works, unit and seed always give the same sample."""
    if any(one.is_pending for one in library.opened):
        raise SpeakingPartsError("Some files are still being read. Wait until all are done.")
    works = _unedited(library)
    owner = {id(work): opened for opened, work in works}
    items = draw((work for _, work in works), library.pipeline.score_alone, unit, size, seed)
    if not items:
        raise SpeakingPartsError(f"There are no {unit} to draw. Open some more scripts.")
    return [
        Drawn(f"{unit}-{seed}-{number}", item, owner[id(item.work)])
        for number, item in enumerate(items)
    ]


def next_of(sample: Sequence[Drawn], answers: Sequence[BlindAnswer]) -> int:
    """Return the position of the first item without an answer, or the sample's size."""
    waiting = (n for n, one in enumerate(sample) if one.item.answer_among(answers) is None)
    return next(waiting, len(sample))


def agreements_in(library: Library) -> list[Agreement]:
    """Compare all saved answers about the open works with ours, as the study's report does."""
    answers, score = read_answers(library.edits), library.pipeline.score_alone
    works = _unedited(library) if answers else []
    return agreements(one for _, work in works for one in compared(answers, work, score))


def _unedited(library: Library) -> list[tuple[Opened, Work]]:
    return [(opened, opened.identified()) for opened in library.ready]
