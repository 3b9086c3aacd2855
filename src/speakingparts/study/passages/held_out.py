"""Deciding each work with a model that was not trained on it."""

import zlib
from dataclasses import replace

from speakingparts.bechdel.replies.decider import ByReplyModel
from speakingparts.bechdel.scoring import DeciderStep

FOLDS = 5


def fold_of(work: str) -> int:
    """Return a work's fold. It goes by the name alone, so no list of works has to be kept."""
    return zlib.crc32(work.encode()) % FOLDS


def held_out(decider: DeciderStep, work: str) -> DeciderStep:
    """Return the decider with the model of the work's fold. One without such models stays as is."""
    if not isinstance(decider, ByReplyModel) or len(decider.loaded_model.held_out) != FOLDS:
        return decider
    return replace(decider, model=decider.loaded_model.held_out[fold_of(work)])
