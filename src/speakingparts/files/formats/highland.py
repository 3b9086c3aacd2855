"""The script in a Highland file, which is Fountain in a zipped TextBundle."""

from speakingparts.files.archives import refusing_damage
from speakingparts.files.source import Extracted, Source
from speakingparts.files.text import decode


def recognises(source: Source) -> bool:
    """Tell a bundle whose text is Fountain."""
    return bool(_scripts(source))


def extract(source: Source) -> Extracted:
    """Return the Fountain text. Earlier revisions lie deeper in the bundle."""
    with refusing_damage(source.path, "Highland file"):
        data = source.archive.read(min(_scripts(source), key=len))
    return Extracted(decode(source.path, data))


def _scripts(source: Source) -> list[str]:
    return [name for name in source.members if name.rpartition("/")[2] == "text.fountain"]
