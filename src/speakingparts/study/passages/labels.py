"""Labelled passages, the short examples that ship here, and the folds of held-out works."""

import re
import tomllib
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from speakingparts.bechdel.replies.decider import ByReplyModel
from speakingparts.bechdel.scoring import DeciderStep
from speakingparts.files.tables import Column, read_all_rows, whole_number, yes_or_no
from speakingparts.model import Character, Gender, Kind, Turn, Work

_COLUMNS = (
    *map(Column, ("work", "first_line", "last_line", "label")),
    Column("unsure", required=False),
)
_SPEECH = re.compile(r"(?P<speaker>\w+) ?(?P<direction>\([^)]*\))?: (?P<text>.+)")
_CAST = (
    *(Character(name, gender=Gender.FEMALE) for name in ("Ann", "Bea", "Cat")),
    *(Character(name, gender=Gender.MALE) for name in ("Tom", "Lee")),
)

FOLDS = 5


class PassageLabel(StrEnum):
    """The first condition that a passage fails, in the order of `Condition`, or that it passes."""

    NOT_TWO_WOMEN = "not_two_women"
    NOT_TO_EACH_OTHER = "not_to_each_other"
    SLIGHT = "slight"
    ABOUT_MEN = "about_men"
    PASS = "pass"


@dataclass(frozen=True, kw_only=True)
class MarkedPassage:
    """Lines of a work, with both ends included. It is `unsure` if another label is defensible."""

    work: str
    first_line: int
    last_line: int
    label: PassageLabel
    unsure: bool = False

    def overlaps(self, first_line: int, last_line: int) -> bool:
        return first_line <= self.last_line and self.first_line <= last_line


def read_passages(*paths: Path | str) -> dict[str, list[MarkedPassage]]:
    """Read tables of `work`, `first_line`, `last_line`, `label` and perhaps `unsure`, by work."""
    passages = defaultdict(list)
    for row in read_all_rows(paths, _COLUMNS):
        first = row.parse("first_line", whole_number, "a whole number")
        last = row.parse("last_line", whole_number, "a whole number")
        label = row.parse("label", PassageLabel, f"one of {', '.join(PassageLabel)}")
        if first is None or last is None or label is None:
            continue  # not labelled yet
        unsure = bool(row.parse("unsure", yes_or_no, "yes or no"))
        passage = MarkedPassage(
            work=row["work"], first_line=first, last_line=last, label=label, unsure=unsure
        )
        passages[passage.work].append(passage)
    return dict(passages)


def short_examples() -> Iterator[tuple[Work, MarkedPassage]]:
    """Yield each model-written example as a work of one scene, and as a passage."""
    examples = tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))
    for label, texts in examples.items():
        for text in texts:
            turns = list(_turns_of(text))
            passage = MarkedPassage(
                work="", first_line=1, last_line=turns[-1].line, label=PassageLabel(label)
            )
            yield Work("", Kind.SCREENPLAY, turns=turns, characters=_CAST), passage


def _turns_of(text: str) -> Iterator[Turn]:
    action = 0
    for line, part in enumerate(text.split(" / "), start=1):
        if speech := _SPEECH.fullmatch(part):
            yield Turn(
                work="",
                scene=1,
                sub_scene=action,
                speaker=speech["speaker"],
                text=speech["text"],
                line=line,
                direction=speech["direction"] or "",
            )
        else:
            action += 1


def fold_of(work: str) -> int:
    """Return a work's fold. It goes by the name alone, so no list of works has to be kept."""
    return zlib.crc32(work.encode()) % FOLDS


def held_out(decider: DeciderStep, work: str) -> DeciderStep:
    """Return the decider with the model of the work's fold. One without such models stays as is."""
    if not isinstance(decider, ByReplyModel) or len(decider.loaded_model.held_out) != FOLDS:
        return decider
    return replace(decider, model=decider.loaded_model.held_out[fold_of(work)])
