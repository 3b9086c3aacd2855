"""From a script's cues to its speakers, in two ways."""

import re
from collections import Counter
from dataclasses import replace
from typing import Protocol

from speakingparts.characters.action_clues import is_marked_as_thing
from speakingparts.characters.cast import describe_cast, merge_cues
from speakingparts.files.text import fold_space
from speakingparts.language.words import is_named
from speakingparts.model import Character
from speakingparts.readers.screenplay.shapes import written_name
from speakingparts.readers.screenplay.turns import Contents, Script, gather

_DESCRIPTOR = re.compile(r"[(\[].*|\s(?:V\.?O|O\.?[SC]|CONT['’]?D)\b.*", re.IGNORECASE)


class CueStep(Protocol):
    """The step `cues`."""

    def __call__(self, script: Script, /) -> tuple[Contents, tuple[Character, ...]]:
        """Return the script's turns and action, and its speakers."""


def merge_variants(script: Script) -> tuple[Contents, tuple[Character, ...]]:
    """Make one character of a name's variants, and collect clues about each from the action."""
    written = {cue: written_name(cue).upper().rstrip(".") for cue in dict.fromkeys(script.cues())}
    contents = gather(script, written, written)
    speakers = merge_cues(contents.turns, " ".join(contents.action))
    things = {name for cue, name in written.items() if is_marked_as_thing(cue)}
    cast = describe_cast(speakers, contents.action, contents.directions, things)
    return replace(contents, turns=list(speakers.turns)), cast


def keep_variants(script: Script) -> tuple[Contents, tuple[Character, ...]]:
    """Make a character of each distinct cue, as the thesis does."""
    contents = gather(script, {cue: _without_descriptors(cue) for cue in script.cues()})
    speakers = Counter(turn.speaker for turn in contents.turns).most_common()
    return contents, tuple(Character(name, named=is_named(name)) for name, _ in speakers)


def _without_descriptors(cue: str) -> str:
    """Line 3 of Algorithm 3.1."""
    return fold_space(_DESCRIPTOR.sub("", cue)).strip(" *:^").upper()
