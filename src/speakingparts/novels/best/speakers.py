"""From an annotated book to its characters and the speaker of each quotation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from speakingparts.gender.corrections import Correction
from speakingparts.model import Character
from speakingparts.novels.annotation import Annotations
from speakingparts.novels.best.conversation import Wording, wording_of
from speakingparts.novels.best.features import Block, find_blocks
from speakingparts.novels.best.model import SpeakerModel
from speakingparts.novels.best.people import People, find_people
from speakingparts.novels.best.tags import Utterance, find_utterances
from speakingparts.novels.best.text import Text
from speakingparts.novels.book import Book

Attribution = tuple[str, float | None]
# The model shares its probability among the candidates, even when none of them is the speaker.
_SUREST_WITHOUT_A_MENTION = 0.85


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
        for row, choice in enumerate(belief.argmax(1)):
            limit = 1 if block.is_near[row, choice] else _SUREST_WITHOUT_A_MENTION
            speaker = everyone[block.people[block.candidates[row, choice]]]
            found[block.first + row] = (
                speaker.name,
                round(min(float(belief[row, choice]), limit), 3),
            )
    spoken = Counter(name for name, _ in found)
    characters = sorted(
        (c for c in everyone if c.named or spoken[c.name]), key=lambda c: -spoken[c.name]
    )
    return tuple(characters), [
        a for a, u in zip(found, prepared.utterances, strict=True) for _ in u.quotations
    ]
