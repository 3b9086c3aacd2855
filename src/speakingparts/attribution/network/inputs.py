"""From an annotated book to what each pass of the network is given. Training uses the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from speakingparts.attribution.annotators import builtin
from speakingparts.attribution.annotators.annotations import Annotations
from speakingparts.attribution.network.blocks import Block, NamedFeatures, find_blocks
from speakingparts.attribution.network.conversation import conversation_features
from speakingparts.attribution.network.descriptions import add_described
from speakingparts.attribution.network.named_people import find_named
from speakingparts.attribution.network.narrators import add_narrators
from speakingparts.attribution.network.roster import Roster
from speakingparts.attribution.network.tags import Utterance, find_utterances
from speakingparts.attribution.network.text import MarkedText
from speakingparts.attribution.network.wording import UtteranceWording, wording_of
from speakingparts.characters.corrections import Correction
from speakingparts.readers.novel.book import Book, lay_out

_SPECIMEN = "“Good morning,” said Mrs. Hale.\n"


@dataclass(frozen=True)
class PreparedBook:
    """All that is known of a book before the model runs."""

    utterances: Sequence[Utterance]
    roster: Roster
    blocks: Sequence[Block]
    wording: UtteranceWording

    def inputs(self, beliefs: Sequence[np.ndarray]) -> list[NamedFeatures]:
        """Return each block's features for a pass. The first pass has no beliefs to go on."""
        if not beliefs:
            return [block.features for block in self.blocks]
        more = conversation_features(self.blocks, beliefs, self.wording)
        return [block.features + extra for block, extra in zip(self.blocks, more, strict=True)]


def prepare(book: Book, annotations: Annotations, known: Sequence[Correction]) -> PreparedBook:
    """Find the utterances, the people and the features."""
    text = MarkedText(book, annotations, known)
    utterances = find_utterances(text)
    roster = find_named(text, utterances, known)
    add_narrators(text, utterances, roster, known)
    add_described(text, utterances, roster)
    return PreparedBook(
        utterances=utterances,
        roster=roster,
        blocks=list(find_blocks(text, utterances, roster)),
        wording=wording_of(text, utterances),
    )


@cache
def input_names(is_first_pass: bool) -> tuple[str, ...]:
    """Return the features that this release computes for a pass, in order.

    Each is named only beside its formula, so this computes them for one sentence.

    >>> input_names(is_first_pass=True)[:2]
    ('tagged', 'gender_fits_tag')
    """
    book = lay_out(_SPECIMEN)
    prepared = prepare(book, builtin.annotate(book), known=())
    beliefs = [] if is_first_pass else [np.ones(b.candidates.shape) for b in prepared.blocks]
    return prepared.inputs(beliefs)[0].names
