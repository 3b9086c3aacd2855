"""A script's characters: their cues, whether they are named people, and clues to their gender."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from speakingparts.characters.action_clues import Sightings, find_sightings
from speakingparts.characters.cue_variants import GROUP, is_worth_an_alias, joint_cues
from speakingparts.characters.names.cue_words import is_a_name, is_a_person, is_any_role
from speakingparts.characters.names.dictionary import is_first_name
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import MODIFIERS, NOUNS, TITLES, is_named, words_of
from speakingparts.model import Character, ClueKind
from speakingparts.readers.screenplay.turns import Contents

# A word that is a role elsewhere, such as PORTER, is a surname after this many bare mentions.
_BARE_MENTIONS = 8
# "The SHIRLEY" once may be "the Shirley we knew".
_LEAST_ARTICLES_BEFORE_FIRST_NAME = 2
# A cue of one letter with fewer turns is a mark in the margin.
_LEAST_TURNS_OF_AN_INITIAL = 8
# Speeches that call someone so, with a capital letter.
_LEAST_CALLS = 3
_NEVER_NICKNAMES = WORDS["minds"] | WORDS["crowds"] | TITLES.keys() | NOUNS.keys()
_PLACE = re.compile(r"(?:INT|EXT)\b[\w./]* +(?:THE )?(.+)")
_BETWEEN_PLACES = re.compile(r" ?[-–—]+ |, ")


def describe_characters(
    contents: Contents,
    main_cue: Mapping[str, str],
    things: Collection[str] = (),
    given_names: Mapping[str, str] | None = None,
) -> tuple[Character, ...]:
    """Return the speakers, those with most turns first.

    Args:
        contents: The script.
        main_cue: The speaker for each cue.
        things: The speakers whose cues say that they are machines.
        given_names: The names that roles give as their own.
    """
    turns = Counter(turn.speaker for turn in contents.turns)
    names: dict[str, list[str]] = {speaker: [speaker] for speaker, _ in turns.most_common()}
    for cue, main in main_cue.items():
        if cue != main and main in names and is_worth_an_alias(cue, main):
            names[main].append(cue)
    directions = [(speaker, text) for speaker, text in contents.directions if speaker in names]
    dialogue = " ".join(turn.text for turn in contents.turns)
    sightings = find_sightings(names, contents.action, directions, dialogue)
    taken = {cue for cues in names.values() for cue in cues}
    no_people = joint_cues([turn.speaker for turn in contents.turns]).union(things)
    script = _Usage(turns, _places(contents), dialogue)
    characters = []
    for name, cues in names.items():
        seen = sightings[name]
        full_names = [full for full in seen.full_names if full not in taken]
        if given := (given_names or {}).get(name):
            full_names.append(given)
        is_person = name not in no_people and script.is_person(name, seen)
        characters.append(
            Character(
                name,
                aliases=(*cues[1:], *full_names),
                named=is_person and (bool(given) or script.has_name(name, seen)),
                clues=seen.clues,
                is_person=is_person,
            )
        )
    return tuple(characters)


def _places(contents: Contents) -> set[str]:
    """Return where the slug lines say that scenes are set."""
    found = map(_PLACE.match, {turn.heading.upper() for turn in contents.turns})
    return {_BETWEEN_PLACES.split(match[1])[0] for match in found if match}


@dataclass(frozen=True)
class _Usage:
    """How a script uses its cues elsewhere."""

    turns: Counter[str]
    places: set[str]
    dialogue: str

    def is_person(self, cue: str, seen: Sightings) -> bool:
        if not is_a_person(cue):
            return self._is_nickname(cue, seen)
        if cue in self.places and is_a_name(cue) and seen.takes_article:
            return False
        is_described = any(clue.kind is ClueKind.NOUN for clue in seen.clues)
        return is_described or not seen.is_a_thing

    def has_name(self, cue: str, seen: Sightings) -> bool:
        words = words_of(cue)
        if not words or GROUP.search(cue):
            return False
        if len(cue) == 1:
            return is_a_name(cue) and self.turns[cue] >= _LEAST_TURNS_OF_AN_INITIAL
        if is_a_name(cue):
            return _keeps_its_name(words, seen)
        if cue.lower() in TITLES and any(is_first_name(n.split()[-1]) for n in seen.full_names):
            return True  # the QUEEN, introduced as QUEEN ELIZABETH
        if words[-1] in NOUNS or any(
            word[0].isdigit() or word.endswith("'s") or word in MODIFIERS for word in words
        ):
            return False
        if len(words) > 1:  # SARAH SAILOR
            is_first = is_first_name(words[0]) and not is_any_role(words[0])
            return len(words) == 2 and is_first and seen.mentions > 0 and not seen.after_article
        is_bare = not seen.after_article and seen.mentions >= _BARE_MENTIONS
        return (is_bare and (is_first_name(cue) or is_named(cue))) or self._is_nickname(cue, seen)

    def _is_nickname(self, cue: str, seen: Sightings) -> bool:
        """Someone is called Sailor or Radio if neither action nor speech gives it an article."""
        if seen.mentions < _BARE_MENTIONS or _BARE_MENTIONS * seen.after_article > seen.mentions:
            return False
        if not cue.isalpha() or cue.lower() in _NEVER_NICKNAMES:
            return False
        return self.dialogue.count(f", {cue.title()}") >= _LEAST_CALLS


def _keeps_its_name(words: list[str], seen: Sightings) -> bool:
    """What looks like a name is a role if the action mostly puts an article before it."""
    if not seen.takes_article or (words[0] in TITLES and len(words) > 1):
        return True
    if len(words) == 1 and seen.after_article >= _LEAST_ARTICLES_BEFORE_FIRST_NAME:
        return False
    return is_first_name(words[0])
