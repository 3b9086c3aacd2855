"""Utterances in blocks, each with its candidates for speaker and their features."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from speakingparts.attribution.network.features import Surroundings
from speakingparts.attribution.network.people import People
from speakingparts.attribution.network.positions import CONTEXT, Positions
from speakingparts.attribution.network.tags import Utterance
from speakingparts.attribution.network.text import Text

CANDIDATES = 12
# A chapter is cut into blocks of at most this many utterances, which keeps the work linear.
_LONGEST_BLOCK = 300
# In tokens: a page or two.
_NEAR = 600
# So many of the book's most frequent speakers are considered even where they are not mentioned.
_REGULARS = 6


@dataclass
class Block:
    """A run of utterances with their candidates.

    Attributes:
        first: The index of the first utterance in the book.
        people: The book's index of each character who appears in or around the block.
        candidates: For each utterance, indices into `people`.
        features: Utterances by candidates by features.
        narration: The words of narration before each utterance.
        addressed: Utterances by people: who is addressed by name.
        is_near: Utterances by candidates: who is narrated or addressed within a page or two.
    """

    first: int
    people: np.ndarray
    candidates: np.ndarray
    features: np.ndarray
    narration: np.ndarray
    addressed: np.ndarray
    is_near: np.ndarray


def find_blocks(text: Text, utterances: Sequence[Utterance], people: People) -> Iterator[Block]:
    """Yield the book's utterances in blocks."""
    book = Positions(text, utterances, people)
    chapters = groupby(
        range(len(utterances)), key=lambda i: text.book.paragraphs[utterances[i].paragraph].chapter
    )
    for _, group in chapters if people.characters else ():
        indices = list(group)
        for part in np.array_split(indices, -(-len(indices) // _LONGEST_BLOCK)):
            yield _block(book, range(part[0], part[-1] + 1))


def _block(book: Positions, rows: range) -> Block:
    window = slice(
        *np.searchsorted(
            book.at, (book.start[rows[0]] - CONTEXT, book.stop[rows[-1]] + CONTEXT // 3)
        )
    )
    regulars = np.argsort(-book.tags - book.narrated / 1e6, stable=True)[:_REGULARS]
    people = np.union1d(book.who[window], regulars)
    around = Surroundings(book, rows, window, people)
    columns = [
        *around.tags(),
        *around.paragraphs(),
        *around.salience(),
        *around.speech(),
        *around.people_facts(),
    ]
    columns += [column[:, None] for column in book.utterance_facts(rows).T]
    candidates = np.argsort(-around.promise(), axis=1, stable=True)[:, :CANDIDATES]
    shape = (len(rows), len(people))
    features = np.stack(
        [np.take_along_axis(np.broadcast_to(c, shape), candidates, 1) for c in columns],
        axis=2,
        dtype=np.float32,
    )
    near = around.any_in(
        around.start - _NEAR, around.stop + _NEAR, ~around.quoted | around.vocative
    )
    is_near = np.take_along_axis(near, candidates, 1) > 0
    return Block(
        rows[0], people, candidates, features, book.narration(rows), around.addressed, is_near
    )
