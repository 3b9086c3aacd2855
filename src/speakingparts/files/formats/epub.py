"""The story in an EPUB 2 or 3, with headings marked as in Markdown."""

import posixpath
import re
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from speakingparts.errors import InputError
from speakingparts.files.formats.webpages import text_of_page
from speakingparts.files.markup import check_elements
from speakingparts.files.source import Archive, Extracted, Source, refusing_damage
from speakingparts.files.text import decode
from speakingparts.language.lexicon import WORDS

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_FONT_OBFUSCATION = frozenset(
    {"http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"}
)
# In characters. A longer file only opens with the title page that the guide points to.
_LONGEST_APPARATUS = 5000
# Fan fiction opens with a page of these, and a summary that is often a passage of the story.
_TAG_OF_A_WORK = re.compile(r"(?m)^(Rating|Categor\w+|Fandoms?|Relationships?|Words|Published):")
_TAGS_OF_A_TITLE_PAGE = 3


def recognises(source: Source) -> bool:
    """Tell an EPUB by its container."""
    return _CONTAINER in source.members


def extract(source: Source) -> Extracted:
    """Return the pages in reading order, without front and back matter."""
    archive = source.archive
    with refusing_damage(source.path, "EPUB"):
        if _is_locked(archive):
            raise InputError(source.path, "The book is locked by DRM", "Give an unlocked copy")
        names = (file.get("full-path", "") for file in archive.xml(_CONTAINER).iter("rootfile"))
        package_name = next(names, "")
        package = archive.xml(package_name)
        folder = posixpath.dirname(package_name)
        files = {href: _read_page(archive, folder, href) for href in _reading_order(package)}
    check_elements(source.path, *files.values())
    pages = {href: text_of_page(decode(source.path, file)) for href, file in files.items()}
    pages = {href: page for href, page in pages.items() if page.text.strip()}
    if not pages:
        cause = "It has no text outside its front and back matter"
        raise InputError(source.path, cause, "If its pages are pictures, run OCR on them")
    apparatus = _apparatus(package)
    first = next(iter(pages))
    if len(set(_TAG_OF_A_WORK.findall(pages[first].text))) >= _TAGS_OF_A_TITLE_PAGE:
        apparatus.add(first)
    story = [
        page
        for href, page in pages.items()
        if href not in apparatus or len(page.text) > _LONGEST_APPARATUS
    ] or list(pages.values())
    return Extracted(
        text="\n\n".join(page.text for page in story),
        emphasised="\n\n".join(page.emphasised for page in story),
    )


def _is_locked(archive: Archive) -> bool:
    if _ENCRYPTION not in archive.names:
        return False
    methods = archive.xml(_ENCRYPTION).iter("EncryptionMethod")
    return any(method.get("Algorithm") not in _FONT_OBFUSCATION for method in methods)


def _reading_order(package: Element) -> list[str]:
    items = {item.get("id"): item for item in package.iter("item")}
    spine = (
        items[ref.get("idref")] for ref in package.iter("itemref") if ref.get("linear") != "no"
    )
    hrefs = (
        item.attrib["href"]
        for item in spine
        if "nav" not in item.get("properties", "").split()
        and not item.get("media-type", "").startswith("image/")
    )
    return list(dict.fromkeys(hrefs))


def _apparatus(package: Element) -> set[str]:
    """Return the files that the guide calls apparatus, unless the text starts there too."""
    guide = [(ref.get("type"), ref.get("href", "")) for ref in package.iter("reference")]
    starts = {href.partition("#")[0] for kind, href in guide if kind == "text"}
    return {href for kind, href in guide if kind in WORDS["apparatus_in_guide"]} - starts


def _read_page(archive: Archive, folder: str, href: str) -> bytes:
    return archive.read(posixpath.normpath(posixpath.join(folder, unquote(href))))
