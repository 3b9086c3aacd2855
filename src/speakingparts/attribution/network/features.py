"""What the text says about each candidate for each utterance, before any speaker is known."""

from collections.abc import Iterator, Sequence

import numpy as np

from speakingparts.attribution.network.positions import CONTEXT, SIGN, Positions
from speakingparts.attribution.network.text import Text
from speakingparts.characters.names.words import NOUNS, PRONOUNS, TITLES
from speakingparts.model import Gender
from speakingparts.readers.novel.words import ADDRESSES

# In tokens: a sentence or two, a page, a scene.
_SCALES = (30, 200, 1500)


class Surroundings:
    """Features of one block. Each is an array of utterances by people."""

    def __init__(self, book: Positions, rows: range, window: slice, people: np.ndarray) -> None:
        self.book, self.rows, self.people = book, rows, people
        self.utterances = [book.utterances[i] for i in rows]
        self.at, self.column = book.at[window], np.searchsorted(people, book.who[window])
        self.one_hot = np.eye(len(people), dtype=np.float32)[self.column]
        self.quoted, self.vocative, self.governed = (
            book.quoted[window],
            book.vocative[window],
            book.governed[window],
        )
        self.subject = ~self.quoted & ~self.governed & ~book.owner[window]
        self.start, self.stop = book.start[rows], book.stop[rows]
        self.top = book.paragraph_start[[u.paragraph for u in self.utterances]]
        self.bottom = book.paragraph_start[[u.last_paragraph + 1 for u in self.utterances]]
        self.sign = book.sign[people]
        self.tagged = (book.tagged[rows][:, None] == people).astype(np.float32)
        self.agrees = self.agreement([u.tag.gender if u.tag else None for u in self.utterances])
        self.addressed = self.any_in(self.start, self.stop, self.vocative)

    def between(self, low: np.ndarray, high: np.ndarray, kind: np.ndarray) -> np.ndarray:
        return (self.at >= low[:, None]) & (self.at < high[:, None]) & kind

    def any_in(self, low: np.ndarray, high: np.ndarray, kind: np.ndarray) -> np.ndarray:
        return np.minimum(self.between(low, high, kind) @ self.one_hot, 1)

    def edge_in(
        self, low: np.ndarray, high: np.ndarray, kind: np.ndarray, last: bool
    ) -> np.ndarray:
        """Mark whose mention is the first, or the last, of a kind in a range."""
        inside = self.between(low, high, kind)
        order = inside[:, ::-1].cumsum(1)[:, ::-1] if last else inside.cumsum(1)
        return (inside & (order == 1)) @ self.one_hot

    def decayed(self, scale: int, kind: np.ndarray, forwards: bool) -> np.ndarray:
        distance = self.at - self.stop[:, None] if forwards else self.start[:, None] - 1 - self.at
        return (
            np.where((distance >= 0) & kind, np.exp(-np.abs(distance) / scale, dtype=np.float32), 0)
            @ self.one_hot
        )

    def agreement(self, genders: Sequence[Gender | None]) -> np.ndarray:
        """Return 1 where a person has the gender, -1 where the other, 0 if either is unknown."""
        return np.outer([SIGN.get(gender or Gender.UNKNOWN, 0) for gender in genders], self.sign)

    def promise(self) -> np.ndarray:
        """Rank people roughly, to choose the candidates."""
        narrated = ~self.quoted | self.vocative
        close = sum(
            self.decayed(scale, narrated, side) / scale**0.5
            for scale in _SCALES
            for side in (False, True)
        )
        voiced = np.log1p(
            self.book.tags[self.people] * ~self.book.described[self.people]
        ) + np.log1p(self.tagged.sum(0))
        wrong_gender = self.agrees < 0
        return 99 * self.tagged + np.log(close + 1e-3) + 0.6 * voiced - 2 * wrong_gender

    def tags(self) -> Iterator[np.ndarray]:
        book, tags = self.book, [u.tag for u in self.utterances]
        yield self.tagged
        yield from (self.agrees > 0, self.agrees < 0)
        linked = [
            book.people.mentions.get(book.text.links.get(tag.first, -1), (-1, 0))[0] if tag else -1
            for tag in tags
        ]
        yield np.array(linked)[:, None] == self.people
        ends = np.array([tag.stop if tag else -9 for tag in tags])
        yield self.any_in(ends, ends + 7, self.governed & ~self.quoted)  # "said Ann to Tom"
        # The last subject in the narration who could be the tag's "he" or "she".
        fits = self.agrees[:, self.column] >= 0
        yield self.edge_in(self.start - CONTEXT, self.start, self.subject & fits, last=True)
        yield np.log1p(self.tagged.sum(0))
        yield (
            np.log1p(
                book.tags[np.maximum(book.tagged[self.rows], 0)] * (book.tagged[self.rows] >= 0)
            )[:, None]
            / 4
        )

    def paragraphs(self) -> Iterator[np.ndarray]:
        starts, paragraphs = (
            self.book.paragraph_start,
            np.array([u.paragraph for u in self.utterances]),
        )
        above = starts[np.maximum(paragraphs - 1, 0)]
        below = starts[
            np.minimum(np.array([u.last_paragraph for u in self.utterances]) + 2, len(starts) - 1)
        ]
        for low, high in (
            (self.top, self.start),
            (self.start, self.bottom),
            (above, self.top),
            (self.bottom, below),
        ):
            yield self.edge_in(low, high, self.subject, last=False)
            yield self.edge_in(low, high, self.subject, last=True)
            yield self.any_in(low, high, ~self.quoted & ~self.subject)
            for last in (False, True):
                yield self.agreement(
                    [self.pronoun(a, b, last) for a, b in zip(low, high, strict=True)]
                )

    def pronoun(self, low: int, high: int, last: bool) -> Gender | None:
        """Return the gender of the first or last "he" or "she" in the narration of a range."""
        tokens = self.book.text.tokens[low:high]
        words = (t.lower for t in (tokens[::-1] if last else tokens) if not t.quoted)
        return next((PRONOUNS[word] for word in words if word in ("he", "she")), None)

    def salience(self) -> Iterator[np.ndarray]:
        for scale in _SCALES:
            for forwards in (False, True):
                yield np.log1p(self.decayed(scale, self.subject, forwards))
        for kind in (self.vocative, self.quoted & ~self.vocative, ~self.quoted & ~self.subject):
            yield np.log1p(
                self.decayed(_SCALES[1], kind, False) + self.decayed(_SCALES[1], kind, True)
            )

    def speech(self) -> Iterator[np.ndarray]:
        spoken_of = self.any_in(self.start, self.stop, self.quoted & ~self.vocative)
        called = self.agreement(
            [self.called(a, b) for a, b in zip(self.start, self.stop, strict=True)]
        )
        for step in (-2, -1, 0, 1, 2):
            yield shifted(self.addressed, step)
            yield shifted(self.tagged, step) if step else self.addressed.max(1, keepdims=True)
        for step in (-1, 0, 1):
            yield from (shifted(spoken_of, step), shifted(called, step))

    def called(self, low: int, high: int) -> Gender | None:
        """Return the gender of a form of address such as "sir" or "mamma"."""
        return next(
            (
                NOUNS.get(word) or TITLES.get(word)
                for word in forms_of_address(self.book.text, low, high)
            ),
            None,
        )

    def people_facts(self) -> Iterator[np.ndarray]:
        book, people = self.book, self.people
        yield np.log1p(book.tags[people]) / 4
        yield book.tags[people] / max(book.tags.max(), 1)
        yield book.narrated[people] / max(book.narrated.max(), 1)
        yield from (book.described[people], book.named[people], self.sign == 0)
        yield people == book.people.narrator
        yield np.array(book.people.narrator is not None)


def forms_of_address(text: Text, low: int, high: int) -> Iterator[str]:
    """Yield the words such as "sir" and "my dear" with which a speech addresses someone."""
    for index in range(low, high):
        word = text.tokens[index].lower
        if (word in NOUNS or word in ADDRESSES) and text.is_vocative(index, index + 1):
            yield word


def shifted(values: np.ndarray, step: int) -> np.ndarray:
    """Return for each utterance the row of the one `step` later, or zeros past the ends."""
    result = np.zeros_like(values)
    if abs(step) < len(values):
        result[max(-step, 0) : len(values) - max(step, 0)] = values[
            max(step, 0) : len(values) - max(-step, 0)
        ]
    return result
