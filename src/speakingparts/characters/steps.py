"""The steps that gather clues to gender, before the step `gender` weighs them."""

from collections.abc import Sequence
from typing import Protocol

from speakingparts.characters.series import Profile, SharedClues
from speakingparts.model import Work


class ClueStep(Protocol):
    """The step `clues`."""

    def __call__(self, work: Work, /) -> Work:
        """Return the work with further clues about its characters."""


class SeriesStep(Protocol):
    """The step `series`."""

    def __call__(self, profiles: Sequence[Profile], /) -> dict[str, SharedClues]:
        """Return, for each work that is an episode of a series, what the others show."""


def no_further_clues(work: Work) -> Work:
    """The thesis has only the clues that its readers find."""
    return work


def keep_apart(profiles: Sequence[Profile]) -> dict[str, SharedClues]:
    """The thesis takes each work alone."""
    return {}
