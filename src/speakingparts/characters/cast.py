"""From the cues of a screenplay, a play or a transcript to its characters.

`merge_cues` finds which cues are one person. `describe_cast` tells people from things and names
from roles, and collects the clues to gender that the action has.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from speakingparts.characters.action_clues import Sightings, find_sightings
from speakingparts.characters.cue_variants import is_worth_an_alias, joint_cues, main_cues
from speakingparts.characters.first_names import is_first_name
from speakingparts.characters.labels import anonymous_among
from speakingparts.characters.personhood import (
    MOST_TURNS_SEARCHED,
    Personhood,
    Usage,
    load_personhood_model,
)
from speakingparts.characters.reveals import find_reveals
from speakingparts.language.sentences import apart_from_directions
from speakingparts.language.words import NOUNS, STAGE_ROLES, words_of
from speakingparts.model import Character, Clue, ClueKind, Turn

_NAMED, _UNNAMED, _NO_PERSON = Personhood(1, 1), Personhood(1, 0), Personhood(0, 0)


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
        introduces_people: Whether capitals in the action mark a new name. A transcript's do not.
    """
    turns, main_cue, listed = speakers.turns, speakers.main_cue, listed or {}
    counts = Counter(turn.speaker for turn in turns if turn.speaker)
    names = {speaker: [speaker] for speaker, _ in counts.most_common()}
    for cue, main in main_cue.items():
        if cue != main and main in names and is_worth_an_alias(cue, main):
            names[main].append(cue)
    # A speech may have kept its directions, in brackets.
    bracketed = (turn for turn in turns if "(" in turn.text or "[" in turn.text)
    inline = [(t.speaker, text) for t in bracketed for text in apart_from_directions(t.text)[1]]
    own = [*((main_cue.get(cue, cue), text) for cue, text in directions), *inline]
    sightings = find_sightings(
        names={speaker.upper(): [cue.upper() for cue in cues] for speaker, cues in names.items()},
        action=action,
        directions=[(speaker.upper(), text) for speaker, text in own if speaker in names],
    )
    no_people = joint_cues([turn.speaker for turn in turns]) | {main_cue.get(c, c) for c in things}
    usage, anonymous = Usage(turns, " ".join(action)), anonymous_among(counts)
    taken = {tuple(words_of(cue)) for cues in names.values() for cue in cues}
    characters = []
    for name, cues in names.items():
        seen, entry = sightings[name.upper()], listed.get(name)
        given = entry.full_name if entry else speakers.given_names.get(name, "")
        longer = [*seen.full_names, given] if introduces_people and not listed else [given]
        # What the text says outright comes before what the model makes of it.
        if name in no_people or (entry and entry.is_machine) or _is_only_a_thing(seen):
            who = _NO_PERSON
        elif given:
            who = _NAMED
        elif name in anonymous:
            who = _UNNAMED
        else:
            who = load_personhood_model()(name, usage)
        characters.append(
            Character(
                name,
                aliases=(*cues[1:], *(n for n in longer if n and tuple(words_of(n)) not in taken)),
                named=who.is_named,
                clues=(*(entry.clues if entry else ()), *_of_role(name, who.is_named), *seen.clues),
                is_person=who.is_person,
                p_named=round(who.p_named, 3),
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
    text = action or " ".join(turn.text for turn in turns[:MOST_TURNS_SEARCHED])
    main_cue = {}
    for key, main in main_cues([cue for cue in speeches if cue in written], text).items():
        cue = written[key]
        # Where no action introduces people, "Hold Voice" is not taken for the voice of a Hold.
        is_shortened = bool(action) or is_first_name(main) or "/" in cue
        bare = (main if cue.isupper() else main.title()) if is_shortened else cue
        other = written.get(main, bare)
        are_two = cue in distinct and other in distinct
        meet = other not in episodes or not episodes[cue].isdisjoint(episodes[other])
        main_cue[cue] = other if meet and not are_two else cue
    return main_cue


def _is_only_a_thing(seen: Sightings) -> bool:
    return seen.is_a_thing and not any(clue.kind is ClueKind.NOUN for clue in seen.clues)


def _of_role(name: str, has_name: bool) -> tuple[Clue, ...]:
    """Return the gender of a role such as ABBESS. The step `gender` knows the common nouns."""
    role = next(reversed(words_of(name)), "")
    is_telling = role in STAGE_ROLES and role not in NOUNS and not has_name
    return (Clue(ClueKind.NOUN, STAGE_ROLES[role], role),) if is_telling else ()
