"""What every form of transcript comes down to, and from there to a Work."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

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
from speakingparts.readers.cueing import is_not_speech, shortened_labels
from speakingparts.readers.directions import interruptions, without_directions
from speakingparts.readers.transcript.places import tells_of_a_new_scene

_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d{1,3}):(\d\d?(?:[.,]\d{1,9})?)")
# A larger number is a date, counted from 1970.
NUMBER_OF_UNITS = re.compile(r"\d{1,8}(?:\.\d+)?s?")


def seconds_in(time: str, unit: float = 1) -> float | None:
    """Read a timestamp, or a number of units that are each so many seconds.

    >>> seconds_in("01:02:05,5"), seconds_in("02:05"), seconds_in("1500", 0.001), seconds_in("noon")
    (3725.5, 125.0, 1.5, None)
    """
    if NUMBER_OF_UNITS.fullmatch(time):
        return float(time.removesuffix("s")) * unit
    match = _CLOCK.fullmatch(time)
    if not match:
        return None
    return int(match[1] or 0) * 3600 + int(match[2]) * 60 + float(match[3].replace(",", "."))


# Fan transcripts have this word where the speaker would be.
SCENE_MARKER = "scene"
# Seconds of silence after which a conversation does not go on.
END_OF_A_SCENE = 30
# Where times are coarse, a pause also has to be this many times the usual one.
_LEAP = 5
_SECONDS_PER_WORD = 0.5
_SENTENCE = re.compile(r"[^.!?]+")
_FEMALE_PRONOUN = re.compile(r"(?i)\b(?:she|her|herself)\b")
_MALE_PRONOUN = re.compile(r"(?i)\b(?:he|him|his|himself)\b")


@dataclass(frozen=True, slots=True)
class Entry:
    """A row or a line of a transcript. It is a turn if it has both a speaker and text.

    Attributes:
        scene: Any label. A scene starts where it changes.
        aside: What the label says besides the name, such as "[on radio]".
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
    aside: str = ""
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
    """Number the scenes, settle the speakers' spellings, and add to the notes what was left out.

    With labels `as_written` nothing is inferred, and directions stay in speech, as in the paper.
    """
    listed, is_as_written = list(entries), labels is as_written
    if not is_as_written:
        listed = list(_with_implied_scenes(_with_initials_in_full(listed)))
    assembly, asides = _assembled(document.name, listed, is_as_written)
    turns = assembly.turns
    if not turns:
        raise InputError(
            document.path, "No line has both a speaker and text", "Check that it is a transcript"
        )
    labelled = turns
    turns, spelling_notes = with_one_spelling(turns, labels)
    if is_as_written:
        characters = _as_labelled(turns)
    else:
        speaker_of = {old.speaker: new.speaker for old, new in zip(labelled, turns, strict=True)}
        things = {who for label, who in speaker_of.items() if is_marked_as_thing(label)}
        action = [
            _SENTENCE.sub(_without_rival_pronouns, e.text) for e in listed if _is_direction(e)
        ]
        merged = merge_cues(turns, action="")
        own = [(speaker_of.get(label, label), aside) for label, aside in asides]
        characters = describe_cast(merged, action, own, things, introduces_people=False)
        turns, spelling_notes = list(merged.turns), spelling_notes + merged.notes
    speakers = Counter(turn.speaker for turn in turns if turn.speaker)
    anonymous = anonymous_among(speakers)
    told = [*_anonymity_notes(speakers, anonymous), *notes, *spelling_notes, *_notes(listed)]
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


def _is_speech(entry: Entry) -> bool:
    return (
        bool(entry.text) and (entry.is_speech or bool(entry.speaker)) and not _is_direction(entry)
    )


def _with_initials_in_full(entries: Sequence[Entry]) -> list[Entry]:
    full = shortened_labels([entry.speaker for entry in entries if _is_speech(entry)])
    return [replace(e, speaker=full[e.speaker]) if e.speaker in full else e for e in entries]


