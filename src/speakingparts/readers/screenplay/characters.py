"""A script's characters: their cues, whether they have a name, and the clues to their gender."""

from collections import Counter
from collections.abc import Mapping, Sequence

from speakingparts.characters.action_clues import Sightings, find_sightings
from speakingparts.characters.cue_variants import GROUP
from speakingparts.characters.names.dictionary import is_first_name
from speakingparts.characters.names.words import (
    MODIFIERS,
    NOUNS,
    TITLES,
    is_named,
    is_role,
    words_of,
)
from speakingparts.model import Character
from speakingparts.readers.screenplay.turns import Contents

# A word that is a role elsewhere, such as PORTER, is a surname after this many bare mentions.
_BARE_MENTIONS = 8


def describe_characters(contents: Contents, main_cue: Mapping[str, str]) -> tuple[Character, ...]:
    """Return the speakers, those with most turns first."""
    turns = Counter(turn.speaker for turn in contents.turns)
    names: dict[str, list[str]] = {speaker: [speaker] for speaker, _ in turns.most_common()}
    for cue, main in main_cue.items():
        if cue != main and main in names:
            names[main].append(cue)
    directions = [(speaker, text) for speaker, text in contents.directions if speaker in names]
    dialogue = " ".join(turn.text for turn in contents.turns)
    sightings = find_sightings(names, contents.action, directions, dialogue)
    taken = {cue for cues in names.values() for cue in cues}
    return tuple(
        Character(
            name,
            aliases=(
                *cues[1:],
                *(full for full in sightings[name].full_names if full not in taken),
            ),
            named=_has_name(name, sightings[name]),
            clues=sightings[name].clues,
        )
        for name, cues in names.items()
    )


def _has_name(cue: str, seen: Sightings) -> bool:
    words: Sequence[str] = words_of(cue)
    if not words or GROUP.search(cue):
        return False
    takes_article = 2 * seen.after_article > seen.mentions
    if is_named(cue):
        titled = words[0] in TITLES and len(words) > 1
        return titled or is_first_name(words[0]) or not takes_article
    if (
        any(w[0].isdigit() or w.endswith("'s") or w in MODIFIERS for w in words)
        or words[-1] in NOUNS
    ):
        return False
    if len(words) > 1:  # SARAH COOK
        return (
            len(words) == 2
            and is_first_name(words[0])
            and not is_role(words[0])
            and not seen.after_article
        )
    return is_first_name(words[0]) and not seen.after_article and seen.mentions >= _BARE_MENTIONS
