"""A transcript in any format to a Work."""

from speakingparts.files.documents import Document
from speakingparts.files.light_markup import shown_lines
from speakingparts.model import Work
from speakingparts.readers.protocols import ReadingSteps
from speakingparts.readers.transcript.containers import Container, container_of
from speakingparts.readers.transcript.entries import assemble
from speakingparts.readers.transcript.subtitles import read_subtitles
from speakingparts.readers.transcript.tables import read_json, read_table
from speakingparts.readers.transcript.text import entries_of_text

_READ = {
    Container.TABLE: read_table,
    Container.JSON: read_json,
    Container.SUBTITLES: read_subtitles,
}


def read(document: Document, steps: ReadingSteps) -> Work:
    """Find the turns and the characters."""
    if container := container_of(document):
        return _READ[container](document, steps)
    return assemble(document, entries_of_text(document, shown_lines(document)), steps.labels)
