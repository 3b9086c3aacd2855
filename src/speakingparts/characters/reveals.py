"""Speakers who go by a description until the text gives their name: WOMAN, then ALICE.

WOMAN in another scene is likely to be another woman, so only the turns near the reveal are hers.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from speakingparts.characters.first_names import is_first_name
from speakingparts.characters.labels import anonymous_among
from speakingparts.characters.personhood import is_a_name, is_a_person, is_any_role
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import words_of
from speakingparts.model import Turn

_NAME = r"(?P<name>[A-Z][\w-]++(?: [A-Z][\w-]++)?+)(?!['’]|\. [A-Z]\w+['’])"
_OWN_NAME = re.compile(
    rf"(?:^|[.,!] )(?:I['’]m|I am|(?:My|my|The) name(?: is|['’]s)|[Cc]all me) {_NAME}(?=[.,!]|$)"
)
_REVEAL = re.compile(
    r" (?:is(?: revealed (?:to be|as))?|turns out to be|know (?:her |him )?as|IS) "
    rf"{_NAME}(?= ?[.,;(–—-]|$)"
)
# "My mum Claire", "her husband, Tom,".
_NAMED_RELATIVE = re.compile(
    rf"\b(?:[Mm]y|[Hh]is|[Hh]er|[Oo]ur|[Tt]heir) (?P<role>[A-Za-z]{{3,11}}),? {_NAME}(?=[,.]| and )"
)
_SENTENCE_END = re.compile(r"[.!?]+ | -+ |[–—]")
# "The woman", "the woman from the pier", "the woman's name", "the woman, whom we will".
_SUBJECT = re.compile(
    r"(?i)(?:^|, | and | that | but )(?:the|this|that|an?) (?P<role>[\w -]{3,40}?)"
    r"(?: from [\w ]{3,30}|['’]s name|,? whom? we\b[\w'’ ]{0,20})?$"
)
_PRONOUN_SUBJECT = re.compile(r"(?i)this|s?he|(?:her|his) name|we\b[\w'’ ]{0,20}")
_OPENING_DESCRIPTION = re.compile(
    r"(?i)(?:the|an?) (?P<role>(?:\w+ )?(?:woman|man|girl|boy|stranger|figure))\b(?!['’])"
)
_LONGEST_SUBJECT = 160
# The name may follow the description by this many scenes.
_MOST_SCENES_BETWEEN = 2

_Scenes = dict[int, list[int]]  # the places of a speaker's turns, by scene


@dataclass(frozen=True)
class Reveals:
    """What the reveals of a work come to.

    Attributes:
        turns: With names in place of descriptions.
        merged: The name for each description that has no turn left.
        given_names: The name of each description whose name is never a cue.
    """

    turns: list[Turn]
    merged: dict[str, str]
    given_names: dict[str, str]


def find_reveals(turns: Sequence[Turn], action: str = "") -> Reveals:
    """Follow "I'm Alice" in a role's speech, and "The woman is ALICE" in the action."""
    places: dict[str, _Scenes] = defaultdict(dict)
    for place, turn in enumerate(turns):
        places[turn.speaker].setdefault(turn.scene, []).append(place)
    roles = {who.upper(): who for who in places if _is_a_description(who)}
    names = {who.upper(): who for who in places if is_a_name(who)}
    revealed: dict[tuple[str, int], str] = {}
    given_names = {}
    for role, scene, said in _said_by_roles(turns, {who: places[who] for who in roles.values()}):
        if name := _speaker_called(said, names):
            revealed[role, scene] = name
        elif len(places[role]) == 1 and is_first_name(said.split()[0]):
            given_names[role] = said.upper() if role.isupper() else said
    given_names = dict(_named_relatives(action, roles, names)) | given_names
    for role, name in _said_in_action(action, roles, names):
        first = min(places[name])
        for scene in range(first - _MOST_SCENES_BETWEEN, first + 1):
            if scene in places[role]:
                revealed[role, scene] = name

    renamed, last_name = list(turns), {}
    for (role, scene), name in revealed.items():
        # Whoever goes on speaking as WOMAN once ALICE has spoken is someone else.
        if scene in places[name] and places[name][scene][0] < places[role][scene][-1]:
            continue
        for place in places[role].pop(scene):
            renamed[place] = replace(turns[place], speaker=name)
        last_name[role] = name
    merged = {role: name for role, name in last_name.items() if not places[role]}
    return Reveals(renamed, merged, given_names)


def _is_a_description(label: str) -> bool:
    words = words_of(label)
    has_role = any(map(is_any_role, words)) and not anonymous_among([label])
    return has_role and not is_a_name(label) and is_a_person(label)


def _speaker_called(said: str, names: Mapping[str, str]) -> str | None:
    return names.get(said.upper()) or names.get(said.split()[0].upper())


def _said_by_roles(
    turns: Sequence[Turn], roles: Mapping[str, _Scenes]
) -> Iterator[tuple[str, int, str]]:
    """Yield each role with a scene and the one name that it gives as its own there."""
    for role, scenes in roles.items():
        for scene, places in scenes.items():
            said = {own["name"] for p in places for own in _OWN_NAME.finditer(turns[p].text)}
            if len(said) == 1 and is_a_name(name := said.pop()):
                yield role, scene, name


def _said_in_action(
    action: str, roles: Mapping[str, str], names: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    for reveal in _REVEAL.finditer(action):
        if name := _speaker_called(reveal["name"], names):
            start = max(reveal.start() - _LONGEST_SUBJECT, 0)
            if role := roles.get(_subject(action[start : reveal.start()]).upper()):
                yield role, name


def _named_relatives(
    action: str, roles: Mapping[str, str], names: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Yield each role such as MUM with the first name that the action gives it, if only one."""
    relatives = {role.lower() for role in roles} & WORDS["relatives"]
    given = defaultdict(set)
    for found in _NAMED_RELATIVE.finditer(action) if relatives else ():
        if found["role"].lower() in relatives and is_first_name(found["name"].split()[0]):
            given[roles[found["role"].upper()]].add(found["name"].title())
    for role, (name, *others) in given.items():
        if not others and not _speaker_called(name, names):
            yield role, name.upper() if role.isupper() else name


def _subject(before: str) -> str:
    """Return who is meant by the words before "is ALICE", or by the sentence before "This is"."""
    *earlier, sentence = _SENTENCE_END.split(before)
    if found := _SUBJECT.search(sentence):
        return found["role"]
    if not earlier or not _PRONOUN_SUBJECT.fullmatch(sentence):
        return ""
    found = _OPENING_DESCRIPTION.match(earlier[-1])
    if not found or any(map(is_any_role, words_of(earlier[-1][found.end() :]))):
        return ""
    return found["role"]
