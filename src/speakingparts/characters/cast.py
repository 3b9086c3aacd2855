"""From the cues of a screenplay, a play or a transcript to its characters.

`merge_cues` finds which cues are one person. `describe_cast` tells people from things and names
from roles, and collects the clues to gender that the action has.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from speakingparts.characters.action_clues import Sightings, find_sightings
from speakingparts.characters.cue_variants import GROUP, is_worth_an_alias, joint_cues, main_cues
from speakingparts.characters.cue_words import is_a_name, is_a_person, is_any_role
from speakingparts.characters.first_names import is_first_name
from speakingparts.characters.labels import anonymous_among, is_phrase
from speakingparts.characters.reveals import find_reveals
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import MODIFIERS, NOUNS, STAGE_ROLES, TITLES, is_named, words_of
from speakingparts.model import Character, Clue, ClueKind, Turn

# A word that is a role elsewhere, such as PORTER, is a surname after this many bare mentions.
_BARE_MENTIONS = 8
# "The SHIRLEY" once may be "the Shirley we knew".
_LEAST_ARTICLES_BEFORE_FIRST_NAME = 2
# A cue of one letter with fewer turns, and less of a share, is a mark in the margin.
_LEAST_TURNS_OF_AN_INITIAL, _SHARE_OF_AN_INITIAL = 8, 0.1
# Speeches that call someone so, with a capital letter.
_LEAST_CALLS = 3
# Speech is searched for names. This is several films' worth, and bounds the time of a whole series.
_MOST_TURNS_SEARCHED = 5000
_NEVER_NICKNAMES = WORDS["minds"] | WORDS["crowds"] | TITLES.keys() | NOUNS.keys()
_WITH_ARTICLE = re.compile(r"(?i)an? \w{3}")
_PLACE = re.compile(r"(?:INT|EXT)\b[\w./]* +(?:THE )?(.+)")
_BETWEEN_PLACES = re.compile(r" ?[-–—]+ |, ")


class Listed(NamedTuple):
    """What a work's own list of persons says of a speaker. `full_name` is empty for a role."""

    full_name: str
    is_machine: bool
    clues: tuple[Clue, ...]


@dataclass(frozen=True)
class Speakers:
    """Turns whose speakers are settled.

    Attributes:
        turns: Each keeps its own cue, where that is not the speaker's name.
        main_cue: The speaker for each cue.
        given_names: The names that roles give as their own.
    """

    turns: Sequence[Turn]
    main_cue: Mapping[str, str] = field(default_factory=dict)
    given_names: Mapping[str, str] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        changes = {t.cue: t.speaker for t in self.turns if t.cue not in ("", t.speaker)}
        return [
            f"Took {len(changes)} label(s) for another speaker's, such as {old!r} for {new!r}."
            for old, new in list(changes.items())[:1]
        ]


def merge_cues(turns: Sequence[Turn], action: str, distinct: Collection[str] = ()) -> Speakers:
    """Give one speaker all the cues of a person: SARAH, YOUNG SARAH, SARHA, and WOMAN who is Sarah.

    Args:
        turns: With their cues as speakers.
        action: What introduces people, and shows who else bears a name. Without any, speech does.
        distinct: Speakers who are known to be different people, as a list of persons has them.
    """
    main_cue = _variants(turns, action, distinct)
    reveals = find_reveals([_said_by(main_cue.get(t.speaker, t.speaker), t) for t in turns], action)
    main_cue = {cue: reveals.merged.get(main, main) for cue, main in main_cue.items()}
    spoken = [_said_by(new.speaker, old) for old, new in zip(turns, reveals.turns, strict=True)]
    return Speakers(spoken, main_cue, reveals.given_names)


def describe_cast(
    speakers: Speakers,
    action: Sequence[str],
    directions: Iterable[tuple[str, str]] = (),
    things: Collection[str] = (),
    listed: Mapping[str, Listed] | None = None,
    introduces_people: bool = True,
) -> tuple[Character, ...]:
    """Return the speakers as characters, those with most turns first.

    Args:
        speakers: What `merge_cues` gave.
        action: Its stretches.
        directions: Each direction within a speech, after its cue.
        things: The cues that say that they are machines, as "IRIS (COMPUTER)" does.
        listed: What a list of persons says of each speaker that it has.
        introduces_people: Whether the action says who someone is. A transcript's does not, so
            only its pronouns count.
    """
    turns, main_cue, listed = speakers.turns, speakers.main_cue, listed or {}
    counts = Counter(turn.speaker for turn in turns if turn.speaker)
    names = {speaker: [speaker] for speaker, _ in counts.most_common()}
    for cue, main in main_cue.items():
        if cue != main and main in names and is_worth_an_alias(cue, main):
            names[main].append(cue)
    dialogue = " ".join(turn.text for turn in turns[:_MOST_TURNS_SEARCHED])
    own = ((main_cue.get(cue, cue), text) for cue, text in directions)
    sightings = find_sightings(
        names={speaker.upper(): [cue.upper() for cue in cues] for speaker, cues in names.items()},
        action=action,
        directions=[(speaker.upper(), text) for speaker, text in own if speaker in names],
        dialogue=dialogue if introduces_people else "",
    )
    no_people = joint_cues([turn.speaker for turn in turns]) | {main_cue.get(c, c) for c in things}
    usage = _Usage(counts, _places(turns), dialogue, anonymous_among(counts))
    taken = {tuple(words_of(cue)) for cues in names.values() for cue in cues}
    characters = []
    for name, cues in names.items():
        seen, entry = sightings[name.upper()], listed.get(name)
        seen = seen if introduces_people else seen.pronouns_alone()
        given = entry.full_name if entry else speakers.given_names.get(name, "")
        longer = [given] if listed else [*seen.full_names, given]
        is_person = not (name in no_people or (entry and entry.is_machine)) and usage.is_person(
            name, seen
        )
        has_name = bool(given) or (entry is None and usage.has_name(name, seen))
        characters.append(
            Character(
                name,
                aliases=(*cues[1:], *(n for n in longer if n and tuple(words_of(n)) not in taken)),
                named=is_person and has_name,
                clues=(*(entry.clues if entry else ()), *_of_role(name, has_name), *seen.clues),
                is_person=is_person,
            )
        )
    return tuple(characters)


