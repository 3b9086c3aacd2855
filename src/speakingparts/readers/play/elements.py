"""What every form of play comes down to: headings, directions and speeches, and their turns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from speakingparts.language.words import name_words, words_of
from speakingparts.model.turns import ElementKind
from speakingparts.readers.assembly import Assembly
from speakingparts.readers.directions import after_exit, interruptions

_MOST_WORDS_OF_A_NAME = 3
# A longer passage may be an author's essay, and the paragraph after it too.
_MOST_WORDS_OF_AN_ENTRANCE = 40


@dataclass(frozen=True, slots=True)
class SceneStart:
    """The start of a scene. `heading` is how to find it, such as "ACT II, SCENE 3"."""

    heading: str
    line: int


@dataclass(frozen=True, slots=True)
class Direction:
    """A stage direction. `speaker` is set if it stands within that speaker's speech."""

    text: str
    line: int
    speaker: str = ""


@dataclass(frozen=True, slots=True)
class Unacted:
    """What is printed with a play and is no part of its action, such as a list of persons."""

    text: str
    line: int


@dataclass(frozen=True, slots=True)
class SpokenText:
    """Words spoken without a break. `follows_cue` is False for a later paragraph.

    The other fields are those of a `Turn`.
    """

    speaker: str
    text: str
    line: int
    start: int | None = None
    end: int | None = None
    follows_cue: bool = True


PlayPart = SceneStart | Direction | SpokenText | Unacted


def assign_uncued(elements: Sequence[PlayPart]) -> tuple[list[PlayPart], list[str]]:
    """Give speech that opens a scene to the one speaker whom the direction before it names.

    So too if the last speaker has left and one other is named. Return the elements and notes.
    """
    speakers = {
        name_words(e.speaker): e.speaker
        for e in elements
        if isinstance(e, SpokenText) and e.speaker
    }
    assigned: list[PlayPart] = []
    between: list[str] = []
    heir, guessed, dropped = "", 0, 0
    for element in elements:
        if isinstance(element, SceneStart):
            between, heir = [], ""
        elif isinstance(element, Direction):
            between.append(element.text)
        elif isinstance(element, Unacted):
            pass
        elif element.follows_cue:
            between, heir = [], element.speaker
        else:
            since = after_exit(heir, ". ".join(between)) if heir else "".join(between[-1:])
            is_brief = since is not None and len(since.split()) <= _MOST_WORDS_OF_AN_ENTRANCE
            named = _speakers_named(since, speakers) if since and is_brief else set()
            if len(named) == 1:
                heir, guessed = named.pop(), guessed + 1
            element, between = replace(element, speaker=heir), []
            if not heir:
                element, dropped = Unacted(element.text, element.line), dropped + 1
        assigned.append(element)
    notes = []
    if guessed:
        notes.append(f"Gave {guessed} speech(es) without a cue to the person named just before.")
    if dropped:
        notes.append(f"Left out {dropped} passage(s) that may be spoken, but have no cue.")
    return assigned, notes


def _speakers_named(directions: str, speakers: dict[tuple[str, ...], str]) -> set[str]:
    words, named, start = tuple(words_of(directions)), set(), 0
    while start < len(words):
        lengths = range(_MOST_WORDS_OF_A_NAME, 0, -1)
        length = next((n for n in lengths if words[start : start + n] in speakers), 0)
        if length:
            named.add(speakers[words[start : start + length]])
        start += max(length, 1)
    return named


def assemble(work: str, parts: Sequence[PlayPart]) -> Assembly:
    """Make turns and the other elements, and tell how far directions interrupt the talk."""
    assembly, shown = Assembly(work), ""
    assembly.start_scene("")
    between: list[Direction] = []
    for before, part, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        if isinstance(part, SceneStart):
            assembly.start_scene(part.heading)
            if part.heading not in ("", shown) and isinstance(after, Direction | SpokenText):
                assembly.add(ElementKind.HEADING, shown := part.heading, part.line)
        elif isinstance(part, Unacted):
            assembly.add(ElementKind.OTHER, part.text, part.line)
        elif isinstance(part, Direction):
            between.append(part)
            kind = ElementKind.DIRECTION if part.speaker else ElementKind.ACTION
            joins = _is_by(part.speaker, before), _is_by(part.speaker, after)
            assembly.add(kind, part.text, part.line, *joins)
        else:
            if between and assembly.turns:
                told = ". ".join(direction.text for direction in between)
                stand_alone = any(not direction.speaker for direction in between)
                assembly.interrupt(interruptions(told, assembly.turns[-1].speaker, stand_alone))
            between = []
            assembly.say(part.speaker, part.text, part.line, start=part.start, end=part.end)
    return assembly


def _is_by(speaker: str, part: PlayPart | None) -> bool:
    return bool(speaker) and isinstance(part, Direction | SpokenText) and part.speaker == speaker
