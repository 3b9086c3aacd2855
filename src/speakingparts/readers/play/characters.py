"""A play's characters: full names, whether they have a name, and the clues to their gender."""

import re
from collections import Counter
from collections.abc import Sequence

from speakingparts.characters.action_clues import Sightings, find_sightings
from speakingparts.characters.names.cue_words import is_a_name, is_a_person
from speakingparts.characters.names.dictionary import is_first_name
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import NOUNS, TITLES, words_of
from speakingparts.model import Character, Clue, ClueKind
from speakingparts.readers.play.elements import Direction, PlayPart, SpokenText
from speakingparts.readers.play.listed import match_persons
from speakingparts.readers.play.persons import ListedPerson
from speakingparts.readers.play.words import ARTICLES, GENDERED_NOUNS, is_role, name_words

_JOINT = re.compile(r"(?i) and |[&/,]")
# In "taking her hand" or "seeing his anger", the owner is someone else.
_ANOTHERS = re.compile(
    r"(?i)\b(?:his|her) (?!(?:head|eyes|pockets?|watch|hat|seat|chair|feet|knees|voice|own|turn"
    r"|handkerchief|gloves|coat|cloak|shawl|bonnet|apron|pipe|sword|work|book|way|foot|breath)\b)"
)
# After one of these a role is a surname: MISTRESS PAGE.
_BEFORE_SURNAMES = frozenset({"mr", "mrs", "miss", "ms", "mistress", "madame", "mme", "sir", "dr"})
_GROUPS = frozenset({"chorus", "all", "both", "voice", "voices", "leader", "ghost", "another"})


def describe_characters(
    elements: Sequence[PlayPart], persons: Sequence[ListedPerson]
) -> tuple[Character, ...]:
    """Return the speakers, those with most speeches first."""
    speeches = [element for element in elements if isinstance(element, SpokenText)]
    speakers = [name for name, _ in Counter(speech.speaker for speech in speeches).most_common()]
    entries = match_persons([name for name in speakers if not _JOINT.search(name)], persons)
    directions = [element for element in elements if isinstance(element, Direction)]
    keys = {speaker: speaker.upper() for speaker in speakers}
    sightings = find_sightings(
        names={key: [key] for key in keys.values()},
        action=[_ANOTHERS.sub("", direction.text) for direction in directions],
        directions=[
            (keys[direction.speaker], _ANOTHERS.sub("", direction.text))
            for direction in directions
            if direction.speaker in keys
        ],
        dialogue=" ".join(speech.text for speech in speeches),
    )
    taken = set(map(name_words, speakers))
    characters = []
    for speaker in speakers:
        person, seen = entries.get(speaker), sightings[keys[speaker]]
        has_full_name = person is not None and person.is_named and person.words not in taken
        is_person = _is_a_person(speaker, person, seen)
        characters.append(
            Character(
                speaker,
                aliases=(person.name,) if person and has_full_name else (),
                named=is_person and _has_name(speaker, person, seen),
                is_person=is_person,
                clues=(*(person.clues if person else ()), *_role_clues(speaker), *seen.clues),
            )
        )
    return tuple(characters)


def _is_a_person(speaker: str, person: ListedPerson | None, seen: Sightings) -> bool:
    if person and not WORDS["minds"].isdisjoint(person.own_description[-1:]):
        return False
    return is_a_person(speaker.partition("(")[0]) and not seen.is_called_a_thing


def _has_name(speaker: str, person: ListedPerson | None, seen: Sightings) -> bool:
    if _JOINT.search(speaker):
        return False
    if person:
        return _is_a_name(person.name)
    return _is_a_name(speaker) and not seen.takes_article


def _is_a_name(name: str) -> bool:
    name = name.partition("(")[0]
    words = words_of(name)
    if not words or (len(words) > 1 and words[0] in ARTICLES):
        return False
    if words[0] in WORDS["ordinals"] or words[0] in _GROUPS:
        return False
    if "who" in words:  # GIRL WHO SINGS
        return False
    if len(words) > 1 and words[0] in _BEFORE_SURNAMES:
        return True
    if is_role(words[-1]):  # ANNE PAGE, but not OLD SHEPHERD
        return len(words) == 2 and _is_a_first_name(words[0])
    return is_a_name(name)


def _is_a_first_name(word: str) -> bool:
    return word not in TITLES and word != "young" and not is_role(word) and is_first_name(word)


def _role_clues(speaker: str) -> tuple[Clue, ...]:
    """The gender step knows common nouns, such as WOMAN, by itself."""
    words = name_words(speaker)
    if words and words[-1] in GENDERED_NOUNS.keys() - NOUNS.keys() and not _is_a_name(speaker):
        return (Clue(ClueKind.NOUN, GENDERED_NOUNS[words[-1]], words[-1]),)
    return ()
