"""Training the speaker model, on labelled texts of which none would leak into a test."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from speakingparts.attribution.annotators.choice import annotate
from speakingparts.attribution.network.blocks import CANDIDATES, Block
from speakingparts.attribution.network.model import (
    Layer,
    Network,
    PreparedBook,
    SpeakerModel,
    prepare,
)
from speakingparts.attribution.settings import NovelSettings
from speakingparts.language.spans import covering
from speakingparts.language.words import words_of
from speakingparts.readers.novel.book import Book, lay_out
from speakingparts.study.speakers.gold import LabelledNovel, read_litbank, read_pdnc

_PASSES = 3
_LAYERS = (48, 24)
_EPOCHS = 8
_BATCH = 128
_LEARNING_RATE = 5e-3
_WEIGHT_DECAY = 0.05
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


def label(novel: LabelledNovel, book: Book, prepared: PreparedBook) -> LabelledBook:
    """Mark the candidates that are the labelled speakers."""
    spans = [span for utterance in prepared.utterances for span in utterance.quotations]
    row_of = {span: row for row, u in enumerate(prepared.utterances) for span in u.quotations}
    speakers: list[str | None] = [None] * len(prepared.utterances)
    for quotation in novel.quotations:
        for piece in quotation.spans:
            if found := covering(spans, (piece.start + piece.end) // 2):
                speakers[row_of[found]] = quotation.speaker
    identities = _identities(novel, prepared, speakers)

    def right_in(block: Block) -> np.ndarray:
        rows = zip(block.rows, block.candidates_in_roster.tolist(), strict=True)
        return np.array(
            [[speakers[row] in identities[who] for who in people] for row, people in rows]
        )

    right = [right_in(block) for block in prepared.blocks]
    return LabelledBook(name=novel.name, book=book, prepared=prepared, right=right)


def _identities(
    novel: LabelledNovel, prepared: PreparedBook, speakers: Sequence[str | None]
) -> list[set[str]]:
    """Return the labelled speakers whom each of our characters is, by its tags or else its names.

    A description stands for a speaker only if no name does: "the girl" should give way to Ann.
    It stands for all such speakers whom it tags, as a book may have several called "the man".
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
    described = [character.name.islower() for character in roster.characters]
    with_name = {
        who for who, is_described in zip(identities, described, strict=True) if not is_described
    }
    return [
        {who, *votes[index]} - with_name if described[index] else {who}
        for index, who in enumerate(identities)
    ]


def train(examples: Sequence[LabelledBook], seed: int) -> SpeakerModel:
    """Fit each pass to what the passes before it believe."""
    books = [example for example in examples if example.prepared.blocks]
    right = np.concatenate([_padded(marks) for example in books for marks in example.right])
    usable = right.any(1)
    is_candidate = np.concatenate(
        [_padded(np.ones_like(marks)) for example in books for marks in example.right]
    )
    beliefs: list[list[np.ndarray]] = [[] for _ in books]
    passes = []
    for _ in range(_PASSES):
        inputs = [book.prepared.inputs(held) for book, held in zip(books, beliefs, strict=True)]
        features = np.concatenate([_padded(block.values) for book in inputs for block in book])
        features = features[usable]
        layers = _fit(features, right[usable], is_candidate[usable], seed)
        network = Network(inputs=inputs[0][0].names, layers=layers)
        passes.append(network)
        beliefs = [[network.beliefs(block.values) for block in book] for book in inputs]
    *hidden, last = passes[-1].layers
    cooled = Layer(last.weights / _TEMPERATURE, last.bias)
    return SpeakerModel([*passes[:-1], Network(passes[-1].inputs, [*hidden, cooled])])


def _padded(values: np.ndarray) -> np.ndarray:
    """Fill up with zeros where a block has fewer candidates than the most."""
    widths = [(0, 0)] * values.ndim
    widths[1] = (0, CANDIDATES - values.shape[1])
    return np.pad(values, widths)


def _fit(
    features: np.ndarray, right: np.ndarray, is_candidate: np.ndarray, seed: int
) -> list[Layer]:
    """Maximise the probability of the right candidates among all of each utterance's."""
    import torch
    from torch import nn

    torch.manual_seed(seed)
    sizes = (features.shape[2], *_LAYERS, 1)
    layers = [nn.Linear(a, b) for a, b in pairwise(sizes)]
    network = nn.Sequential(
        *(step for layer in layers[:-1] for step in (layer, nn.ReLU())), layers[-1]
    )
    inputs, is_right, is_real = map(torch.from_numpy, (features, right, is_candidate))
    can_fuse = torch.__version__ >= "2.4"  # an Intel Mac has an older one
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=_WEIGHT_DECAY, fused=can_fuse)
    batches = [batch for _ in range(_EPOCHS) for batch in torch.randperm(len(inputs)).split(_BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, total_steps=len(batches)
    )
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # the batches are too small to share between threads
    for batch in batches:
        scores = network(inputs[batch])[..., 0]
        total, wanted = (
            scores.masked_fill(~mask[batch], -1e9).logsumexp(1) for mask in (is_real, is_right)
        )
        optimiser.zero_grad()
        (total - wanted).mean().backward()
        optimiser.step()
        schedule.step()
    torch.set_num_threads(threads)
    return [Layer(layer.weight.T.detach().numpy(), layer.bias.detach().numpy()) for layer in layers]


# Editions differ here and there, so several short stretches of letters are looked for.
_PROBES, _PROBE_LENGTH = 8, 60


def read_corpora(
    pdnc: Iterable[Path | str], litbank: Iterable[Path | str]
) -> tuple[list[LabelledNovel], list[LabelledNovel]]:
    """Return PDNC's novels, and LitBank's excerpts of other books."""
    novels = [novel for folder in pdnc for novel in read_pdnc(Path(folder))]
    excerpts = (excerpt for folder in litbank for excerpt in read_litbank(Path(folder)))
    return novels, [e for e in excerpts if not any(is_part_of(e.text, n.text) for n in novels)]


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
