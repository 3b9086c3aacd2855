"""Who talks to whom as GEXF, for NetworkX and Gephi.

NetworkX's own writer dates its files, and passes on characters that XML forbids.
"""

import hashlib
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from jinja2 import Template

from speakingparts.bechdel.series import SeriesSpeaker
from speakingparts.bechdel.shares import SpeakerShare
from speakingparts.bechdel.ties import TieRow

# XML cannot hold these, or turns them into spaces in an attribute.
_NOT_IN_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# What some file system refuses, or hides.
_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.')
_MOST_BYTES_OF_A_NAME = 200


def gexf(
    title: str, speakers: Iterable[SpeakerShare | SeriesSpeaker], ties: Iterable[TieRow]
) -> str:
    """Return a node for each speaker, whose id is their name, and an edge for each tie."""
    named = [speaker for speaker in speakers if speaker.character]
    ids = {speaker.character: _for_xml(speaker.character) for speaker in named}
    return _template().render(
        description=_for_xml(title),
        nodes=[(ids[one.character], one.gender.value, one.words, one.lines) for one in named],
        edges=[(ids[t.character_a], ids[t.character_b], t.conversations, t.replies) for t in ties],
    )


def file_names(titles: Sequence[str]) -> list[str]:
    """Name a file for each, and a different one, also where case does not count.

    >>> file_names(["Émile", "a/b", "émile"])
    ['Émile.gexf', 'a_b.gexf', 'émile-a56b36.gexf']
    """
    names: dict[str, str] = {}
    for title in titles:
        encoded = _NOT_IN_A_FILE_NAME.sub("_", title).encode(errors="replace")
        stem = encoded[:_MOST_BYTES_OF_A_NAME].decode(errors="ignore")
        while stem.casefold() in names:
            stem += "-" + hashlib.sha256(title.encode(errors="replace")).hexdigest()[:6]
        names[stem.casefold()] = f"{stem}.gexf"
    return list(names.values())


@cache
def _template() -> Template:
    source = Path(__file__).with_name("network.gexf").read_text("utf-8")
    return Template(source, autoescape=True, trim_blocks=True, keep_trailing_newline=True)


def _for_xml(text: str) -> str:
    return _NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], text)
