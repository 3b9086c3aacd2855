"""Captions to speeches. Many name a speaker only now and then, so the rest may be anyone's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.model import Work
from speakingparts.readers.protocols import ReadingSteps
from speakingparts.readers.transcript.caption_lines import Caption, with_labels_read
from speakingparts.readers.transcript.entries import Entry, assemble, joined
from speakingparts.readers.transcript.words import ends_sentence

# With less of the speech known, an exchange between two women could well be in the rest.
_LEAST_KNOWN = 0.8
# Seconds of silence after which a speech does not go on, and after which a conversation does not.
_END_OF_A_SPEECH = 5
_END_OF_A_SCENE = 30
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


def without_speakers(path: Path, share_known: float) -> InputError:
    """Return the refusal of captions that name too few of their speakers, or none."""
    cause = "It is subtitles or captions that name no speakers"
    if share_known:
        cause = (
            f"It is subtitles or captions in which only {share_known:.0%} of the speech has a "
            "known speaker, which is too little for a verdict"
        )
    remedy = "Use a script or a transcript that names them, or put `Name:` before every speech"
    return InputError(path, cause, remedy)


def work_of_captions(document: Document, captions: Sequence[Caption], steps: ReadingSteps) -> Work:
    """Join the cues of each speech, and refuse if too few have a speaker."""
    stretches = list(_stretches(with_labels_read(captions)))
    if not stretches:
        cause = "It is subtitles or captions without any speech"
        raise InputError(document.path, cause, "Check that it is the whole file")
    reach = _reach_of_labels(stretches)
    speeches = list(_speeches(stretches, reach))
    entries = [_whole(speech, document) for speech in speeches]
    words = [len(entry.text.split()) for entry in entries]
    known = sum(n for n, entry in zip(words, entries, strict=True) if entry.speaker) / sum(words)
    if known < _LEAST_KNOWN:
        raise without_speakers(document.path, known)
    notes = []
    if reach and any(not piece.speaker for speech in speeches for piece in speech[1:]):
        notes.append(
            "A speaker is taken to go on through the cues that follow, until the next label."
        )
    if unknown := sum(not entry.speaker for entry in entries):
        notes.append(f"{unknown} speech(es), {1 - known:.0%} of the words, have no known speaker.")
    if entries[-1].scene:
        notes.append(f"A silence of {_END_OF_A_SCENE} seconds or more is taken to end a scene.")
    if silent := len({caption.cue for caption in captions}) - len({one.cue for one in stretches}):
        notes.append(f"Left out {silent} cue(s) of sounds, songs or credits.")
    return assemble(document, entries, steps.labels, notes)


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
                scene += silence >= _END_OF_A_SCENE
                entry = replace(entry, scene=str(scene or ""), is_speech=True)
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
