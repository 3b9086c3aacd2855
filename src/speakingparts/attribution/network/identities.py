"""Who "the girl" is, when someone calls her by her name."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from speakingparts.attribution.network.blocks import Block
from speakingparts.attribution.network.roster import Roster
from speakingparts.model import Gender

# In utterances. A description means one person only for the length of a conversation.
_REACH = 5


def names_for_descriptions(
    block: Block, speakers: np.ndarray, roster: Roster
) -> Iterator[tuple[int, int]]:
    """Yield (utterance, character) where a described speaker is addressed by a name.

    The name must be of the same gender, be said right beside one of the description's lines, and
    belong to nobody who has a line of their own nearby.

    Args:
        block: The utterances.
        speakers: The likeliest character for each.
        roster: The book's characters.
    """
    for row, speaker in enumerate(speakers):
        if (
            roster.characters[speaker].named
            or speaker == roster.narrator
            or roster.genders[speaker] is Gender.UNKNOWN
        ):
            continue
        nearby = range(max(row - _REACH, 0), min(row + _REACH + 1, len(speakers)))
        beside = [i + step for i in nearby if speakers[i] == speaker for step in (-1, 1)]
        addressed = Counter(
            who
            for i in beside
            if 0 <= i < len(speakers) and speakers[i] != speaker
            for who in block.people[block.addressed[i] > 0]
            if roster.characters[who].named and roster.genders[who] is roster.genders[speaker]
            if who not in speakers[nearby]
        )
        if len(addressed) == 1:
            yield row, next(iter(addressed))
