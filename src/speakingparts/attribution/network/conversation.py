"""What the other utterances' likely speakers say about each candidate.

The model runs in passes. Each sees the *beliefs* of the one before, which are its probabilities
for each utterance's candidates. So a tag or a name at one end of a conversation reaches the
untagged lines at the other, in both directions.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse

from speakingparts.attribution.network.blocks import Block, NamedFeatures
from speakingparts.attribution.network.surroundings import Feature, shifted
from speakingparts.attribution.network.tags import Utterance
from speakingparts.attribution.network.text import MarkedText
from speakingparts.model import Gender

# How many of a speaker's own words weigh as much as the book's general usage.
_WORD_SMOOTHING = 1500
_ADDRESS_SMOOTHING = 8


@dataclass(frozen=True)
class UtteranceWording:
    """The words and forms of address of each utterance, and its tag's description or gender."""

    words: sparse.csr_array
    addresses: sparse.csr_array
    descriptions: sparse.csr_array
    pronouns: sparse.csr_array


def wording_of(text: MarkedText, utterances: Sequence[Utterance]) -> UtteranceWording:
    """Collect the wording of every utterance."""
    words, addresses, descriptions = [], [], []
    for utterance in utterances:
        speech = utterance.speech
        words.append({text.word(index) for index in speech if text.tokens[index].quoted})
        called = {name.written for name in text.names_addressed(speech)}
        addresses.append(called.union(text.forms_of_address(speech)))
        tag = utterance.tag
        subject = range(tag.first, tag.stop) if tag and tag.is_description else ()
        descriptions.append({" ".join(map(text.word, subject))} - {""})
    return UtteranceWording(
        words=_matrix(words),
        addresses=_matrix(addresses),
        descriptions=_matrix(descriptions),
        pronouns=_matrix(
            [{u.tag.gender} - {Gender.UNKNOWN} if u.tag else set() for u in utterances]
        ),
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
    last_addresses = one_back @ wording.addresses
    next_addresses = sparse.csr_array(one_back.T @ wording.addresses)
    likeness = partial(_likeness, rows, who, belief)
    scores = {
        "uses_these_words": likeness(wording.words, _WORD_SMOOTHING),
        "uses_these_addresses": likeness(wording.addresses, _ADDRESS_SMOOTHING),
        "answers_to_last_addresses": likeness(last_addresses, _ADDRESS_SMOOTHING),
        "is_called_by_next_addresses": likeness(next_addresses, _ADDRESS_SMOOTHING),
        "has_this_gender_in_tags": likeness(wording.pronouns, smoothing=1),
        "share_of_description": _share(rows, who, belief, wording.descriptions),
    }
    start = 0
    for block in blocks:
        stop, shape = start + block.candidates.size, block.candidates.shape
        yield {name: values[start:stop].reshape(shape) for name, values in scores.items()}
        start = stop


def _matrix(rows: Sequence[Collection[str]]) -> sparse.csr_array:
    ids: dict[str, int] = {}
    columns = [ids.setdefault(word, len(ids)) for row in rows for word in sorted(row)]
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, starts), (len(rows), len(ids) + 1)
    )


def _share(
    rows: np.ndarray, who: np.ndarray, belief: np.ndarray, descriptions: sparse.csr_array
) -> np.ndarray:
    """Return each person's share of the other utterances whose tags have the same description."""
    pair, description = descriptions[rows].tocoo().coords
    if not len(pair):
        return np.zeros(len(rows))
    _, group = np.unique(description * (who.max() + 1) + who[pair], return_inverse=True)
    others = np.bincount(group, belief[pair])[group] - belief[pair]
    return np.bincount(pair, others / descriptions.sum(0)[description], len(rows))


