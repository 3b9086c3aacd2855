"""What every form of transcript comes down to, and from there to a Work."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from speakingparts.characters.action_clues import is_marked_as_thing
from speakingparts.characters.cast import describe_cast, merge_cues
from speakingparts.characters.labels import (
    LabelStep,
    anonymous_among,
    as_written,
    directions_in,
    is_one_name,
    with_one_spelling,
)
from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.text import fold_space
from speakingparts.model import Character, Kind, Turn, Work
from speakingparts.model.turns import ElementKind
from speakingparts.readers.assembly import Assembly, work_of
from speakingparts.readers.transcript.words import is_not_speech

# Fan transcripts have this word where the speaker would be.
SCENE_MARKER = "scene"
_SENTENCE = re.compile(r"[^.!?]+")
_FEMALE_PRONOUN = re.compile(r"(?i)\b(?:she|her|herself)\b")
_MALE_PRONOUN = re.compile(r"(?i)\b(?:he|him|his|himself)\b")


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
    assembly = _assembled(document.name, listed)
    turns = assembly.turns
    if not turns:
        raise InputError(
            document.path, "No line has both a speaker and text", "Check that it is a transcript"
        )
    labelled = turns
    turns, spelling_notes = with_one_spelling(turns, labels)
    if labels is as_written:
        characters = _as_labelled(turns)
    else:
        speaker_of = {old.speaker: new.speaker for old, new in zip(labelled, turns, strict=True)}
        things = {who for label, who in speaker_of.items() if is_marked_as_thing(label)}
        action = [
            _SENTENCE.sub(_without_rival_pronouns, e.text) for e in listed if _is_direction(e)
        ]
        merged = merge_cues(turns, action="")
        characters = describe_cast(merged, action, things=things, introduces_people=False)
        turns, spelling_notes = list(merged.turns), spelling_notes + merged.notes
    speakers = Counter(turn.speaker for turn in turns if turn.speaker)
    anonymous = anonymous_among(speakers)
    told = [*_anonymity_notes(speakers, anonymous), *notes, *spelling_notes, *_notes(listed, turns)]
    return work_of(document, Kind.TRANSCRIPT, turns, assembly.unspoken, characters, notes=told)


def _as_labelled(turns: Sequence[Turn]) -> tuple[Character, ...]:
    """Make a character of each label, as the paper does."""
    speakers = [who for who, _ in Counter(turn.speaker for turn in turns).most_common() if who]
    anonymous = anonymous_among(speakers)
    return tuple(
        Character(who, named=is_one_name(who) and who not in anonymous) for who in speakers
    )


def _without_rival_pronouns(sentence: re.Match[str]) -> str:
    """In "Bo reaches for her but she bites him", one of the two is named only in the speeches."""
    if _FEMALE_PRONOUN.search(sentence[0]) and _MALE_PRONOUN.search(sentence[0]):
        return _FEMALE_PRONOUN.sub("", _MALE_PRONOUN.sub("", sentence[0]))
    return sentence[0]


def _is_marker(entry: Entry) -> bool:
    return entry.speaker.lower() == SCENE_MARKER


def _is_direction(entry: Entry) -> bool:
    """A scene's mark often goes on to tell what happens, as a row by "Stage Directions" does."""
    return entry.is_direction or _is_marker(entry) or is_not_speech(entry.speaker)


def _assembled(work: str, entries: Iterable[Entry]) -> Assembly:
    assembly, place, marked = Assembly(work), None, ""
    for entry in entries:
        if _is_marker(entry):
            place, marked = None, fold_space(entry.text)
            assembly.start_scene(marked)
            if marked:
                assembly.add(ElementKind.HEADING, marked, entry.line)
        elif (entry.speaker or entry.is_speech) and entry.text and not is_not_speech(entry.speaker):
            if place != (entry.episode, entry.scene):
                marked = marked if place is None else ""
                place = entry.episode, entry.scene
                assembly.start_scene(marked)
            if entry.heading not in ("", assembly.heading):
                assembly.add(ElementKind.HEADING, entry.heading, entry.line)
            assembly.heading, direction = entry.heading or marked, directions_in(entry.speaker)
            if direction:
                assembly.add(ElementKind.DIRECTION, direction, entry.line, joins_next=True)
            own = {
                "start": entry.start,
                "end": entry.end,
                "episode": entry.episode,
                "time": entry.time,
            }
            assembly.say(entry.speaker, entry.text, entry.line, direction=direction, **own)
        elif entry.text:
            kind = ElementKind.ACTION if _is_direction(entry) else ElementKind.OTHER
            assembly.add(kind, fold_space(entry.text), entry.line)
    return assembly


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