def _said_by(speaker: str, turn: Turn) -> Turn:
    if speaker == turn.speaker:
        return turn
    return replace(turn, speaker=speaker, cue=turn.cue or turn.speaker)


def _variants(turns: Sequence[Turn], action: str, distinct: Collection[str]) -> dict[str, str]:
    """Return the main cue for each. A series has many guests of one name, so two have to meet."""
    episodes: dict[str, set[str]] = defaultdict(set)
    for cue, episode in dict.fromkeys((turn.speaker, turn.episode) for turn in turns):
        episodes[cue].add(episode)
    anonymous = anonymous_among(episodes.keys() - {""})
    written = {cue.upper(): cue for cue in episodes if cue and cue not in anonymous}
    speeches = (
        key[0].upper() for key, _ in groupby(turns, lambda t: (t.speaker, t.scene, t.sub_scene))
    )
    text = action or " ".join(turn.text for turn in turns[:_MOST_TURNS_SEARCHED])
    main_cue = {}
    for key, main in main_cues([cue for cue in speeches if cue in written], text).items():
        cue = written[key]
        # Where no action introduces people, "Hold Voice" is not taken for the voice of a Hold.
        bare = (main if cue.isupper() else main.title()) if action or is_first_name(main) else cue
        other = written.get(main, bare)
        are_two = cue in distinct and other in distinct
        meet = other not in episodes or not episodes[cue].isdisjoint(episodes[other])
        main_cue[cue] = other if meet and not are_two else cue
    return main_cue


def _of_role(name: str, has_name: bool) -> tuple[Clue, ...]:
    """Return the gender of a role such as ABBESS. The step `gender` knows the common nouns."""
    role = next(reversed(words_of(name)), "")
    is_telling = role in STAGE_ROLES and role not in NOUNS and not has_name
    return (Clue(ClueKind.NOUN, STAGE_ROLES[role], role),) if is_telling else ()


def _places(turns: Iterable[Turn]) -> set[str]:
    """Return where the slug lines say that scenes are set."""
    found = map(_PLACE.match, {turn.heading.upper() for turn in turns})
    return {_BETWEEN_PLACES.split(match[1])[0] for match in found if match}


@dataclass(frozen=True)
class _Usage:
    """How a script uses its cues elsewhere."""

    turns: Counter[str]
    places: set[str]
    dialogue: str
    anonymous: Collection[str]

    def is_person(self, cue: str, seen: Sightings) -> bool:
        if not is_a_person(cue.partition("(")[0] or cue):
            return self._is_nickname(cue, seen)
        if cue.upper() in self.places and is_a_name(cue) and seen.takes_article:
            return False
        is_described = any(clue.kind is ClueKind.NOUN for clue in seen.clues)
        return is_described or not seen.is_a_thing

    def has_name(self, cue: str, seen: Sightings) -> bool:
        if cue in self.anonymous:
            return False
        cue = cue.partition("(")[0].strip()
        words = words_of(cue)
        if not words or (cue.isupper() and GROUP.search(cue)) or is_phrase(cue):
            return False
        if len(cue) == 1:
            enough = min(_LEAST_TURNS_OF_AN_INITIAL, _SHARE_OF_AN_INITIAL * self.turns.total())
            return is_a_name(cue) and self.turns[cue] >= enough
        if is_a_name(cue):
            return self._keeps_its_name(cue, words, seen)
        return self._is_used_as_a_name(cue, words, seen)

    def _keeps_its_name(self, cue: str, words: list[str], seen: Sightings) -> bool:
        """What looks like a name is a role if it, or mostly the action, has an article."""
        if _WITH_ARTICLE.match(cue):
            return False
        if len(words) == 1 and words[0].removesuffix("s") in WORDS["roles_or_names"]:
            is_bare = seen.mentions - 2 * seen.after_article >= _LEAST_CALLS
            return is_bare or (not seen.takes_article and f" {cue.title()}" in self.dialogue)
        if not seen.takes_article or (words[0] in TITLES and len(words) > 1):
            return True
        if len(words) == 1 and seen.after_article >= _LEAST_ARTICLES_BEFORE_FIRST_NAME:
            return False
        return is_first_name(words[0])

    def _is_used_as_a_name(self, cue: str, words: list[str], seen: Sightings) -> bool:
        """What looks like a role is a name if the text treats it as one."""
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
