"""A parser that keeps its labelled lines, so that no later job has to parse a script again."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from speakingparts.files.lines import Line
from speakingparts.files.store import load_objects
from speakingparts.readers.screenplay.parsers import ParserStep
from speakingparts.readers.screenplay.shapes import Label, Labelled


@dataclass(frozen=True)
class Parse:
    """The labelled lines of the text with this `digest`, by column. `labels` has a letter each."""

    digest: str
    numbers: list[int]
    starts: list[int]
    indents: list[int]
    texts: list[str]
    inline: list[bool]
    labels: str
    after_blank: list[bool] = field(default_factory=list)

    @classmethod
    def of(cls, digest: str, labelled: Labelled) -> "Parse":
        lines = [line for line, _ in labelled]
        return cls(
            digest,
            numbers=[line.number for line in lines],
            starts=[line.start for line in lines],
            indents=[line.indent for line in lines],
            texts=[line.text for line in lines],
            inline=[line.inline for line in lines],
            labels="".join([label for _, label in labelled]),
            after_blank=[line.after_blank for line in lines],
        )

    def labelled(self) -> Labelled:
        columns = self.numbers, self.starts, self.indents, self.texts, self.inline
        rows = zip(*columns, self.after_blank or [False] * len(self.texts), strict=True)
        labels = {label.value: label for label in Label}
        return [(Line(*row), labels[letter]) for row, letter in zip(rows, self.labels, strict=True)]


class KeptParser:
    """The step `parser`, which runs another on those texts that are not yet in its `files`."""

    def __init__(self, parser: ParserStep, files: Iterable[Path | str] = ()) -> None:
        self.needs = getattr(parser, "needs", None)
        self._parser = parser
        self._kept: dict[str, Parse] = {one.digest: one for one in load_objects(Parse, *files)}
        self._latest: tuple[str, Labelled] | None = None

    def __call__(self, text: str) -> Labelled:
        if self._latest is None or self._latest[0] != text:
            self._latest = text, self._labelled(text)
        return self._latest[1]

    def take(self) -> list[Parse]:
        """Hand over what it has kept, to be stored."""
        kept, self._kept = self._kept, {}
        return list(kept.values())

    def _labelled(self, text: str) -> Labelled:
        digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()
        if digest in self._kept:
            return self._kept[digest].labelled()
        labelled = self._parser(text)
        self._kept[digest] = Parse.of(digest, labelled)
        return labelled
