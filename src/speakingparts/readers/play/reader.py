"""A reader that fits nothing yet."""

from speakingparts.model import Kind, Work
from speakingparts.readers.protocols import Reader

PLAY = Reader(Kind.PLAY, lambda document: 0, lambda document, steps: Work(document.name, Kind.PLAY))
