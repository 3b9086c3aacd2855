"""The text of EPUB and DOCX files, with headings marked as in Markdown."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from speakingparts.errors import InputError
from speakingparts.files.archives import DAMAGE, Archive
from speakingparts.files.markup import html_text
from speakingparts.files.text import decode

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_NOT_THE_STORY = re.compile(r"<body[^>]{0,400}epub:type=\"[^\"]{0,200}\b(?:front|back)matter")
_NOT_THE_STORY_IN_GUIDE = frozenset({"cover", "title-page", "toc", "copyright-page", "colophon"})


def ebook_text(path: Path, data: bytes) -> str:
    """Return the text of an EPUB 2 or 3, or of a Word document."""
    try:
        archive = Archive(path, data)
        if "word/document.xml" in archive.names:
            return "\n\n".join(_word_paragraphs(archive.xml("word/document.xml"))) + "\n"
        if "META-INF/rights.xml" in archive.names:
            raise InputError(path, "The book is locked by DRM", "Give an unlocked copy")
        return "\n\n".join(_epub_chapters(archive))
    except (*DAMAGE, StopIteration) as error:
        cause = "It is a zip archive, but not a whole EPUB or DOCX"
        raise InputError(path, cause, "Export it again, or save it as plain text") from error


def _epub_chapters(archive: Archive) -> Iterator[str]:
    package_name = next(archive.xml("META-INF/container.xml").iterfind(".//{*}rootfile")).attrib[
        "full-path"
    ]
    package = archive.xml(package_name)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    skipped = {
        ref.get("href")
        for ref in package.iterfind(".//{*}reference")
        if ref.get("type") in _NOT_THE_STORY_IN_GUIDE
    }
    for entry in package.iterfind(".//{*}itemref"):
        item = items[entry.get("idref")]
        if (
            entry.get("linear") == "no"
            or item.get("href") in skipped
            or "nav" in item.get("properties", "").split()
        ):
            continue
        name = posixpath.join(posixpath.dirname(package_name), unquote(item.attrib["href"]))
        page = decode(archive.path, archive.read(posixpath.normpath(name)))
        if not _NOT_THE_STORY.search(page):
            yield html_text(page)


def _word_paragraphs(document: Element) -> Iterator[str]:
    spacing = {f"{_WORD}tab": " ", f"{_WORD}br": "\n", f"{_WORD}noBreakHyphen": "-"}
    for paragraph in document.iter(f"{_WORD}p"):
        parts = (part for run in paragraph.iter(f"{_WORD}r") for part in run)
        text = "".join(
            (p.text or "") if p.tag == f"{_WORD}t" else spacing.get(p.tag, "") for p in parts
        )
        style = paragraph.find(f"{_WORD}pPr/{_WORD}pStyle")
        is_heading = style is not None and style.get(f"{_WORD}val", "").lower().startswith(
            "heading"
        )
        if text.strip():
            yield "# " * is_heading + text.strip()
