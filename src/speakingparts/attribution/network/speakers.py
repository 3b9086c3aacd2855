"""From the model's beliefs to a book's characters and the speaker of each quotation."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from speakingparts.attribution.network.blocks import Block
from speakingparts.attribution.network.features import shifted
from speakingparts.attribution.network.inputs import PreparedBook
from speakingparts.attribution.network.model import SpeakerModel
from speakingparts.attribution.network.roster import Roster
from speakingparts.model import Character

# The model shares its probability among the candidates, even when none of them is the speaker.
# So one who is not mentioned nearby is never sure.
_SUREST_UNSUPPORTED = 0.85
# About how often a tag with a name is right, if the model agrees with it.
_STATED = 0.95
# Multiplies the odds of whoever was just addressed. It settles close calls in short texts, where
# the model has little else to go on, and leaves the accuracy on whole novels as it is.
_JUST_ADDRESSED = 2


class LikelySpeaker(NamedTuple):
    """A character's name, and the probability that it is right. Empty if the book has nobody."""

    name: str = ""
    confidence: float | None = None


def attribute(
    prepared: PreparedBook, model: SpeakerModel
) -> tuple[tuple[Character, ...], list[LikelySpeaker]]:
    """Return the characters, most talkative first, and each quotation's speaker."""
    speakers = [LikelySpeaker()] * len(prepared.utterances)
    for block, belief in zip(prepared.blocks, model(prepared), strict=True):
        speakers[block.rows.start : block.rows.stop] = _choose(block, belief, prepared.roster)
    spoken = Counter(speaker.name for speaker in speakers)
    characters = [c for c in prepared.roster.characters if c.named or spoken[c.name]]
    characters.sort(key=lambda character: -spoken[character.name])
    of_quotations = [
        speaker
        for speaker, utterance in zip(speakers, prepared.utterances, strict=True)
        for _ in utterance.quotations
    ]
    return tuple(characters), of_quotations


def _favouring_the_addressed(block: Block, belief: np.ndarray) -> np.ndarray:
    just_addressed = np.take_along_axis(shifted(block.addressed, -1), block.candidates, 1) > 0
    follows_directly = block.narration_gaps[:-1, None] == 0
    weighed = np.where(just_addressed & follows_directly, _JUST_ADDRESSED * belief, belief)
    return weighed / weighed.sum(1, keepdims=True)


def _choose(block: Block, belief: np.ndarray, roster: Roster) -> list[LikelySpeaker]:
    belief = _favouring_the_addressed(block, belief)
    has_newcomer = block.newcomer.any(1)
    rows = np.arange(len(belief))
    choices = np.where(has_newcomer, block.newcomer.argmax(1), belief.argmax(1))
    speakers, confidence = block.candidates_in_roster[rows, choices], belief[rows, choices]
    is_supported = block.is_near[rows, choices]
    confidence = np.maximum(confidence, _STATED * block.is_stated[rows, choices])
    confidence = np.where(is_supported, confidence, np.minimum(confidence, _SUREST_UNSUPPORTED))
    return [
        LikelySpeaker(roster.characters[who].name, round(float(sure), 3))
        for who, sure in zip(speakers, confidence, strict=True)
    ]
