"""Labels from the paragraph types of a Final Draft file."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.lines import Line
from speakingparts.files.markup import parse_xml
from speakingparts.files.text import fold_space
from speakingparts.readers.screenplay.lines import Label, Labelled

_LABELS = {
    "Scene Heading": Label.SLUG,
    "Action": Label.ACTION,
    "General": Label.ACTION,
    "Shot": Label.ACTION,
    "Character": Label.CUE,
    "Dialogue": Label.DIALOGUE,
    "Lyrics": Label.DIALOGUE,
}


def label_final_draft(document: Document) -> Labelled:
    """Make each paragraph a line. Its number is its place among the paragraphs."""
    xml = re.sub(r"^\s*<\?xml[^>]*>", "", document.text)  # already decoded
    content = parse_xml(document.path, xml.encode(), paragraphs=["Paragraph"]).find("Content")
    if content is None:
        raise InputError(document.path, "It has no script content", "Save it again as .fdx")
    labelled, awaits_speech = [], False
    for number, paragraph in enumerate(_paragraphs(content), start=1):
        if text := fold_space("".join(run.text or "" for run in paragraph.findall("Text"))):
            element = paragraph.get("Type", "Action")
            label = _LABELS.get(element, Label.OTHER)
            # A template may have types of its own, such as Singing. Under a cue, they are speech.
            if awaits_speech and label is Label.OTHER and element != "Parenthetical":
                label = Label.DIALOGUE
            awaits_speech = label is Label.CUE or (awaits_speech and label is Label.OTHER)
            labelled.append((Line(number, 0, 0, text), label))
    return labelled


def _paragraphs(content: Element) -> Iterator[Element]:
    """Yield the script's paragraphs, those of dual dialogue too, but not those of notes."""
    for paragraph in content.findall("Paragraph"):
        yield from paragraph.findall("DualDialogue/Paragraph") or [paragraph]
