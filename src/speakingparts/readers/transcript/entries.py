"""What every form of transcript comes down to, and from there to a Work."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from speakingparts.characters.labels import (
    LabelStep,
    anonymous_among,
    as_written,
    directions_in,
    with_one_spelling,
)
from speakingparts.characters.things import is_marked_as_thing
from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.text import fold_space
from speakingparts.model import Kind, Turn, Work
from speakingparts.readers.transcript.characters import as_labelled, as_people, with_action_clues
from speakingparts.readers.transcript.words import is_not_speech

# Fan transcripts have this word where the speaker would be.
SCENE_MARKER = "scene"


@dataclass(frozen=True, slots=True)
class Entry:
    """A row or a line of a transcript. It is a turn if it has both a speaker and text.

    Attributes:
        scene: Any label. A scene starts where it changes.
        is_speech: True for what is known to be spoken, even without a speaker. It is a turn by
            nobody, so that the speeches on either side are not taken for an exchange.
        is_direction: True for a line that tells what happens, and is not spoken.
    """

    speaker: str
    text: str
    line: int
    start: int | None = None
    end: int | None = None
    episode: str = ""
    scene: str = ""
    heading: str = ""
    time: str = ""
    is_speech: bool = False
    is_direction: bool = False


def joined(pieces: Sequence[Entry]) -> Entry:
    """Make one speech of its lines or cues. The first may hold only the speaker's name."""
    if len(pieces) == 1:
        return pieces[0]
    spoken = [piece for piece in pieces if piece.text] or pieces
    text = " ".join(piece.text for piece in spoken).strip()
    return replace(pieces[0], text=text, start=spoken[0].start, end=spoken[-1].end)


def assemble(
    document: Document, entries: Iterable[Entry], labels: LabelStep, notes: Sequence[str] = ()
) -> Work:
    """Number the scenes, settle the speakers' spellings, and add to the notes what was left out."""
    listed = list(entries)
    turns = _turns(document.name, listed)
    if not turns:
        raise InputError(
            document.path, "No line has both a speaker and text", "Check that it is a transcript"
        )
    labelled = turns
    turns, spelling_notes = with_one_spelling(turns, labels)
    if labels is as_written:
        characters = as_labelled(turns)
    else:
        speaker_of = {old.speaker: new.speaker for old, new in zip(labelled, turns, strict=True)}
        things = {who for label, who in speaker_of.items() if is_marked_as_thing(label)}
        turns, characters, merging_notes = as_people(turns, things)
        characters = with_action_clues(characters, _directions(listed))
        spelling_notes += merging_notes
    speakers = Counter(turn.speaker for turn in turns if turn.speaker)
    anonymous = anonymous_among(speakers)
    return Work(
        document.name,
        Kind.TRANSCRIPT,
        turns=document.placed(turns),
        characters=characters,
        notes=[
            *_anonymity_notes(speakers, anonymous),
            *notes,
            *spelling_notes,
            *_notes(listed, turns),
        ],
    )


def _is_marker(entry: Entry) -> bool:
    return entry.speaker.lower() == SCENE_MARKER


def _directions(entries: Iterable[Entry]) -> list[str]:
    """A scene's mark often goes on to tell what happens, as a row by "Stage Directions" does."""
    return [e.text for e in entries if e.is_direction or _is_marker(e) or is_not_speech(e.speaker)]


def _turns(work: str, entries: Iterable[Entry]) -> list[Turn]:
    turns: list[Turn] = []
    scene, place, heading = 0, None, ""
    for entry in entries:
        if _is_marker(entry):
            place, heading = None, fold_space(entry.text)
            continue
        if not (entry.speaker or entry.is_speech) or not entry.text or is_not_speech(entry.speaker):
            continue
        if place != (entry.episode, entry.scene):
            heading = heading if place is None else ""
            scene, place = scene + 1, (entry.episode, entry.scene)
        turns.append(
            Turn(
                work=work,
                scene=scene,
                sub_scene=0,
                speaker=entry.speaker,
                text=entry.text,
                line=entry.line,
                start=entry.start,
                end=entry.end,
                episode=entry.episode,
                heading=entry.heading or heading,
                time=entry.time,
                direction=directions_in(entry.speaker),
            )
        )
    return turns


def _notes(entries: Sequence[Entry], turns: Sequence[Turn]) -> list[str]:
    notes, markers = [], sum(map(_is_marker, entries))
    if dropped := len(entries) - markers - len(turns):
        notes.append(f"Left out {dropped} line(s) without a speaker or without text.")
    if not markers and not any(entry.scene for entry in entries):
        notes.append(
            "Scenes are not marked, so each episode is taken as one scene, "
            "and speeches that follow each other as a conversation."
        )
    return notes


def _anonymity_notes(speakers: Counter[str], anonymous: frozenset[str]) -> list[str]:
    if not anonymous:
        return []
    example = next(who for who, _ in speakers.most_common() if who in anonymous)
    return [
        f"{len(anonymous)} of {len(speakers)} speakers are anonymous, such as {example!r}. They "
        "have no name or gender, so a fail of the Bechdel test says nothing about them. Name them "
        "with --characters, in a table of `character,aliases,gender,named` with rows such as "
        f"`Ann,{example},female,yes`."
    ]
