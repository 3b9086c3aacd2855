"""From an annotated book to its characters and the speaker of each quotation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from speakingparts.attribution.annotators.annotations import Annotations
from speakingparts.attribution.network.blocks import Block, find_blocks
from speakingparts.attribution.network.conversation import Wording, wording_of
from speakingparts.attribution.network.identities import names_for_descriptions
from speakingparts.attribution.network.model import SpeakerModel
from speakingparts.attribution.network.people import People, find_people
from speakingparts.attribution.network.tags import Utterance, find_utterances
from speakingparts.attribution.network.text import Text
from speakingparts.characters.corrections import Correction
from speakingparts.model import Character
from speakingparts.readers.novel.book import Book

Attribution = tuple[str, float | None]
# The model shares its probability among the candidates, even when none of them is the speaker.
# So one who is not mentioned nearby, or whom a rule put in a description's place, is never sure.
_SUREST_UNSUPPORTED = 0.85
# On its own, a name beside a description is mostly someone else. The model has to half agree.
_CLOSE_SECOND = 0.15


@dataclass(frozen=True)
class Prepared:
    """All that is known of a book before the model runs. Training starts from the same."""

    utterances: Sequence[Utterance]
    people: People
    blocks: Sequence[Block]
    wording: Wording


def prepare(book: Book, annotations: Annotations, known: Sequence[Correction]) -> Prepared:
    """Find the utterances, the people and the features."""
    text = Text(book, annotations, known)
    utterances = find_utterances(text)
    people = find_people(text, utterances, known)
    return Prepared(
        utterances,
        people,
        list(find_blocks(text, utterances, people)),
        wording_of(text, utterances),
    )


def attribute(
    prepared: Prepared, model: SpeakerModel
) -> tuple[tuple[Character, ...], list[Attribution]]:
    """Return the characters, most talkative first, and each quotation's speaker and confidence."""
    everyone = prepared.people.characters
    found: list[Attribution] = [("", None)] * len(prepared.utterances)
    for block, belief in zip(
        prepared.blocks, model(prepared.blocks, prepared.wording), strict=True
    ):
        rows, choices = np.arange(len(belief)), belief.argmax(1)
        candidates = block.people[block.candidates]
        speakers, confidence = candidates[rows, choices], belief[rows, choices]
        is_supported = block.is_near[rows, choices]
        for row, who in list(names_for_descriptions(block, speakers, prepared.people)):
            if (runner_up := belief[row, candidates[row] == who].sum()) >= _CLOSE_SECOND:
                speakers[row], is_supported[row] = who, False
                confidence[row] += runner_up
        confidence = np.where(is_supported, confidence, np.minimum(confidence, _SUREST_UNSUPPORTED))
        found[block.first : block.first + len(rows)] = [
            (everyone[who].name, round(float(sure), 3))
            for who, sure in zip(speakers, confidence, strict=True)
        ]
    spoken = Counter(name for name, _ in found)
    characters = sorted(
        (c for c in everyone if c.named or spoken[c.name]), key=lambda c: -spoken[c.name]
    )
    return tuple(characters), [
        a for a, u in zip(found, prepared.utterances, strict=True) for _ in u.quotations
    ]
