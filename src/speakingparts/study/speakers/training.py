"""Training the speaker model, on labelled texts of which none would leak into a test."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product
from pathlib import Path

import numpy as np
from scipy.linalg import block_diag

from speakingparts.attribution.annotators.choice import annotate
from speakingparts.attribution.network.blocks import CANDIDATES, Block
from speakingparts.attribution.network.descriptions import is_vague_description
from speakingparts.attribution.network.model import (
    Layer,
    Network,
    PreparedBook,
    SpeakerModel,
    prepare,
)
from speakingparts.attribution.settings import NovelSettings
from speakingparts.language.spans import Span, covering
from speakingparts.language.words import words_of
from speakingparts.readers.novel.book import Book, lay_out
from speakingparts.study.speakers.gold import LabelledNovel, read_litbank, read_pdnc

# In characters: a short scene, a story and a chapter.
_LENGTHS_OF_PIECES = (4000, 9000, 18_000) * 3

_PASSES = 3
_MEMBERS, _LAYERS = 3, (24, 16)
_EPOCHS = 6
_BATCH = 128
_LEARNING_RATE = 5e-3
_WEIGHT_DECAY = 0.05
# Hiding this share of the features at random keeps the model from leaning on a few.
_DROPOUT = 0.05
# The last pass's scores are divided by this, which changes no choice. Without it the network is too
# sure of a new book, where characters may be split or merged. Set by cross-validation on PDNC.
_TEMPERATURE = 1.25


@dataclass(frozen=True)
class LabelledBook:
    """A prepared book, and for each block which candidates are the right speaker."""

    name: str
    book: Book
    prepared: PreparedBook
    right: Sequence[np.ndarray]
    source: str
    weight: int


def label(novel: LabelledNovel, book: Book, prepared: PreparedBook) -> LabelledBook:
    """Mark the candidates that are the labelled speakers.

    "The girl" has to give way to the speaker's name, and "the foreman" does if that is nearby.
    The model should not learn to guess at someone who is not there.
    """
    spans = [span for utterance in prepared.utterances for span in utterance.quotations]
    row_of = {span: row for row, u in enumerate(prepared.utterances) for span in u.quotations}
    speakers: list[str | None] = [None] * len(prepared.utterances)
    for quotation in novel.quotations:
        for piece in quotation.spans:
            if found := covering(spans, (piece.start + piece.end) // 2):
                speakers[row_of[found]] = quotation.speaker
    identities = _identities(novel, prepared, speakers)
    is_described = np.array([c.name.islower() for c in prepared.roster.characters], bool)
    is_vague = np.array([is_vague_description(c) for c in prepared.roster.characters], bool)
    named = {who for index in np.flatnonzero(~is_described) for who in identities[index]}

    def right_in(block: Block) -> np.ndarray:
        people, own = block.candidates_in_roster, speakers[block.rows.start : block.rows.stop]
        rows = zip(own, people.tolist(), strict=True)
        right = np.array([[one in identities[who] for who in row] for one, row in rows])
        has_name = np.array([one in named for one in own])[:, None]
        is_nearby = (right & block.is_near & block.allowed & ~is_described[people]).any(1)[:, None]
        gives_way = is_described[people] & is_nearby | is_vague[people] & has_name
        return right & block.allowed & ~gives_way

    right = [right_in(block) for block in prepared.blocks]
    return LabelledBook(novel.name, book, prepared, right, novel.source or novel.name, novel.weight)


def _identities(
    novel: LabelledNovel, prepared: PreparedBook, speakers: Sequence[str | None]
) -> list[set[str]]:
    """Return the labelled speakers whom each of our characters is, by its tags or else its names.

    A description is all whom it tags, as a book may have several called "the man".
    """
    roster = prepared.roster
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for utterance, speaker in zip(prepared.utterances, speakers, strict=True):
        if speaker and utterance.tag and utterance.tag.first in roster.mentions:
            votes[roster.who_is_at(utterance.tag.first)][speaker] += 1
    listed = {tuple(words_of(name)): row.name for row in novel.characters for name in row.names}
    identities = []
    for index, character in enumerate(roster.characters):
        by_name = (
            listed[key] for name in character.names if (key := tuple(words_of(name))) in listed
        )
        identities.append(votes[index].most_common(1)[0][0] if votes[index] else next(by_name, ""))
    return [
        {who, *votes[index]} if roster.characters[index].name.islower() else {who}
        for index, who in enumerate(identities)
    ]


def train(examples: Sequence[LabelledBook], seed: int) -> SpeakerModel:
    """Fit each pass to what the passes before it believe."""
    books = [example for example in examples if example.prepared.blocks]
    right = np.concatenate([_padded(marks) for example in books for marks in example.right])
    weights = np.concatenate([[book.weight] * len(marks) for book in books for marks in book.right])
    usable = right.any(1)
    is_candidate = np.concatenate(
        [_padded(block.allowed) for example in books for block in example.prepared.blocks]
    )
    beliefs: list[list[np.ndarray]] = [[] for _ in books]
    passes = []
    for _ in range(_PASSES):
        inputs = [book.prepared.inputs(held) for book, held in zip(books, beliefs, strict=True)]
        features = np.concatenate([_padded(block.values) for book in inputs for block in book])
        layers = _fit(features, right, is_candidate, weights * usable, seed)
        del features
        network = Network(inputs=inputs[0][0].names, layers=layers)
        passes.append(network)
        beliefs = [
            [
                network.beliefs(one.values, block.allowed)
                for one, block in zip(of_book, book.prepared.blocks, strict=True)
            ]
            for of_book, book in zip(inputs, books, strict=True)
        ]
    *hidden, last = passes[-1].layers
    cooled = Layer(last.weights / _TEMPERATURE, last.bias)
    return SpeakerModel([*passes[:-1], Network(passes[-1].inputs, [*hidden, cooled])])


def _padded(values: np.ndarray) -> np.ndarray:
    """Fill up with zeros where a block has fewer candidates than the most."""
    widths = [(0, 0)] * values.ndim
    widths[1] = (0, CANDIDATES - values.shape[1])
    return np.pad(values, widths)


def _fit(
    features: np.ndarray, right: np.ndarray, is_candidate: np.ndarray, times: np.ndarray, seed: int
) -> list[Layer]:
    """Maximise the probability of the right candidates among all of each utterance's.

    Each utterance is seen so many `times` in an epoch. Several small networks learn side by side,
    each alone, and are returned as one that takes the mean of their scores.
    """
    import torch
    from torch import nn

    torch.manual_seed(seed)
    wide, narrow = _LAYERS
    first = nn.Linear(features.shape[2], _MEMBERS * wide)
    second = [nn.Linear(wide, narrow) for _ in range(_MEMBERS)]
    last = [nn.Linear(narrow, 1, bias=False) for _ in range(_MEMBERS)]
    inputs, is_right, is_real = map(torch.from_numpy, (features, right, is_candidate))
    parameters = nn.ModuleList([first, *second, *last]).parameters()
    can_fuse = torch.__version__ >= "2.4"  # an Intel Mac has an older one
    optimiser = torch.optim.AdamW(parameters, weight_decay=_WEIGHT_DECAY, fused=can_fuse)
    rows = torch.from_numpy(np.repeat(np.arange(len(inputs)), times))
    batches = [b for _ in range(_EPOCHS) for b in rows[torch.randperm(len(rows))].split(_BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, total_steps=len(batches)
    )
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # the batches are too small to share between threads
    for batch in batches:
        kept = (torch.rand(len(batch), 1, inputs.shape[2]) >= _DROPOUT) / (1 - _DROPOUT)
        hidden = first(inputs.index_select(0, batch).mul_(kept)).relu().chunk(_MEMBERS, dim=2)
        members = zip(hidden, second, last, strict=True)
        scores = torch.cat([score(layer(own).relu()) for own, layer, score in members], dim=2)
        total, wanted = (
            scores.masked_fill(~mask[batch, :, None], -1e9).logsumexp(1)
            for mask in (is_real, is_right)
        )
        optimiser.zero_grad()
        (total - wanted).mean().backward()
        optimiser.step()
        schedule.step()
    torch.set_num_threads(threads)

    def weights(layer: nn.Linear) -> np.ndarray:
        return layer.weight.T.detach().numpy()

    biases = np.concatenate([layer.bias.detach().numpy() for layer in second])
    return [
        Layer(weights(first), first.bias.detach().numpy()),
        Layer(block_diag(*map(weights, second)), biases),
        Layer(np.concatenate([*map(weights, last)]) / _MEMBERS, np.zeros(1, np.float32)),
    ]


# Editions differ here and there, so several short stretches of letters are looked for.
_PROBES, _PROBE_LENGTH = 8, 60


def read_corpora(
    pdnc: Iterable[Path | str], litbank: Iterable[Path | str]
) -> tuple[list[LabelledNovel], list[LabelledNovel]]:
    """Return PDNC's novels, and LitBank's excerpts of other books."""
    novels = [novel for folder in pdnc for novel in read_pdnc(Path(folder))]
    excerpts = (excerpt for folder in litbank for excerpt in read_litbank(Path(folder)))
    return novels, [e for e in excerpts if not any(is_part_of(e.text, n.text) for n in novels)]


def short_pieces(novels: Iterable[LabelledNovel]) -> Iterator[LabelledNovel]:
    """Cut some stretches out of each novel, to stand for chapters and stories that come alone."""
    for novel, (piece, length) in product(novels, enumerate(_LENGTHS_OF_PIECES)):
        share = (piece + 0.5) / len(_LENGTHS_OF_PIECES)
        start = novel.text.find("\n\n", int(share * len(novel.text)))
        end = novel.text.find("\n\n", start + length)
        quotations = [
            replace(q, spans=tuple(Span(a - start, b - start) for a, b in q.spans))
            for q in novel.quotations
            if 0 <= start <= q.spans[0].start and q.spans[-1].end <= end
        ]
        if quotations:
            yield replace(novel, text=novel.text[start:end], quotations=quotations)


def is_part_of(text: str, book: str) -> bool:
    """Tell whether a text comes from a book, in any edition."""
    letters = _letters(text)
    starts = (len(letters) * n // (_PROBES + 1) for n in range(1, _PROBES + 1))
    return any(letters[start : start + _PROBE_LENGTH] in _letters(book) for start in starts)


@cache
def _letters(text: str) -> str:
    return re.sub(r"[^a-z]+", "", text.lower())


def prepare_all(
    novels: Sequence[LabelledNovel],
    settings: NovelSettings,
    cache: Path | None,
    workers: int,
    with_list: bool = False,
) -> list[list[LabelledBook]]:
    """Prepare each novel from its raw text, and if asked again with its characters given."""
    with ProcessPoolExecutor(workers) as pool:
        return list(
            pool.map(partial(_prepare, settings=settings, cache=cache, with_list=with_list), novels)
        )


def _prepare(
    novel: LabelledNovel, settings: NovelSettings, cache: Path | None, with_list: bool
) -> list[LabelledBook]:
    book = lay_out(novel.text)
    annotations = annotate(book, settings, cache)
    lists = [(), novel.characters] if with_list else [()]
    # A copy of the book leaves its tokens, which are large, behind.
    return [label(novel, replace(book), prepare(book, annotations, known)) for known in lists]
