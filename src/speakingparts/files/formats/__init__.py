"""The registry of file formats. A new one is a module that gets the text out, and an entry here."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from speakingparts.files.folders import suffix_of
from speakingparts.files.formats import (
    dialogue_files,
    docx,
    epub,
    manuscripts,
    odt,
    rtf,
    screenwriting,
    unsupported,
)
from speakingparts.files.formats.pdf import extract_pdf
from speakingparts.files.formats.webpages import extract_page
from speakingparts.files.source import Extracted, Source

_SNIFFED = 2048


@dataclass(frozen=True)
class FileFormat:
    """A way to store a work.

    Attributes:
        name: What people call it.
        suffixes: The files to take from a folder.
        extract: Gets the text out.
        shows_in: Tells the format by a file's content, whatever its name.
        goes_by_suffix: Whether the suffix is enough. It is not where the content always shows it.
        is_verbatim: Whether the text is the decoded file, so that offsets point into that.
        has_lines: False for what may rightly be one endless line, as XML and JSON may.
    """

    name: str
    suffixes: tuple[str, ...]
    extract: Callable[[Source], Extracted] = lambda source: Extracted(source.text)
    shows_in: Callable[[Source], bool] = lambda source: False
    goes_by_suffix: bool = True
    is_verbatim: bool = False
    has_lines: bool = True

    def __repr__(self) -> str:
        return f"<FileFormat {self.name}>"


def _is_web_page(source: Source) -> bool:
    """Scraped scripts keep a few tags at the top, and are plain text all the same."""
    opens_as_one = re.match(r"(?i)\s*<(?:!doctype html|html)", source.text[:_SNIFFED])
    return bool(opens_as_one) and "</" in source.text[-_SNIFFED:]


TABLE = FileFormat(
    "table",
    (".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson", ".parquet"),
    extract=lambda source: Extracted(""),
)
PDF = FileFormat(
    "PDF",
    (".pdf",),
    extract=extract_pdf,
    shows_in=lambda source: b"%PDF-" in source.data[:1024] and not source.members,
    goes_by_suffix=False,
)
EPUB = FileFormat(
    "EPUB",
    (".epub",),
    extract=epub.extract,
    shows_in=epub.recognises,
    goes_by_suffix=False,
)
DOCX = FileFormat(
    "DOCX",
    (".docx",),
    extract=docx.extract,
    shows_in=docx.recognises,
    goes_by_suffix=False,
)
ODT = FileFormat(
    "ODT",
    (".odt", ".fodt"),
    extract=odt.extract,
    shows_in=odt.recognises,
    goes_by_suffix=False,
)
RTF = FileFormat(
    "RTF",
    (".rtf",),
    extract=rtf.extract,
    shows_in=rtf.recognises,
    goes_by_suffix=False,
)
CELTX = FileFormat(
    "Celtx",
    (".celtx",),
    extract=screenwriting.extract_celtx,
    shows_in=screenwriting.is_celtx,
    goes_by_suffix=False,
)
FADE_IN = FileFormat(
    "Fade In",
    (".fadein",),
    extract=screenwriting.extract_fade_in,
    shows_in=screenwriting.is_fade_in,
    goes_by_suffix=False,
)
HIGHLAND = FileFormat(
    "Highland",
    (".highland",),
    extract=screenwriting.extract_highland,
    shows_in=screenwriting.is_highland,
    goes_by_suffix=False,
)
TRELBY = FileFormat(
    "Trelby",
    (".trelby",),
    extract=screenwriting.extract_trelby,
    shows_in=screenwriting.is_trelby,
    goes_by_suffix=False,
)
UNSUPPORTED = FileFormat(
    "not read",
    (),  # they often lie beside their export, and two works cannot have one name
    extract=unsupported.refuse,
    shows_in=unsupported.recognises,
)
FINAL_DRAFT = FileFormat(
    "Final Draft",
    (".fdx",),
    shows_in=lambda source: "<FinalDraft" in source.text[:_SNIFFED],
    has_lines=False,
)
HTML = FileFormat(
    "HTML",
    (".html", ".htm", ".xhtml"),
    extract=extract_page,
    shows_in=_is_web_page,
)
JSON = FileFormat(
    "JSON",
    (),  # a folder's JSON files are seldom works
    shows_in=lambda source: suffix_of(source.path) == ".json",
    has_lines=False,
)
LATEX = FileFormat("LaTeX", (".tex",), manuscripts.extract_latex, manuscripts.is_latex)
ASCIIDOC = FileFormat("AsciiDoc", (".adoc", ".asciidoc"), manuscripts.extract_asciidoc)
ORG = FileFormat("Org", (".org",), manuscripts.extract_org)
INK = FileFormat("Ink", (".ink",), manuscripts.extract_ink)
TEI_PROSE = FileFormat("a novel in TEI", (), manuscripts.extract_tei, manuscripts.is_tei_prose)
XML = FileFormat("XML", (".xml", ".tei"), extract=dialogue_files.extract_xml, has_lines=False)
RENPY = FileFormat(
    "Ren'Py",
    (".rpy",),
    extract=dialogue_files.extract_renpy,
    shows_in=dialogue_files.is_renpy,
)
YARN = FileFormat("Yarn", (".yarn",), extract=dialogue_files.extract_yarn)
SUBTITLES = FileFormat("subtitles", (".srt", ".vtt", ".ass", ".ssa", ".sbv"), is_verbatim=True)
FOUNTAIN = FileFormat("Fountain", (".fountain", ".spmd"), is_verbatim=True)
TEXT = FileFormat("plain text", (".txt", ".md", ".markdown"), is_verbatim=True)
BOOK = FileFormat("a folder of chapters", ())

# The first that fits is taken, so binary formats come before those that decode the file to tell.
FORMATS = (
    TABLE,
    PDF,
    EPUB,
    DOCX,
    ODT,
    RTF,
    CELTX,
    FADE_IN,
    HIGHLAND,
    TRELBY,
    UNSUPPORTED,
    FINAL_DRAFT,
    HTML,
    JSON,
    LATEX,
    ASCIIDOC,
    ORG,
    INK,
    TEI_PROSE,
    XML,
    RENPY,
    YARN,
    SUBTITLES,
    FOUNTAIN,
    TEXT,
)

ALL_SUFFIXES = frozenset(suffix for one in FORMATS for suffix in one.suffixes)
TABLE_SUFFIXES = frozenset(TABLE.suffixes)
TEXT_SUFFIXES = ALL_SUFFIXES - TABLE_SUFFIXES


def format_of(source: Source) -> FileFormat:
    """Tell a file's format. What is nothing else is plain text."""
    suffix = suffix_of(source.path)
    for one in FORMATS:
        if (one.goes_by_suffix and suffix in one.suffixes) or one.shows_in(source):
            return one
    return TEXT
