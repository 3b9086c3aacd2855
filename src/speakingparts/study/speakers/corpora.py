"""Labelled novels made ready for training, with none that would leak into a test."""

import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from speakingparts.attribution.annotators.choice import annotate
from speakingparts.attribution.network.inputs import prepare
from speakingparts.attribution.settings import NovelSettings
from speakingparts.readers.novel.book import lay_out
from speakingparts.study.speakers.gold import LabelledNovel, read_litbank, read_pdnc
from speakingparts.study.speakers.training import LabelledBook, label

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
