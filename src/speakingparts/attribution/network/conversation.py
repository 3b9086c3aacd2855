"""What the other utterances' likely speakers say about each candidate.

The model runs in passes. Each sees the probabilities of the one before, so a tag or a name at one
end of a conversation reaches the untagged lines at the other, in both directions.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from speakingparts.attribution.network.blocks import Block
from speakingparts.attribution.network.features import forms_of_address, shifted
from speakingparts.attribution.network.tags import Utterance
from speakingparts.attribution.network.text import Text

# Words of narration after which a conversation's turn-taking is half forgotten.
_HALF_LIFE = 25
_ALTERNATION = 0.92
_PRESENCE = 0.85
# How many of a speaker's own words weigh as much as the book's general usage.
_SMOOTHING = 1500
_ADDRESS_SMOOTHING = 8


@dataclass(frozen=True)
class Wording:
    """Which words, and which forms of address, each utterance has."""

    words: sparse.csr_array
    addresses: sparse.csr_array


def wording_of(text: Text, utterances: Sequence[Utterance]) -> Wording:
    """Collect the wording of every utterance."""
    words, addresses = [], []
    for utterance in utterances:
        low, high = (
            text.index(utterance.quotations[0].start),
            text.index(utterance.quotations[-1].end),
        )
        words.append({token.lower for token in text.tokens[low:high] if token.quoted})
        names = (text.names[i] for i in range(low, high) if i in text.names)
        addresses.append(
            {
                *forms_of_address(text, low, high),
                *(n.written for n in names if text.is_vocative(n.first, n.stop)),
            }
        )
    return Wording(_matrix(words), _matrix(addresses))


def _matrix(rows: Sequence[set[str]]) -> sparse.csr_array:
    ids: dict[str, int] = {}
    columns = [ids.setdefault(word, len(ids)) for row in rows for word in sorted(row)]
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, starts), (len(rows), len(ids) + 1)
    )


def conversation_features(
    blocks: Sequence[Block], beliefs: Sequence[np.ndarray], wording: Wording
) -> list[np.ndarray]:
    """Return each block's features from the last pass's `beliefs` in its candidates."""
    usage = _usage_features(blocks, beliefs, wording)
    features = []
    for block, belief, used in zip(blocks, beliefs, usage, strict=True):
        dense = np.zeros((len(belief), len(block.people)), np.float32)
        np.put_along_axis(dense, block.candidates, belief, 1)
        columns = [np.take_along_axis(c, block.candidates, 1) for c in _turn_taking(block, dense)]
        features.append(np.concatenate([np.stack(columns, axis=2), used], axis=2, dtype=np.float32))
    return features


def _turn_taking(block: Block, belief: np.ndarray) -> Iterator[np.ndarray]:
    yield belief
    yield from (shifted(belief, step) for step in (-4, -3, -2, -1, 1, 2, 3, 4))
    carried = _HALF_LIFE / (_HALF_LIFE + block.narration)
    for side in (slice(None), slice(None, None, -1)):
        yield from (
            column[side] for column in _sweep(belief[side], block.addressed[side], carried[side])
        )
    yield np.broadcast_to(belief.mean(0), belief.shape)


def _sweep(belief: np.ndarray, addressed: np.ndarray, carried: np.ndarray) -> np.ndarray:
    """Carry along whose turn it is, who has just had one, who is present and who was addressed."""
    states = np.zeros((4, *belief.shape), np.float32)
    own_turn, other_turn, present, called = states
    sureness = belief.max(1) ** 4  # a guess should not overwrite what a tag has shown
    for i in range(1, len(belief)):
        keep = _ALTERNATION * carried[i]
        own_turn[i] = keep * np.maximum(other_turn[i - 1], addressed[i - 1])
        other_turn[i] = keep * (
            sureness[i - 1] * belief[i - 1] + (1 - sureness[i - 1]) * own_turn[i - 1]
        )
        present[i] = carried[i] ** 0.2 * (
            _PRESENCE * present[i - 1] + (1 - _PRESENCE) * belief[i - 1]
        )
        called[i] = carried[i] ** 0.2 * np.maximum(_PRESENCE * called[i - 1], addressed[i - 1])
    return states


def _usage_features(
    blocks: Sequence[Block], beliefs: Sequence[np.ndarray], wording: Wording
) -> list[np.ndarray]:
    """Score each candidate by an utterance's words, and the forms of address around it."""
    people = [block.people[block.candidates] for block in blocks]
    rows = np.concatenate(
        [
            np.repeat(np.arange(b.first, b.first + len(p)), p.shape[1])
            for b, p in zip(blocks, people, strict=True)
        ]
    )
    who, belief = (
        np.concatenate([p.ravel() for p in people]),
        np.concatenate([b.ravel() for b in beliefs]),
    )
    earlier = sparse.eye_array(wording.words.shape[0], k=-1, format="csr") @ wording.addresses
    scores = np.stack(
        [
            _likeness(wording.words, rows, who, belief, _SMOOTHING),
            _likeness(wording.addresses, rows, who, belief, _ADDRESS_SMOOTHING),
            _likeness(earlier, rows, who, belief, _ADDRESS_SMOOTHING),
        ],
        axis=1,
    )
    parts = np.split(scores, np.cumsum([p.size for p in people])[:-1])
    return [part.reshape(*p.shape, -1) for part, p in zip(parts, people, strict=True)]


def _likeness(
    words: sparse.csr_array, rows: np.ndarray, who: np.ndarray, belief: np.ndarray, smoothing: float
) -> np.ndarray:
    """Return naive Bayes log-odds for each (utterance, person), without the utterance itself."""
    weight = np.where(belief > 0.5, belief, 0)
    counts = sparse.csr_array((weight, (who, rows)), (who.max() + 1, words.shape[0])) @ words
    counts.sort_indices()
    totals, everyone = counts.sum(1), words.sum(0)
    entries = words[rows].tocoo()
    pair, word = entries.coords
    if not len(pair):
        return np.zeros(len(rows))
    lengths = np.bincount(pair, minlength=len(rows))
    general = (everyone[word] - 0.5) / everyone.sum()
    own = np.maximum(counts[who[pair], word] - weight[pair], 0)
    share = (own + smoothing * general) / (
        np.maximum(totals[who] - weight * lengths, 0)[pair] + smoothing
    )
    return np.bincount(pair, np.log(share / general), len(rows)) / np.sqrt(lengths + 1)
