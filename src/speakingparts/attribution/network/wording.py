"""How like each candidate's other utterances an utterance is worded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from speakingparts.attribution.network.blocks import Block
from speakingparts.attribution.network.tags import Utterance
from speakingparts.attribution.network.text import MarkedText

# How many of a speaker's own words weigh as much as the book's general usage.
_WORD_SMOOTHING = 1500
_ADDRESS_SMOOTHING = 8


@dataclass(frozen=True)
class UtteranceWording:
    """The words and forms of address of each utterance, and the description in its tag."""

    words: sparse.csr_array
    addresses: sparse.csr_array
    descriptions: sparse.csr_array


def wording_of(text: MarkedText, utterances: Sequence[Utterance]) -> UtteranceWording:
    """Collect the wording of every utterance."""
    words, addresses, descriptions = [], [], []
    for utterance in utterances:
        first = text.index(utterance.quotations[0].start)
        stop = text.index(utterance.quotations[-1].end)
        words.append({token.lower for token in text.tokens[first:stop] if token.quoted})
        names = (text.names[index] for index in range(first, stop) if index in text.names)
        called = {name.written for name in names if text.is_vocative(name.first, name.stop)}
        addresses.append(called.union(text.forms_of_address(range(first, stop))))
        tag = utterance.tag
        subject = range(tag.first, tag.stop) if tag and tag.is_description else ()
        descriptions.append({" ".join(map(text.word, subject))} - {""})
    return UtteranceWording(
        words=_matrix(words), addresses=_matrix(addresses), descriptions=_matrix(descriptions)
    )


def wording_features(
    blocks: Sequence[Block], beliefs: Sequence[np.ndarray], wording: UtteranceWording
) -> Iterator[dict[str, np.ndarray]]:
    """Yield each block's features by name, as utterances by candidates.

    A character's usage is learnt from the whole book, so all blocks are scored at once.
    """
    rows = np.concatenate([np.repeat(block.rows, block.candidates.shape[1]) for block in blocks])
    who = np.concatenate([block.candidates_in_roster.ravel() for block in blocks])
    belief = np.concatenate([of_block.ravel() for of_block in beliefs])
    one_back = sparse.eye_array(wording.words.shape[0], k=-1, format="csr")
    scores = {
        "uses_these_words": _likeness(wording.words, rows, who, belief, _WORD_SMOOTHING),
        "uses_these_addresses": _likeness(wording.addresses, rows, who, belief, _ADDRESS_SMOOTHING),
        "answers_to_last_addresses": _likeness(
            one_back @ wording.addresses, rows, who, belief, _ADDRESS_SMOOTHING
        ),
        "share_of_description": _share(wording.descriptions, rows, who, belief),
    }
    start = 0
    for block in blocks:
        stop, shape = start + block.candidates.size, block.candidates.shape
        yield {name: values[start:stop].reshape(shape) for name, values in scores.items()}
        start = stop


def _matrix(rows: Sequence[set[str]]) -> sparse.csr_array:
    ids: dict[str, int] = {}
    columns = [ids.setdefault(word, len(ids)) for row in rows for word in sorted(row)]
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, starts), (len(rows), len(ids) + 1)
    )


def _share(
    descriptions: sparse.csr_array, rows: np.ndarray, who: np.ndarray, belief: np.ndarray
) -> np.ndarray:
    """Return each person's share of the other utterances whose tags have the same description."""
    pair, description = descriptions[rows].tocoo().coords
    if not len(pair):
        return np.zeros(len(rows))
    _, group = np.unique(description * (who.max() + 1) + who[pair], return_inverse=True)
    others = np.bincount(group, belief[pair])[group] - belief[pair]
    return np.bincount(pair, others / descriptions.sum(0)[description], len(rows))


def _likeness(
    words: sparse.csr_array, rows: np.ndarray, who: np.ndarray, belief: np.ndarray, smoothing: float
) -> np.ndarray:
    """Return naive Bayes log-odds for each (utterance, person), without the utterance itself."""
    weight = np.where(belief > 0.5, belief, 0)
    counts = sparse.csr_array((weight, (who, rows)), (who.max() + 1, words.shape[0])) @ words
    counts.sort_indices()
    totals, everyone = counts.sum(1), words.sum(0)
    pair, word = words[rows].tocoo().coords
    if not len(pair):
        return np.zeros(len(rows))
    lengths = np.bincount(pair, minlength=len(rows))
    general = (everyone[word] - 0.5) / everyone.sum()
    own = np.maximum(counts[who[pair], word] - weight[pair], 0)
    own_total = np.maximum(totals[who] - weight * lengths, 0)[pair]
    share = (own + smoothing * general) / (own_total + smoothing)
    return np.bincount(pair, np.log(share / general), len(rows)) / np.sqrt(lengths + 1)
