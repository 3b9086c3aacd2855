"""The rows of a table in a web page, a wiki page or Markdown, as lines of a transcript."""

from collections.abc import Sequence

from speakingparts.readers.transcript import columns
from speakingparts.readers.transcript.times import STAMP

_MOST_LETTERS_OF_A_LABEL = 60


class RowReader:
    """Finds the speaker, the speech and the time by the header, or else by their looks.

    >>> RowReader().line_of(["1", "0:03", "Ann", "Soup?"])
    '[0:03] Ann: Soup?'
    """

    def __init__(self) -> None:
        self._speaker_and_text: tuple[int, int] | None = None

    def line_of(self, cells: Sequence[str]) -> str | None:
        """Return a row as a line, which is empty for a header. None if it only lays out a page."""
        speaker_at, text_at = columns.SPEAKER.place_in(cells), columns.TEXT.place_in(cells)
        if speaker_at is not None and text_at is not None:
            self._speaker_and_text = speaker_at, text_at
            return ""
        if self._speaker_and_text and len(cells) > max(self._speaker_and_text):
            speaker, text = (cells[place] for place in self._speaker_and_text)
        else:
            speaker, text = _by_looks(cells)
        if len(cells) == 1 or len(speaker) > _MOST_LETTERS_OF_A_LABEL:
            return None
        stamps = (STAMP.fullmatch(cell) for cell in cells if cell != text)
        time = next((f"[{stamp['time']}] " for stamp in stamps if stamp), "")
        if speaker:
            return f"{time}{speaker.removesuffix(':')}: {text}"
        return time + text if time else None


def _by_looks(cells: Sequence[str]) -> tuple[str, str]:
    """Times and numbers come first, then the speaker. The speech is the longest of the rest."""
    filled = [cell for cell in cells if cell]
    while len(filled) > 1 and (STAMP.fullmatch(filled[0]) or filled[0].rstrip(".").isdecimal()):
        del filled[0]
    if len(filled) < 2:
        return "", "".join(filled)
    rest = [cell for cell in filled[1:] if not STAMP.fullmatch(cell)] or filled[1:]
    return filled[0], max(rest, key=len)
