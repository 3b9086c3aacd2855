"""What every form of transcript comes down to, and from there to a Work."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from speakingparts.characters.labels import LabelStep, is_one_name, with_one_spelling
from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.model import Character, Kind, Turn, Work

# Fan transcripts have these words where the speaker would be.
SCENE_MARKER = "scene"
_NOT_SPEECH = ("scene directions", "stage directions", "story", "teleplay", "written by")


@dataclass(frozen=True, slots=True)
class Entry:
    """A row or a line of a transcript. It is a turn if it has both a speaker and text."""

    speaker: str
    text: str
    line: int
    start: int | None = None
    end: int | None = None
    episode: str = ""
    scene: str = ""


def assemble(document: Document, entries: Iterable[Entry], labels: LabelStep) -> Work:
    """Number the scenes, settle the speakers' spellings, and note what was left out."""
    turns: list[Turn] = []
    scene, place, dropped, scenes_marked = 0, None, 0, False
    for entry in entries:
        if entry.speaker.lower() == SCENE_MARKER:
            place, scenes_marked = None, True
            continue
        if not entry.speaker or not entry.text or entry.speaker.lower() in _NOT_SPEECH:
            dropped += 1
            continue
        if place != (entry.episode, entry.scene):
            scene, place = scene + 1, (entry.episode, entry.scene)
        scenes_marked = scenes_marked or bool(entry.scene)
        turns.append(
            Turn(
                work=document.name,
                scene=scene,
                sub_scene=0,
                speaker=entry.speaker,
                text=entry.text,
                line=entry.line,
                start=entry.start,
                end=entry.end,
                episode=entry.episode,
            )
        )
    if not turns:
        raise InputError(
            document.path, "No line has both a speaker and text", "Check that it is a transcript"
        )

    turns, notes = with_one_spelling(turns, labels)
    if dropped:
        notes.append(f"Left out {dropped} line(s) without a speaker or without text.")
    if not scenes_marked:
        notes.append(
            "Scenes are not marked, so each episode is taken as one scene, "
            "and speeches that follow each other as a conversation."
        )
    speakers = Counter(turn.speaker for turn in turns)
    characters = tuple(Character(who, named=is_one_name(who)) for who, _ in speakers.most_common())
    return Work(
        document.name,
        Kind.TRANSCRIPT,
        turns=document.placed(turns),
        characters=characters,
        notes=notes,
    )
