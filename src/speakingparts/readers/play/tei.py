"""The reader of plays in TEI, as DraCor and the Folger publish them."""

import re

from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.model import Kind, Work
from speakingparts.readers.protocols import Reader, ReadingSteps

_ROOT = re.compile(r"<(?:\w{1,20}:)?(?:TEI|TEI\.2|teiCorpus)[\s>]")
_SNIFFED = 8192


def fit(document: Document) -> float:
    """All TEI is taken, so that an edition of something else is refused for what it is."""
    opening = document.text[:_SNIFFED].lstrip()
    return 1 if opening.startswith("<") and _ROOT.search(opening) else 0


def read(document: Document, steps: ReadingSteps) -> Work:
    """Find the turns and the characters. What does so is imported only when it is needed."""
    from speakingparts.readers.play.tei_edition import read_edition

    if not fit(document):
        remedy = "Give a TEI edition, or save the play as plain text"
        raise InputError(document.path, "It is not a play in TEI", remedy)
    return read_edition(document)


TEI_PLAY = Reader(Kind.PLAY, fit, read)
