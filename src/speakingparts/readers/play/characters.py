"""What a play tells the builder of the cast: its directions, and its list of persons."""

import re
from collections.abc import Mapping, Sequence

from speakingparts.characters.cast import Listed, Speakers, describe_cast, merge_cues
from speakingparts.characters.first_names import is_first_name
from speakingparts.characters.personhood import is_a_name
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import TITLES, words_of
from speakingparts.model import Character, Turn
from speakingparts.readers.directions import of_the_speaker
from speakingparts.readers.play.elements import Direction, PlayPart
from speakingparts.readers.play.persons import ListedPerson, match_persons
from speakingparts.readers.play.words import is_role

_JOINT = re.compile(r"(?i) and |[&/,]")
# After one of these a role is a surname: MISTRESS PAGE.
_BEFORE_SURNAMES = frozenset({"mr", "mrs", "miss", "ms", "mistress", "madame", "mme", "sir", "dr"})


def merge_speakers(
    turns: Sequence[Turn], parts: Sequence[PlayPart], persons: Sequence[ListedPerson]
) -> Speakers:
    """Join the cues of each person. Two who have an entry each stay two, however alike."""
    entries = _entries(turns, persons)
    bearers = {person: speaker for speaker, person in entries.items()}
    action = " ".join(part.text for part in parts if isinstance(part, Direction))
    return merge_cues(turns, action, distinct=set(bearers.values()))


def describe_characters(
    speakers: Speakers, parts: Sequence[PlayPart], persons: Sequence[ListedPerson]
) -> tuple[Character, ...]:
    """Return the speakers, those with most speeches first."""
    directions = [(p.speaker, of_the_speaker(p.text)) for p in parts if isinstance(p, Direction)]
    listed = {name: _listed(person) for name, person in _entries(speakers.turns, persons).items()}
    return describe_cast(speakers, [text for _, text in directions], directions, listed=listed)


def _entries(turns: Sequence[Turn], persons: Sequence[ListedPerson]) -> Mapping[str, ListedPerson]:
    speakers = dict.fromkeys(turn.speaker for turn in turns)
    return match_persons([name for name in speakers if not _JOINT.search(name)], persons)


def _listed(person: ListedPerson) -> Listed:
    is_machine = not WORDS["minds"].isdisjoint(person.own_description[-1:])
    return Listed(person.name if _is_a_name(person) else "", is_machine, person.clues)


def _is_a_name(person: ListedPerson) -> bool:
    """In a list, a word that may be a role is one: ANNE PAGE has a name, and SHEPHERD has none."""
    name = person.name.partition("(")[0]
    words = words_of(name)
    if not words or not person.is_named or words[0] in WORDS["ordinals"] or "who" in words:
        return False
    if len(words) > 1 and words[0] in _BEFORE_SURNAMES:
        return True
    if is_role(words[-1]):
        return len(words) == 2 and _is_a_first_name(words[0])
    return is_a_name(name)


def _is_a_first_name(word: str) -> bool:
    return word not in TITLES and word != "young" and not is_role(word) and is_first_name(word)
