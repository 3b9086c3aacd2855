"""Captions to speeches. Many name a speaker only now and then, so the rest may be anyone's."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from pathlib import Path

from speakingparts.characters.labels import anonymous_among
from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.text import fold_space
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import is_role
from speakingparts.model import Work
from speakingparts.readers.cueing import ends_sentence, is_field
from speakingparts.readers.cues import colon_cue, looks_like_name
from speakingparts.readers.directions import HAPPENINGS, without_directions
from speakingparts.readers.protocols import ReadingSteps
from speakingparts.readers.transcript.entries import END_OF_A_SCENE, Entry, assemble, joined

_CHANGE_MARK = re.compile(r"(?:>>+|[-–—‐](?![-–—\d])) ?")
# Where a second speaker starts on the same line.
_SECOND_SPEAKER = re.compile(r"(?<=[.!?…\])]) (?=[-–—] ?[A-Z\[(]|[A-Z][A-Z .']{1,20}: )| (?=>>)")
_BRACKETED = re.compile(r"[\[(]([^\[\]()]{1,80})[\])]:? ?")
_SONG = re.compile(r"[♪♫][^♪♫]*[♪♫]?")
_SPEAKING = ("whisper", "shout", "yell", "mutter", "murmur", "narrat", "read", "speak", "softly")
_CREDIT = re.compile(
    r"(?i)(?:subtitl|caption|sync|transcri|translat)\w{0,8}(?: [\w&]{1,12}){0,3} by\b|\bwww\.|https?://"
)


@dataclass(frozen=True, slots=True)
class Caption:
    """A line of a subtitle's cue, or a segment of JSON.

    Attributes:
        entry: Its text and place, and its speaker if the format has a field for that.
        cue: The number of its cue.
        silence: Seconds since the end of the cue before.
        is_change: Whether a dash or >> shows that someone else speaks.
    """

    entry: Entry
    cue: int
    silence: float = 0
    is_change: bool = False


def with_labels_read(captions: Sequence[Caption]) -> list[Caption]:
    """Move labels from the text to the speaker, and take out sounds, songs and credits."""
    pieces = [piece for caption in captions for piece in _pieces(caption)]
    labels = [_split_label(piece.entry.text) for piece in pieces]
    counts = Counter(label[0] for label in labels if label)
    pieces = [
        _with_colon_label(piece, label, counts) for piece, label in zip(pieces, labels, strict=True)
    ]
    known = Counter(piece.entry.speaker.casefold() for piece in pieces if piece.entry.speaker)
    bracketed = [_bracketed_name(piece.entry.text) for piece in pieces]
    # Where most labels have another style, brackets are for sounds.
    brackets_name = sum(map(bool, bracketed)) > known.total()
    read = []
    for piece, name in zip(pieces, bracketed, strict=True):
        is_label = bool(name) and (brackets_name or name.casefold() in known)
        speaker = piece.entry.speaker or (name if is_label else "")
        text = _BRACKETED.sub("", piece.entry.text, count=1) if is_label else piece.entry.text
        read.append(replace(piece, entry=replace(piece.entry, speaker=speaker, text=_spoken(text))))
    return read


def _split_label(text: str) -> tuple[str, str] | None:
    """Return the name and the speech of `Name: speech`."""
    cue = colon_cue(text)
    return (cue.name, text[cue.length :].strip()) if cue and not cue.time else None


def _pieces(caption: Caption) -> Iterator[Caption]:
    entry = caption.entry
    if not entry.speaker and _CREDIT.match(entry.text):
        yield replace(caption, entry=replace(entry, text=""))
        return
    texts = [entry.text] if entry.speaker else _SECOND_SPEAKER.split(entry.text)
    for number, text in enumerate(texts):
        mark = _CHANGE_MARK.match(text)
        words = text[mark.end() :] if mark else text
        sound = _BRACKETED.match(words)
        if sound and not _bracketed_name(words) and _split_label(words[sound.end() :]):
            words = words[sound.end() :]
        yield replace(
            caption,
            entry=replace(entry, text=words),
            silence=0 if number else caption.silence,
            is_change=bool(mark),
        )


def _with_colon_label(
    piece: Caption, label: tuple[str, str] | None, counts: Counter[str]
) -> Caption:
    if label is None:
        return piece
    name, text = label
    if piece.entry.speaker and name.casefold() != piece.entry.speaker.casefold():
        return piece
    is_name = looks_like_name(name) or is_role(name) or (counts[name] > 2 and len(name.split()) < 4)
    if is_field(name, text) and is_name:
        return replace(
            piece, entry=replace(piece.entry, text="" if name.isupper() else piece.entry.text)
        )
    if is_name:
        return replace(piece, entry=replace(piece.entry, speaker=name, text=text))
    return piece


def _bracketed_name(text: str) -> str:
    """Return Ann for "[Ann]", "[Ann, softly]" or "[Ann whispers] Hi", and nothing for a sound."""
    match = _BRACKETED.match(text)
    if not match:
        return ""
    words = match[1].partition(",")[0].split()
    name = []
    for word in words:
        if word.lower() in HAPPENINGS or word.lower() in WORDS["after_heads"]:
            break
        name.append(word)
    label = " ".join(name)
    if not name or label.lower() in WORDS["places"]:
        return ""
    is_person = looks_like_name(label) or is_role(name[-1].lower()) or anonymous_among([label, ""])
    if len(name) == len(words):
        return label if is_person else ""
    # [DOOR SLAMS] has a name's capitals, and after [Ann sighs] anyone may speak.
    tells_how = words[len(name)].lower() in WORDS["after_heads"] or words[
        len(name)
    ].lower().startswith(_SPEAKING)
    return label if is_person and tells_how and match.end() < len(text) else ""


def _spoken(text: str) -> str:
    return fold_space(without_directions(_SONG.sub(" ", text))[0])


# With less of the speech known, any verdict may hang on the rest.
_MOSTLY_KNOWN = 0.8
# Seconds of silence after which a speech does not go on.
_END_OF_A_SPEECH = 5
_MOST_CUES_OF_A_SENTENCE = 6
_LONGEST_CUE = 2000  # letters
# How many cues a label covers on average where every change of speaker has one: in subtitles,
# which break at sentences, and in recorded talk, which is cut into cues of one length.
_CUES_PER_SUBTITLED_SPEECH = 3
_CUES_PER_RECORDED_SPEECH = 40
# The longest speech is seldom more than this many times the average.
_LONGEST_TO_AVERAGE = 3
# A few labels in any file repeat the one before, and a few changes lack one.
_MOST_SLIPS = 0.15


@dataclass(frozen=True, slots=True)
class _Stretch:
    """What one person says in one cue."""

    entry: Entry
    cue: int
    silence: float
    is_change: bool


def without_speakers(path: Path) -> InputError:
    """Return the refusal of captions that name nobody."""
    remedy = "Use a script or a transcript that names them, or put `Name:` before every speech"
    return InputError(path, "It is subtitles or captions that name no speakers", remedy)


def work_of_captions(document: Document, captions: Sequence[Caption], steps: ReadingSteps) -> Work:
    """Join the cues of each speech, and refuse if none has a speaker."""
    stretches = list(_stretches(with_labels_read(captions)))
    if not stretches:
        cause = "It is subtitles or captions without any speech"
        raise InputError(document.path, cause, "Check that it is the whole file")
    reach = _reach_of_labels(stretches)
    speeches = list(_speeches(stretches, reach))
    entries = [_whole(speech, document) for speech in speeches]
    words = [len(entry.text.split()) for entry in entries]
    known = sum(n for n, entry in zip(words, entries, strict=True) if entry.speaker) / sum(words)
    if not known:
        raise without_speakers(document.path)
    notes = []
    if reach and any(not piece.speaker for speech in speeches for piece in speech[1:]):
        notes.append(
            "A speaker is taken to go on through the cues that follow, until the next label."
        )
    if unknown := sum(not entry.speaker for entry in entries):
        notes.append(f"{unknown} speech(es), {1 - known:.0%} of the words, have no known speaker.")
    if entries[-1].scene:
        notes.append(f"A silence of {END_OF_A_SCENE} seconds or more is taken to end a scene.")
    if silent := len({caption.cue for caption in captions}) - len({one.cue for one in stretches}):
        notes.append(f"Left out {silent} cue(s) of sounds, songs or credits.")
    work = assemble(document, entries, steps.labels, notes)
    doubt = f"only {known:.0%} of its speech has a known speaker" if known < _MOSTLY_KNOWN else ""
    return replace(work, doubt=doubt)


def _whole(speech: Sequence[Entry], document: Document) -> Entry:
    """Join a speech. Its offsets are those of its words if they stand as is, else of its lines."""
    entry = joined(speech)
    if entry.start is None or entry.end is None or not document.is_verbatim:
        return replace(entry, start=None, end=None)
    found = document.text.rfind(entry.text, entry.start, min(entry.end, entry.start + _LONGEST_CUE))
    return entry if found < 0 else replace(entry, start=found, end=found + len(entry.text))


def _stretches(captions: Sequence[Caption]) -> Iterator[_Stretch]:
    silence, scene = 0.0, 0
    for cue, lines in groupby(captions, key=lambda caption: caption.cue):
        groups: list[list[Caption]] = []
        for line in lines:
            silence += line.silence
            is_same = bool(groups) and line.entry.speaker in ("", groups[-1][0].entry.speaker)
            if line.is_change or not is_same:
                groups.append([])
            groups[-1].append(line)
        for group in groups:
            entry = joined([line.entry for line in group])
            if entry.text:
                scene += silence >= END_OF_A_SCENE
                entry = replace(entry, scene=str(scene or ""), is_speech=True, is_direction=False)
                yield _Stretch(entry, cue, silence, group[0].is_change)
                silence = 0


def _reach_of_labels(stretches: Sequence[_Stretch]) -> int:
    """Return over how many cues a label holds: none, unless every change of speaker has one.

    Subtitles for the deaf name only who is out of sight. They show it by a first speech or a dash
    without a name, by naming the same speaker again, or by naming few.
    """
    labelled = [
        (place, one.entry.speaker) for place, one in enumerate(stretches) if one.entry.speaker
    ]
    names = {name.casefold() for _, name in labelled}
    if len(names) < 2 or labelled[0][0] > 0:
        return 0
    slips = sum(one.is_change and not one.entry.speaker for one in stretches)
    for (place, name), (next_place, next_name) in pairwise(labelled):
        is_over = ends_sentence(stretches[place].entry.text)
        slips += name == next_name and (next_place > place + 1 and is_over)
    if slips > _MOST_SLIPS * len(labelled):
        return 0
    broken = sum(not ends_sentence(one.entry.text) for one in stretches)
    is_recorded = 2 * broken > len(stretches) and len(labelled) > len(names)
    average = _CUES_PER_RECORDED_SPEECH if is_recorded else _CUES_PER_SUBTITLED_SPEECH
    return average * _LONGEST_TO_AVERAGE if len(stretches) <= average * len(labelled) else 0


def _speeches(stretches: Sequence[_Stretch], reach: int) -> Iterator[list[Entry]]:
    speech = [stretches[0].entry]
    unlabelled = 0
    for one in stretches[1:]:
        before = speech[-1].text
        is_resumed = before.endswith(("...", "…")) and (
            one.entry.text[0] in ".…" or one.entry.text[0].islower()
        )
        breaks_off = is_resumed or not (ends_sentence(before) or before.endswith(("-", "—", "–")))
        if one.entry.speaker:
            goes_on, unlabelled = breaks_off and one.entry.speaker == speech[0].speaker, 0
        else:
            unlabelled += 1
            holds = unlabelled <= reach or (breaks_off and unlabelled < _MOST_CUES_OF_A_SENTENCE)
            goes_on = holds and not one.is_change
        if not goes_on or one.silence >= _END_OF_A_SPEECH:
            yield speech
            speech = []
        speech.append(one.entry)
    yield speech
