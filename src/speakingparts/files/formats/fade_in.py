"""The script in a Fade In file, which is Open Screenplay Format in a zip archive."""

import re
from xml.etree.ElementTree import Element

from speakingparts.errors import InputError
from speakingparts.files.archives import refusing_damage
from speakingparts.files.formats.paragraphs import StyledParagraph, typeset
from speakingparts.files.markup import parse_xml
from speakingparts.files.source import Extracted, Source
from speakingparts.files.styles import Look

_DOCUMENT = "document.xml"
_BARE = re.compile(rb"<document[^<>]{1,200}Open Screenplay Format")
_SNIFFED = 512
# The format's first version wrote these into the text.
_EMPHASIS = re.compile(r"</?[biu]>")


def recognises(source: Source) -> bool:
    """Tell the archive, or the XML on its own."""
    if source.members:
        return _DOCUMENT in source.members
    return _BARE.search(source.data[:_SNIFFED]) is not None


def extract(source: Source) -> Extracted:
    """Return the script, without its title page."""
    with refusing_damage(source.path, "Fade In file"):
        xml = source.archive.read(_DOCUMENT) if source.members else source.data
    script = parse_xml(source.path, xml, paragraphs=["para"]).find("paragraphs")
    if script is None:
        cause = f"Its {_DOCUMENT} is not a script as Fade In writes it"
        raise InputError(source.path, cause, "Export it as Fountain, Final Draft or DOCX")
    return typeset(source.path, map(_paragraph, script.iterfind("para")))


def _paragraph(para: Element) -> StyledParagraph:
    # Versions differ in the case of attributes.
    settings = {
        key.lower(): value for style in para.iterfind("style") for key, value in style.items()
    }
    element = settings.get("basestylename") or settings.get("basestyle") or settings.get("name", "")
    text = "".join(run.text or "" for run in para.iterfind("text"))
    text = _EMPHASIS.sub("", text).replace("<br>", "\n")
    return StyledParagraph(
        text.upper() if element == "Scene Heading" else text, Look(style=element)
    )
