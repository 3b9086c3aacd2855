"""A transcript's characters: their labels, whether they are named people, and clues to gender."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from speakingparts.characters.action_clues import find_sightings
from speakingparts.characters.cue_variants import is_worth_an_alias, main_cues
from speakingparts.characters.labels import anonymous_among, is_one_name, is_phrase
from speakingparts.characters.names.cue_words import is_a_name, is_a_person
from speakingparts.characters.reveals import find_reveals
from speakingparts.model import Character, ClueKind, Turn

# Speech is searched for other bearers of a name. This is several films' worth, and bounds the time
# that a whole series takes.
_MOST_TURNS_SEARCHED = 5000
_SENTENCE = re.compile(r"[^.!?]+")
_FEMALE_PRONOUN = re.compile(r"(?i)\b(?:she|her|herself)\b")
_MALE_PRONOUN = re.compile(r"(?i)\b(?:he|him|his|himself)\b")


def as_labelled(turns: Sequence[Turn]) -> tuple[Character, ...]:
    """Make a character of each label, as the paper does."""
    speakers = _speakers(turns)
    anonymous = anonymous_among(speakers)
    return tuple(
        Character(who, named=is_one_name(who) and who not in anonymous) for who in speakers
    )


def as_people(
    turns: Sequence[Turn], things: Collection[str]
) -> tuple[list[Turn], tuple[Character, ...], list[str]]:
    """Make one character of each person's labels. Return the turns, the characters and notes.

    Args:
        turns: With one spelling of each label.
        things: The speakers whose labels said that they are machines, as "Iris (computer)" does.
    """
    merged = _variants(turns)
    reveals = find_reveals(
        [replace(t, speaker=merged[t.speaker]) if t.speaker in merged else t for t in turns]
    )
    merged |= reveals.merged
    aliases = defaultdict(list)
    for label, main in merged.items():
        if is_worth_an_alias(label, main):
            aliases[main].append(label)
    for role, name in reveals.given_names.items():
        aliases[role].append(name)
    speakers = _speakers(reveals.turns)
    anonymous = anonymous_among(speakers)
    characters = []
    for who in speakers:
        is_person = who not in things and is_a_person(who)
        has_name = who in reveals.given_names or (is_a_name(who) and not is_phrase(who))
        characters.append(
            Character(
                who,
                aliases=tuple(aliases[who]),
                named=is_person and has_name and who not in anonymous,
                is_person=is_person,
            )
        )
    spoken = [
        new if new.speaker == old.speaker else replace(new, cue=old.speaker)
        for old, new in zip(turns, reveals.turns, strict=True)
    ]
    return spoken, tuple(characters), _notes(turns, spoken)


def with_action_clues(
    characters: Sequence[Character], directions: Sequence[str]
) -> tuple[Character, ...]:
    """Add the pronouns of the directions between speeches, as those of a script's action.

    A script introduces its people and a transcript does not, so a noun beside a name is no clue.
    """
    names = {one.name.upper(): [one.name, *one.aliases] for one in characters}
    action = [_SENTENCE.sub(_without_rival_pronouns, direction) for direction in directions]
    sightings = find_sightings(names, action, directions=(), dialogue="")
    pronouns = {
        name: tuple(clue for clue in seen.clues if clue.kind is ClueKind.PRONOUN)
        for name, seen in sightings.items()
    }
    return tuple(replace(one, clues=pronouns[one.name.upper()]) for one in characters)


def _without_rival_pronouns(sentence: re.Match[str]) -> str:
    """In "Bo reaches for her but she bites him", one of the two is named only in the speeches."""
    if _FEMALE_PRONOUN.search(sentence[0]) and _MALE_PRONOUN.search(sentence[0]):
        return _FEMALE_PRONOUN.sub("", _MALE_PRONOUN.sub("", sentence[0]))
    return sentence[0]


def _speakers(turns: Sequence[Turn]) -> list[str]:
    counts = Counter(turn.speaker for turn in turns if turn.speaker)
    return [who for who, _ in counts.most_common()]


def _variants(turns: Sequence[Turn]) -> dict[str, str]:
    """Return the main label for each other one.

    A series has many guests of one first name, so two labels must meet in an episode.
    """
    episodes: dict[str, set[str]] = defaultdict(set)
    for who, episode in dict.fromkeys((turn.speaker, turn.episode) for turn in turns):
        episodes[who].add(episode)
    anonymous = anonymous_among(episodes.keys() - {""})
    written = {who.upper(): who for who in episodes if who and who not in anonymous}
    cue_of = {who: cue for cue, who in written.items()}
    cues = [cue_of[turn.speaker] for turn in turns if turn.speaker in cue_of]
    main_cue = main_cues(cues, " ".join(turn.text for turn in turns[:_MOST_TURNS_SEARCHED]))
    merged = {}
    for cue, main in main_cue.items():
        label, other = written[cue], written.get(main)
        if other and other != label and not episodes[label].isdisjoint(episodes[other]):
            merged[label] = other
    return merged


def _notes(before: Sequence[Turn], after: Sequence[Turn]) -> list[str]:
    pairs = ((old.speaker, new.speaker) for old, new in zip(before, after, strict=True))
    changes = {old: new for old, new in pairs if old != new}
    if not changes:
        return []
    old, new = next(iter(changes.items()))
    return [f"Took {len(changes)} label(s) for another speaker's, such as {old!r} for {new!r}."]
