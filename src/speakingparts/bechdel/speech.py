"""Who gets to speak, how much, and how often about the other gender."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from speakingparts.bechdel.conversations import speeches_of
from speakingparts.characters.mentions import OTHER, TalkOf
from speakingparts.model import Gender, Work


class SpeakerRow(NamedTuple):
    """A speaker. A line is a whole speech. `about_other_gender` is a share of their lines."""

    work: str
    character: str
    gender: str
    lines: int
    words: int
    share_of_lines: float
    share_of_words: float
    about_other_gender: float | None


class GenderRow(NamedTuple):
    """The same for all speakers of a gender."""

    work: str
    gender: str
    speakers: int
    lines: int
    words: int
    share_of_lines: float
    share_of_words: float
    about_other_gender: float | None


def speech_by_speaker(work: Work, talk: Mapping[Gender, TalkOf]) -> list[SpeakerRow]:
    """Count each speaker's lines and words, most words first. Nobody's speech has no name."""
    genders = {character.name: character.gender for character in work.characters}
    said: dict[str, list[str]] = {}
    for speech in speeches_of(work.turns, within_scenes=True):
        said.setdefault(speech.speaker, []).append(speech.text)
    words = {name: len(" ".join(texts).split()) for name, texts in said.items()}
    all_lines, all_words = sum(map(len, said.values())), sum(words.values()) or 1
    rows = []
    for name, texts in said.items():
        gender, about = genders.get(name, Gender.UNKNOWN), None
        if gender in OTHER:
            about = sum(bool(talk[OTHER[gender]].within(text)) for text in texts) / len(texts)
        shares = len(texts) / all_lines, words[name] / all_words
        rows.append(SpeakerRow(work.name, name, gender, len(texts), words[name], *shares, about))
    return sorted(rows, key=lambda row: -row.words)


def speech_by_gender(speakers: Iterable[SpeakerRow]) -> list[GenderRow]:
    """Add up one work's speakers."""
    groups: dict[str, list[SpeakerRow]] = {gender: [] for gender in Gender}
    for row in speakers:
        groups[row.gender].append(row)
    return [_total(gender, rows) for gender, rows in groups.items() if rows]


def _total(gender: str, rows: list[SpeakerRow]) -> GenderRow:
    lines = sum(row.lines for row in rows)
    about = sum(row.lines * (row.about_other_gender or 0) for row in rows) / lines
    return GenderRow(
        rows[0].work,
        gender,
        sum(bool(row.character) for row in rows),
        lines,
        sum(row.words for row in rows),
        sum(row.share_of_lines for row in rows),
        sum(row.share_of_words for row in rows),
        about if gender in OTHER else None,
    )
