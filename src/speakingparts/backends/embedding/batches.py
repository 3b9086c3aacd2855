"""Batches of lines with equally many tokens, so that no work is spent on padding."""

from collections.abc import Iterator, Sequence
from itertools import groupby

# A tokenizer keeps much about each token, so it gets no more lines at a time than this.
LINES_PER_TOKENISING = 4096


def even_batches(lengths: Sequence[int], most_tokens: int) -> Iterator[list[int]]:
    """Yield the positions of each batch's lines.

    >>> list(even_batches([2, 9, 2, 2], most_tokens=4))
    [[0, 2], [3], [1]]
    """
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    for length, group in groupby(order, key=lengths.__getitem__):
        rows, size = list(group), max(1, most_tokens // max(length, 1))
        yield from (rows[start : start + size] for start in range(0, len(rows), size))
