"""The registry of file formats. A new one is a module that gets the text out, and an entry here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from speakingparts.files.folders import suffix_of
from speakingparts.files.formats import (
    dialogue_files,
    docx,
    epub,
    manuscripts,
    odt,
    pdf,
    rtf,
    screenwriting,
    unsupported,
    webpages,
)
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


def _is_final_draft(source: Source) -> bool:
    return "<FinalDraft" in source.text[:_SNIFFED]


def _is_json(source: Source) -> bool:
    return suffix_of(source.path) == ".json"


_by_content = partial(FileFormat, goes_by_suffix=False)

# The formats that readers ask for by name.
TABLE = FileFormat(
    "table", (".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson", ".parquet"), lambda _: Extracted("")
)
HIGHLAND = _by_content(
    "Highland", (".highland",), screenwriting.extract_highland, screenwriting.is_highland
)
FINAL_DRAFT = FileFormat("Final Draft", (".fdx",), shows_in=_is_final_draft, has_lines=False)
# It has no suffix, because a folder's JSON files are seldom works.
JSON = FileFormat("JSON", (), shows_in=_is_json, has_lines=False)
RENPY = FileFormat("Ren'Py", (".rpy",), dialogue_files.extract_renpy, dialogue_files.is_renpy)
YARN = FileFormat("Yarn", (".yarn",), dialogue_files.extract_yarn)
SUBTITLES = FileFormat("subtitles", (".srt", ".vtt", ".ass", ".ssa", ".sbv"), is_verbatim=True)
FOUNTAIN = FileFormat("Fountain", (".fountain", ".spmd"), is_verbatim=True)
TEXT = FileFormat("plain text", (".txt", ".md", ".markdown"), is_verbatim=True)
BOOK = FileFormat("a folder of chapters", ())

# The first that fits is taken, so binary formats come before those that decode the file to tell.
FORMATS = (
    TABLE,
    _by_content("PDF", (".pdf",), pdf.extract, pdf.recognises),
    _by_content("EPUB", (".epub",), epub.extract, epub.recognises),
    _by_content("DOCX", (".docx",), docx.extract, docx.recognises),
    _by_content("ODT", (".odt", ".fodt"), odt.extract, odt.recognises),
    _by_content("RTF", (".rtf",), rtf.extract, rtf.recognises),
    _by_content("Celtx", (".celtx",), screenwriting.extract_celtx, screenwriting.is_celtx),
    _by_content("Fade In", (".fadein",), screenwriting.extract_fade_in, screenwriting.is_fade_in),
    HIGHLAND,
    _by_content("Trelby", (".trelby",), screenwriting.extract_trelby, screenwriting.is_trelby),
    # Without suffixes: these often lie beside their export, and two works cannot have one name.
    FileFormat("not read", (), unsupported.refuse, unsupported.recognises),
    FINAL_DRAFT,
    FileFormat("HTML", (".html", ".htm", ".xhtml"), webpages.extract, webpages.recognises),
    JSON,
    FileFormat("LaTeX", (".tex",), manuscripts.extract_latex, manuscripts.is_latex),
    FileFormat("AsciiDoc", (".adoc", ".asciidoc"), manuscripts.extract_asciidoc),
    FileFormat("Org", (".org",), manuscripts.extract_org),
    FileFormat("Ink", (".ink",), manuscripts.extract_ink),
    FileFormat("a novel in TEI", (), manuscripts.extract_tei, manuscripts.is_tei_prose),
    FileFormat("XML", (".xml", ".tei"), dialogue_files.extract_xml, has_lines=False),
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