def _likeness(
    rows: np.ndarray, who: np.ndarray, belief: np.ndarray, words: sparse.csr_array, smoothing: float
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


# How likely someone is to speak twice in a row, against anyone else's speaking next. It is low
# where one speech follows another directly, and rises with the words of narration between them.
_REPEAT = 0.02
_HALF_LIFE = 25
_TINY = 1e-6
# How much of whose turn it is, and of who is present, lasts from one utterance to the next.
_ALTERNATION = 0.92
_PRESENCE = 0.85
# How often the speaker before last speaks next, or after long narration the last one does.
_RETURN, _REPEAT_AFTER_GAP = 0.75, 0.35
# A new speaker is one of about so many. Only a block's main speakers are followed in pairs.
_COMPANY, _MOST_PARTNERS = 2, 20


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


def expected_from_partners(belief: np.ndarray, narration_gaps: np.ndarray) -> np.ndarray:
    """Return whose turn it is by all the other utterances, if two people tend to talk on.

    This is the forward-backward algorithm on a chain whose state is the last two speakers.
    """
    main = np.argsort(-belief.sum(0), kind="stable")[:_MOST_PARTNERS]
    likely, count = belief[:, main] + _TINY, len(main)
    carried = _HALF_LIFE / (_HALF_LIFE + narration_gaps)
    stays = _REPEAT + _REPEAT_AFTER_GAP * (1 - carried)
    returns = (1 - stays) * _RETURN * np.sqrt(carried)
    enters = (1 - stays - returns) / _COMPANY
    differ = 1 - np.eye(count) if count > 1 else np.ones((1, 1))

    # In a state, the row is whoever spoke before the present speaker, who is the column.
    ahead = np.empty((len(belief), count, count), np.float32)
    ahead[0] = differ
    for row in range(1, len(belief)):
        state = ahead[row - 1] * likely[row - 1]
        state /= state.sum()
        changes = returns[row] * state.T + enters[row] * state.sum(0)[:, None] * differ
        ahead[row] = stays[row] * state + changes
    behind = differ
    for row in range(len(belief) - 1, 0, -1):
        state = behind * likely[row] * differ
        state /= state.sum()
        behind = stays[row] * state + returns[row] * state.T + enters[row] * state.sum(1)
        ahead[row - 1] *= behind
    expected = np.zeros_like(belief)
    expected[:, main] = ahead.sum(1) / ahead.sum((1, 2))[:, None]
    return expected


def conversation_features(
    blocks: Sequence[Block], beliefs: Sequence[np.ndarray], wording: UtteranceWording
) -> Iterator[NamedFeatures]:
    """Yield each block's features from the last pass's beliefs."""
    by_wording = wording_features(blocks, beliefs, wording)
    for block, belief, likeness in zip(blocks, beliefs, by_wording, strict=True):
        in_everyone = np.zeros((len(belief), len(block.people)), np.float32)
        np.put_along_axis(in_everyone, block.candidates, belief, 1)
        turn_taking = {
            name: np.take_along_axis(values, block.candidates, 1)
            for name, values in _turn_taking(block, in_everyone)
        }
        yield NamedFeatures.stacked(turn_taking | likeness)


def _turn_taking(block: Block, belief: np.ndarray) -> Iterator[Feature]:
    """`[-1]` is the utterance before, and `[+0]` this one."""
    for step in (0, -4, -3, -2, -1, 1, 2, 3, 4):
        yield f"belief[{step:+}]", shifted(belief, step)
    carried = _HALF_LIFE / (_HALF_LIFE + block.narration_gaps)
    for name, values in _sweep(belief, block.addressed, carried):
        yield f"forwards.{name}", values
    for name, values in _sweep(belief[::-1], block.addressed[::-1], carried[::-1]):
        yield f"backwards.{name}", values[::-1]
    yield from _partners(block, belief)
    freedom = expected_from_neighbours(belief, block.narration_gaps)
    in_turn = with_turns_taken(belief, freedom)
    yield "free_to_speak", np.log(freedom) / 4
    for step in (0, -2, -1, 1, 2):
        yield f"belief_in_turn[{step:+}]", shifted(in_turn, step)
    expected = expected_from_partners(belief, block.narration_gaps)
    yield "expected_of_pair", expected / (expected.max(1, keepdims=True) + _TINY)
    yield "log_expected_of_pair", np.log(expected + 1e-3) / 4
    yield "belief_in_pair", with_turns_taken(belief, expected)
    yield "mean_belief_in_block", np.broadcast_to(belief.mean(0), belief.shape)


def _partners(block: Block, belief: np.ndarray) -> Iterator[Feature]:
    """How often the candidate talks with whoever is addressed, or speaks just before or after."""
    in_a_row = belief[:-1].T @ belief[1:]
    talks_with = in_a_row + in_a_row.T
    np.fill_diagonal(talks_with, 0)
    talks_with /= talks_with.sum(1, keepdims=True) + 1
    yield "partner_of_addressed", block.addressed @ talks_with
    for step in (-1, 1):
        neighbour = shifted(belief, step)
        yield f"partner_of[{step:+}]", neighbour @ talks_with
        yield f"sureness[{step:+}]", np.broadcast_to(neighbour.max(1, keepdims=True), belief.shape)


def _sweep(belief: np.ndarray, addressed: np.ndarray, carried: np.ndarray) -> Iterator[Feature]:
    """Carry the state of the conversation along. `carried` is the share that outlasts each gap."""
    turn_is_due, just_spoke, present, was_addressed = np.zeros((4, *belief.shape), np.float32)
    sureness = belief.max(1) ** 4  # a guess should not overwrite what a tag has shown
    for row in range(1, len(belief)):
        last = row - 1
        turns_kept, company_kept = _ALTERNATION * carried[row], carried[row] ** 0.2
        turn_is_due[row] = turns_kept * np.maximum(just_spoke[last], addressed[last])
        just_spoke[row] = turns_kept * (
            sureness[last] * belief[last] + (1 - sureness[last]) * turn_is_due[last]
        )
        present[row] = company_kept * (_PRESENCE * present[last] + (1 - _PRESENCE) * belief[last])
        was_addressed[row] = company_kept * np.maximum(
            _PRESENCE * was_addressed[last], addressed[last]
        )
    yield "turn_is_due", turn_is_due
    yield "just_spoke", just_spoke
    yield "present", present
    yield "was_addressed", was_addressed
