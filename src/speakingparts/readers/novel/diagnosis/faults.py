"""What can be wrong with a text that is given as a story."""

from enum import Enum
from pathlib import Path

from speakingparts.errors import InputError

_GIVE_THE_WORK = "Give the story, script or transcript itself"


class Fault(Enum):
    """A reason to refuse a text: its cause, and the remedy."""

    EMPTY = ("It has no text", "Check that it was saved")
    MISDECODED = (
        "Its quote marks are garbled by a wrong encoding (as in â€œ), which hides its speech",
        "Export it again from the original, as UTF-8",
    )
    GARBAGE = (
        "It is mostly garbage and not words, as after a failed extraction",
        "Export it again from the original, or run OCR on it",
    )
    JSON = (
        "It is JSON data, not a story",
        "Give the text itself, or segments that each have a speaker and a text",
    )
    MARKUP = ("It is XML or other markup, not a story", "Export it as plain text, EPUB or DOCX")
    CODE = ("It is source code or a program's settings, not a story", _GIVE_THE_WORK)
    LOG = ("It is a log, not a story", _GIVE_THE_WORK)
    NUMBERS = ("It is a table of numbers, not a story", _GIVE_THE_WORK)
    TABLE = (
        "It is a table, not a story",
        "If it has a speaker and a text column, save it as .csv and read it as a transcript",
    )
    SUBTITLES = (
        "It is subtitles or timed captions, with no narration to show the speakers",
        "Give a version that names each speaker, and read it as a transcript",
    )
    CUES = (
        "It is laid out as a script, play or transcript, with a speaker's name at each speech",
        "Give --kind screenplay, play or transcript",
    )
    OUTLINE = ("It is an outline or a list, not a story", _GIVE_THE_WORK)
    NO_SENTENCES = ("It is a list of words or phrases, not sentences", _GIVE_THE_WORK)
    NOT_ENGLISH = ("It is not English", "Give an English translation")
    BARE_DIALOGUE = (
        "It is lines of dialogue without speakers or narration",
        "Put the speaker before each line, as in `Ann: Hello.`",
    )
    UNMARKED_SPEECH = (
        "It has speech tags such as “she said”, but does not mark speech in a style that is read",
        "Put its speech in quote marks, or open each speech's paragraph with a dash",
    )
    NO_NARRATION = (
        "It has no narration, so it is a notice, a manual or the like, and not a story",
        "Check that it is a story, or give another --kind",
    )
    LOST_BREAKS = (
        "Its paragraph breaks are lost, and its speakers cannot be told apart without them",
        "Export it again with its paragraphs",
    )

    def __init__(self, cause: str, remedy: str) -> None:
        self.cause, self.remedy = cause, remedy

    def refusing(self, path: Path) -> InputError:
        return InputError(path, self.cause, self.remedy)
