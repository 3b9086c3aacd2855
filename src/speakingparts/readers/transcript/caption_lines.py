"""A line of a caption to its speaker's label and its spoken words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from speakingparts.files.text import fold_space
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import is_role, words_of
from speakingparts.readers.transcript.entries import Entry
from speakingparts.readers.transcript.line_labels import split_label
from speakingparts.readers.transcript.words import HAPPENINGS, is_field, looks_like_name

_CHANGE_MARK = re.compile(r"(?:>>+|[-–—‐](?![-–—\d])) ?")
# Where a second speaker starts on the same line.
_SECOND_SPEAKER = re.compile(r"(?<=[.!?…\])]) (?=[-–—] ?[A-Z\[(]|[A-Z][A-Z .']{1,20}: )| (?=>>)")
_BRACKETED = re.compile(r"[\[(]([^\[\]()]{1,80})[\])]:? ?")
_DESCRIPTION = re.compile(
    r"\[[^\[\]]{0,200}\]|^\([^()]{0,200}\)|\([^()a-z]{1,200}\)|[♪♫][^♪♫]*[♪♫]?"
)
_ASIDE = re.compile(r"\(([^()]{1,80})\)")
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
    labels = [split_label(piece.entry.text) for piece in pieces]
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
        if sound and not _bracketed_name(words) and split_label(words[sound.end() :]):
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
    is_person = looks_like_name(label) or is_role(name[-1].lower())
    if len(name) == len(words):
        return label if is_person else ""
    # [DOOR SLAMS] has a name's capitals, and after [Ann sighs] anyone may speak.
    tells_how = words[len(name)].lower() in WORDS["after_heads"] or words[
        len(name)
    ].lower().startswith(_SPEAKING)
    return label if is_person and tells_how and match.end() < len(text) else ""


def _spoken(text: str) -> str:
    text = _DESCRIPTION.sub(" ", text)
    text = _ASIDE.sub(
        lambda aside: " " if HAPPENINGS.intersection(words_of(aside[1])[-1:]) else aside[0], text
    )
    return fold_space(text)
