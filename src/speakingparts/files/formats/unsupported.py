"""Formats that are not read, but are named, with what to export in their place."""

import re
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from speakingparts.errors import InputError
from speakingparts.files.folders import suffix_of
from speakingparts.files.source import Source

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_SNIFFED = 512
_AS_SCRIPT = "Export it as Final Draft (.fdx), Fountain or PDF"
_COMPILE = "Compile it as DOCX, or a script as Final Draft (.fdx)"


class _Refusal(NamedTuple):
    applies: Callable[[Source], bool]
    what: str
    remedy: str


def _starts(pattern: bytes) -> Callable[[Source], bool]:
    return lambda source: re.match(pattern, source.data[:_SNIFFED], re.DOTALL) is not None


def _has_member(pattern: str) -> Callable[[Source], bool]:
    return lambda source: any(re.search(pattern, name) for name in source.members)


def _has_stream(name: str) -> Callable[[Source], bool]:
    """Office's older files list their streams in UTF-16."""
    listed = name.encode("utf-16-le")
    return lambda source: source.data.startswith(_COMPOUND_FILE) and listed in source.data


def _ends_in(*suffixes: str) -> Callable[[Source], bool]:
    return lambda source: suffix_of(source.path) in suffixes


# The first that applies is given.
_REFUSALS = (
    _Refusal(
        _has_stream("EncryptedPackage"),
        "an Office file that is locked with a password",
        "Save it without one",
    ),
    _Refusal(_has_stream("WordDocument"), "an old Word file (.doc)", "Save it as DOCX"),
    _Refusal(_has_stream("Workbook"), "an old Excel file (.xls)", "Save it as xlsx or CSV"),
    _Refusal(_starts(_COMPOUND_FILE), "an old Word or Excel file", "Save it as DOCX or xlsx"),
    _Refusal(
        _starts(
            rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:hei|mif|avif)"
        ),
        "a picture",
        "Run OCR on it, and give the text",
    ),
    _Refusal(
        _starts(rb"ID3[\2-\4]|OggS\0|fLaC\0|RIFF....(?:WAVE|AVI )|\0\0\0.ftyp|\x1aE\xdf\xa3"),
        "a recording of sound or video",
        "Give a transcript of it that names the speakers",
    ),
    _Refusal(_starts(rb"\xffWPC"), "a WordPerfect file", "Save it as DOCX or RTF"),
    _Refusal(
        _starts(rb".{60}(?:BOOKMOBI|TEXtREAd)|\xeaDRMION|CONT\x02\x00|TPZ0"),
        "a Kindle book (MOBI or AZW)",
        "Give an EPUB of it",
    ),
    _Refusal(_starts(rb".{0,200}<ScrivenerProject"), "the index of a Scrivener project", _COMPILE),
    _Refusal(_has_member(r"\.scrivx$"), "a Scrivener project", _COMPILE),
    _Refusal(
        _has_member(r"(?:^|/)(?:Index/Document\.iwa|Index\.zip|buildVersionHistory\.plist)$"),
        "a file of Apple's Pages, Numbers or Keynote",
        "Export a text as Word (DOCX), and a table as CSV",
    ),
    _Refusal(_has_member(r"\.textbundle/"), "a Highland file or a TextBundle", _AS_SCRIPT),
    _Refusal(_has_member(r"^xl/workbook\."), "an Excel workbook", "Save it under a name in .xlsx"),
    _Refusal(_has_member(r"^ppt/"), "a PowerPoint presentation", "Save its text as plain text"),
    _Refusal(
        _has_member(r"^encrypted-package$"),
        "an OpenDocument file that is locked with a password",
        "Save it without one",
    ),
    _Refusal(_ends_in(".celtx", ".cxscript"), "not a Celtx file that can be read", _AS_SCRIPT),
    _Refusal(_ends_in(".fadein"), "not a Fade In file that can be read", _AS_SCRIPT),
    _Refusal(_ends_in(".fdr"), "a file of Final Draft 7 or older", _AS_SCRIPT),
    _Refusal(_ends_in(".mmsw", ".scw"), "a file of Movie Magic Screenwriter", _AS_SCRIPT),
    _Refusal(_ends_in(".wdz"), "a WriterDuet file", _AS_SCRIPT),
    _Refusal(_ends_in(".kitsp", ".starc"), "a KIT Scenarist or Story Architect file", _AS_SCRIPT),
    _Refusal(_ends_in(".pages"), "a file of Apple's Pages", "Export it as Word (DOCX)"),
    _Refusal(
        _starts(rb"PK(?:\x03\x04|\x05\x06)"),
        "a zip archive, but not an EPUB, a DOCX or ODT document or a screenwriting program's file",
        "Unpack it and give the folder, or export the work again",
    ),
)


def recognises(source: Source) -> bool:
    """Tell a file that is known not to be readable."""
    return any(refusal.applies(source) for refusal in _REFUSALS)


def refuse(source: Source) -> NoReturn:
    """Say what the file is, and what to give instead."""
    refusal = next(refusal for refusal in _REFUSALS if refusal.applies(source))
    raise InputError(source.path, f"It is {refusal.what}", refusal.remedy)
