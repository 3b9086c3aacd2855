"""The reader of stage and radio plays in running text.

Its patterns take a while to compile, so they are imported only for a file that may be a play.
"""

from speakingparts.errors import InputError
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.model import Kind, Work
from speakingparts.readers.play import signs
from speakingparts.readers.protocols import Reader, ReadingSteps

# Above nothing, so that under `--kind play` it is this reader that says what is wrong.
_NO_PLAY = 0.001
_NOT_RUNNING_TEXT = (
    formats.TABLE,
    formats.FINAL_DRAFT,
    formats.JSON,
    formats.XML,
    formats.SUBTITLES,
)


def fit(document: Document) -> float:
    """Of the texts with slug lines, only a radio script can be a play."""
    if document.format is formats.XML:
        return 0
    if document.format in _NOT_RUNNING_TEXT or document.format is formats.FOUNTAIN:
        return _NO_PLAY
    if signs.has_slug_lines(document.text) and not signs.has_radio_cues(document.text):
        return _NO_PLAY

    from speakingparts.readers.play.recognition import fit_of_text

    return max(fit_of_text(document), _NO_PLAY)


def read(document: Document, steps: ReadingSteps) -> Work:
    """Find the turns and the characters."""
    from speakingparts.readers.play.text import read_play

    if document.format in _NOT_RUNNING_TEXT:
        cause = f"Its format is {document.format.name}, from which plays are not read"
        raise InputError(document.path, cause, "Leave out --kind, or save the play as plain text")
    return read_play(document)


PLAY = Reader(Kind.PLAY, fit, read)
