"""Corrections that a person typed, and that turn out to be about nothing in a run.

One that names a work and does not fit it is told in that work's notes. These have no such place.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

from speakingparts.characters.corrections import Correction
from speakingparts.files.keys import names_work
from speakingparts.model.edits import Edit

_MOST_NAMED = 10


def stray_notes(
    works: Collection[str],
    corrections: Sequence[Correction],
    edits: Sequence[Edit],
    applied: Collection[str],
) -> Iterator[str]:
    """Yield a sentence for each sort of stray.

    Args:
        works: The names of all works of the run.
        corrections: The rows of its table of characters.
        edits: Its edits. Those of the review page know their text, and are often about others.
        applied: The descriptions of the edits that took effect in some work.
    """
    texts = (text for edit in edits for text in edit.scope.texts)
    named: dict[str, list[tuple[str, ...]]] = {
        "The characters table names": [row.works for row in corrections if row.works],
        "Edits name": [(text.name,) for text in texts if not (text.landmarks or text.draft)],
    }
    for source, names in named.items():
        if absent := [ways[0] for ways in dict.fromkeys(names) if not _is_among(ways, works)]:
            yield (
                f"{source} works that were not read: {', '.join(absent[:_MOST_NAMED])}"
                f"{', …' if absent[_MOST_NAMED:] else ''}. A work is called by its file's name."
            )
    for edit in edits:
        if not edit.scope.texts and edit.description not in applied:
            yield f"An edit fits no work that was read: {edit.description}"


def _is_among(names: Iterable[str], works: Collection[str]) -> bool:
    return any(name in works or any(names_work(name, work) for work in works) for name in names)
