"""The text of a document as a person would read it, on the lines that its turns refer to."""

from html.parser import HTMLParser

from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.readers.screenplay.final_draft import label_final_draft


def plain_text(document: Document) -> str:
    """Return the text without markup, or nothing where the turns are all that there is to read."""
    if document.format in (formats.TABLE, formats.JSON, formats.SUBTITLES):
        return ""
    if document.format is formats.FINAL_DRAFT:
        paragraphs = {line.number: line.text for line, _ in label_final_draft(document)}
        return "\n".join(paragraphs.get(n, "") for n in range(1, max(paragraphs, default=0) + 1))
    if document.format is formats.XML:
        parser = _TextOfTei()
        parser.feed(document.text)
        parser.close()
        return "".join(parser.parts)
    return document.text


class _TextOfTei(HTMLParser):
    """Keeps what is inside the element `text`, each word on the line that it has in the file."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._line = 1
        self._depth = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._depth += tag == "text"

    def handle_endtag(self, tag: str) -> None:
        self._depth -= tag == "text"

    def handle_data(self, data: str) -> None:
        if self._depth:
            skipped = max(self.getpos()[0] - self._line, 0)
            self.parts.append("\n" * skipped + data)
            self._line += skipped + data.count("\n")