def _with_implied_scenes(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Start a scene at narration that moves on, and where the times leap ahead of the talk."""
    pauses = _pauses(entries)
    longest = max(END_OF_A_SCENE, _LEAP * median(pauses.values())) if pauses else 0
    has_marks = any(entry.scene or _is_marker(entry) for entry in entries[len(entries) // 10 + 1 :])
    for index, entry in enumerate(entries):
        moves_on = entry.is_direction and not has_marks and tells_of_a_new_scene(entry.text)
        if moves_on or pauses.get(index, -1) >= longest:
            yield Entry(SCENE_MARKER, "", entry.line)
        yield entry


def _pauses(entries: Sequence[Entry]) -> dict[int, float]:
    """Return the seconds before each timed speech that the speech before it does not fill."""
    spoken = [(index, entry) for index, entry in enumerate(entries) if _is_speech(entry)]
    pauses = {}
    for (_, above), (index, entry) in pairwise(spoken):
        if entry.time and (then := seconds_in(above.time)) is not None:
            talk = _SECONDS_PER_WORD * len(above.text.split())
            pauses[index] = max((seconds_in(entry.time) or 0) - then - talk, 0)
    return pauses


def _assembled(
    work: str, entries: Iterable[Entry], is_as_written: bool
) -> tuple[Assembly, list[tuple[str, str]]]:
    """Make the turns and other elements. Also return each direction in a speech, with its label."""
    assembly, place, marked = Assembly(work), None, ""
    asides: list[tuple[str, str]] = []
    between: list[str] = []
    for entry in entries:
        if _is_marker(entry):
            place, marked = None, fold_space(entry.text)
            assembly.start_scene(marked)
            if marked:
                assembly.add(ElementKind.HEADING, marked, entry.line)
        elif _is_speech(entry):
            if place != (entry.episode, entry.scene):
                marked = marked if place is None else ""
                place, between = (entry.episode, entry.scene), []
                assembly.start_scene(marked)
            if entry.heading not in ("", assembly.heading):
                assembly.add(ElementKind.HEADING, entry.heading, entry.line)
            assembly.heading = entry.heading or marked
            if between and assembly.turns and not is_as_written:
                assembly.interrupt(
                    interruptions(". ".join(between), assembly.turns[-1].speaker, True)
                )
            words, within = (entry.text, []) if is_as_written else without_directions(entry.text)
            _say(assembly, entry, words, within)
            asides += [(entry.speaker, direction) for direction in within]
            between = []
        elif entry.text:
            kind = ElementKind.ACTION if _is_direction(entry) else ElementKind.OTHER
            assembly.add(kind, fold_space(entry.text), entry.line)
            between += [entry.text] if kind is ElementKind.ACTION else []
    return assembly, asides


def _say(assembly: Assembly, entry: Entry, words: str, within: Sequence[str]) -> None:
    """Add a speech as one turn, with an opening direction before it and any others after it."""
    if within and not any(map(str.isalnum, words)):
        assembly.add(ElementKind.ACTION, fold_space(f"{entry.speaker} {entry.text}"), entry.line)
        return
    opening = [one for one in within[:1] if entry.text.startswith(one)]
    before = " ".join(filter(None, (entry.aside or directions_in(entry.speaker), *opening)))
    after = " ".join(within[len(opening) :])
    if before:
        assembly.add(ElementKind.DIRECTION, fold_space(before), entry.line, joins_next=True)
    start, end = entry.start, entry.end
    if start is not None and end == start + len(entry.text) and words in entry.text:
        start += entry.text.index(words)
        end = start + len(words)
    own = {"start": start, "end": end, "episode": entry.episode, "time": entry.time}
    assembly.say(entry.speaker, words, entry.line, direction=f"{before} {after}".strip(), **own)
    if after:
        assembly.add(ElementKind.DIRECTION, fold_space(after), entry.line, joins_previous=True)


def _notes(entries: Sequence[Entry]) -> list[str]:
    notes, markers = [], sum(map(_is_marker, entries))
    if dropped := len(entries) - markers - sum(map(_is_speech, entries)):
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
