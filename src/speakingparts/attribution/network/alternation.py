"""Speakers take turns: beliefs weighed jointly, so that a run of bare speeches alternates."""

import numpy as np

# How likely someone is to speak twice in a row, against anyone else's speaking next. It is low
# where one speech follows another directly, and rises with the words of narration between them.
_REPEAT = 0.02
_HALF_LIFE = 25
_TINY = 1e-6


def expected_from_neighbours(belief: np.ndarray, narration_gaps: np.ndarray) -> np.ndarray:
    """Return how far all the other utterances leave each person free to speak, from 0 to 1.

    This is the forward-backward algorithm on a chain whose only rule is that speakers change.

    Args:
        belief: Utterances by people.
        narration_gaps: The words of narration before each utterance, and after the last.
    """
    barred = (1 - _REPEAT) * _HALF_LIFE / (_HALF_LIFE + narration_gaps)
    return _free(belief, barred) * _free(belief[::-1], barred[::-1])[::-1]


def with_turns_taken(belief: np.ndarray, freedom: np.ndarray) -> np.ndarray:
    """Return the beliefs, weighed by what `expected_from_neighbours` gave."""
    weighed = belief * freedom
    return weighed / (weighed.sum(1, keepdims=True) + _TINY)


def _free(belief: np.ndarray, barred: np.ndarray) -> np.ndarray:
    free = np.ones_like(belief)
    for row in range(1, len(belief)):
        spoke = belief[row - 1] * free[row - 1]
        free[row] = 1 - barred[row] * spoke / (spoke.sum() + _TINY)
    return free
