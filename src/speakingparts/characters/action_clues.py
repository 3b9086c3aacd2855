"""Collects what a script's action and directions show about each character.

That is the pronouns and nouns that go with a name, its longer form, and whether it is a machine's
or a ship's.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from speakingparts.characters.first_names import is_a_womans_name, is_first_name
from speakingparts.characters.personhood import may_be_part_of_name
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import (
    MODIFIERS,
    NOUNS,
    PRONOUNS,
    TITLES,
    is_role,
    words_of,
)
from speakingparts.model import Clue, ClueKind, Gender

# A pronoun, a noun or a capitalised word, or the end of a sentence. A pattern that opens with a set
# of letters is searched for twice as fast, so each branch looks back at its first letter.
_SIGN = re.compile(
    r"[.!?bghmswA-ZÀ-ÖØ-ÞĀ-ӿ](?:(?<=[.!?]) |(?<!\w.)(?:"
    r"(?P<pronoun>(?<=[Ss])he\b|(?<=[Hh])(?:e|is|erself|imself)\b"
    # "Her" before a noun is possessive, and usually about the subject. As an object it is not.
    r"|(?<=[Hh])er(?= [a-z])"
    r"(?! (?:an?|the|to|in|on|and|as|with|up|down|off|out|for|from|at|into|away|over)\b))"
    r"|(?P<word>(?:(?<=w)oman|(?<=m)an|(?<=g)(?:irl|uy)|(?<=b)oy)\b"
    r"|(?<=[^a-z.!?])[\w-]*(?:['’][^\W\d]{2,})?)))"
)
_WORD_BEFORE = re.compile(r"([^\W\d_][\w'’-]*)(\.?,?) $")
_WORD_AFTER = re.compile(r" ([A-Z][a-z]{0,2}[A-Z'’-]{2,})\b(?!['’]S)")
_BEFORE_A_DESCRIPTION = re.compile(r",| ?\(")
_APPOSITION = re.compile(r"(?: [A-Z][\w'’-]+)?(?: ?[,(]| -+| is an?\b)([^.;:!?]{0,90})")
# In a direction, "his" or "her" is the speaker only before such words: not in "takes her hand".
_OWN_THINGS = "|".join(sorted(WORDS["own_things"]))
_OF_THE_SPEAKER = re.compile(
    rf"(?i)(?:^\W*|[.;] )(s?he)\b|\b(h(?:im|er)self|h(?:is|er)(?= (?:{_OWN_THINGS})\b))\b"
)
# Someone else is "him" or "her", or the subject of a later clause. Other pronouns may be theirs.
_OF_ANOTHER = re.compile(r"(?i)\bhim\b|\bher(?=\W*$|[,.;])|(?<=\w )s?he\b")
# A name's first mentions introduce it; later ones are followed by other people's descriptions.
_INTRODUCTIONS = 2
_LONGEST_WORD = 24
_NO_NAME_ENDINGS = ("LY", "ING", "ED")

_KINDS = "|".join(sorted(WORDS["minds"] | WORDS["vessels"]))
_THING = (
    rf"(?:{_KINDS}|a\.i\.?|artificial intelligence|smart speaker"
    r"|(?:operating|computer|navigation|security|home|ai) system|(?:computer|ai) (?:program|voice)"
    r"|(?:virtual|digital|voice|ai|smart home) assistant)"
)
_NO_ADJECTIVE = "|".join(
    sorted(WORDS["prepositions"] | {"a", "an", "the", "and", "who", "his", "her", "their"})
)
_PHRASE = rf"(?:an?|the|our|his|her|their|\w+['’]s) (?:(?!(?:{_NO_ADJECTIVE}) )[\w'’-]+ ){{0,3}}"
# "IRIS, the ship's computer,", but neither "Iris, a computer expert" nor "Iris, the computer on
# her lap,".
_SAID_AFTER = re.compile(
    rf"(?i)(?:(?:, | ?\(| ?[-–—]+ ?| is )(?:the voice of )?{_PHRASE}| ?\(){_THING}"
    r"(?= ?(?:[,.;:)–—]|--|- |$)| (?:that|which|whose|with an?|of|built|(?:on|in) the)\b)"
)
_SAID_BEFORE = re.compile(
    rf"(?i)\b{_PHRASE}{_THING}(?P<link>,? (?:called|named|known as)(?: the)?|,| ?[-–—]+|:|) ?$"
)
_PREFIX = re.compile(r"(?i)\b(?:U\.?S\.?S|[HR]\.?M\.?S|S\.S)\.? $")
_CLAUSE_END = re.compile(r"[.;!?,] ")
_SET_OFF = re.compile(r" ?(?:[,.;)–—]|--|$)(?! ?\d)")
_EXTENSION = re.compile(rf"(?i)[(\[](?:the |ship['’]s )?{_THING}(?: voice)?[)\]]")
_LAST_WORDS = WORDS["minds"].union(
    WORDS["vessels"],
    ("i", "intelligence", "speaker", "system", "program", "voice", "assistant"),
)
_NEAR = 90


@dataclass
class Sightings:
    """One character's traces in the action.

    Attributes:
        mentions: How often the action names the character.
        full_names: Longer names under which the character is introduced.
        signs: Counts of clues to gender.
        is_a_thing: Whether it is introduced as a machine or a ship.
    """

    mentions: int = 0
    full_names: list[str] = field(default_factory=list)
    signs: Counter[tuple[ClueKind, Gender, str]] = field(default_factory=Counter)
    is_a_thing: bool = False

    @property
    def clues(self) -> tuple[Clue, ...]:
        return tuple(Clue(*sign, count) for sign, count in self.signs.most_common())

    def saw_description(self, words: Iterable[str]) -> None:
        """Note the first noun for a woman or a man, before the words turn to someone else."""
        own = takewhile(lambda word: word not in WORDS["after_descriptions"], words)
        if noun := next((word for word in own if word in NOUNS), None):
            self.signs[ClueKind.NOUN, NOUNS[noun], noun] += 1

    def saw_pronoun(self, pronoun: str) -> None:
        self.signs[ClueKind.PRONOUN, PRONOUNS[pronoun.lower()], pronoun.lower()] += 1


def find_sightings(
    names: Mapping[str, Sequence[str]],
    action: Sequence[str],
    directions: Iterable[tuple[str, str]],
) -> dict[str, Sightings]:
    """Collect the traces of each character.

    Args:
        names: Each character's cues.
        action: The paragraphs of action.
        directions: Each parenthetical, with its speaker.
    """
    bearers: dict[str, set[str]] = defaultdict(set)
    for character, cues in names.items():
        for word in _identifying_words(cues):
            bearers[word].add(character)
    sightings: dict[str, Sightings] = {character: Sightings() for character in names}
    finder = _Finder(names, bearers, sightings, action=" ".join(action))
    for paragraph in action:
        finder.read(paragraph)
    paragraphs = set(action)
    for speaker, direction in directions:
        words = words_of(direction)
        if bearers.keys().isdisjoint(words):
            _read_direction(direction, words, sightings[speaker])
        elif words[0] in bearers and direction not in paragraphs:
            finder.read(direction)  # "(Ann shuts her book)" is action, whoever is speaking
    return sightings


def _read_direction(direction: str, words: Sequence[str], speaker: Sightings) -> None:
    """Take "(shuts her book)" and "(an old lady)" to be about the speaker."""
    people = [word for word in words if is_role(word)]
    if not people:
        is_alone = _OF_ANOTHER.search(direction) is None
        for subject, owner in _OF_THE_SPEAKER.findall(direction):
            if subject or is_alone:
                speaker.saw_pronoun(subject or owner)
    elif words[0] in ("a", "an") or len(words) == 1:
        opening = words_of(direction.partition(",")[0])
        if opening[-1:] == people[-1:] or not WORDS["after_descriptions"].isdisjoint(opening):
            speaker.saw_description(opening)


def _identifying_words(cues: Sequence[str]) -> set[str]:
    words = set()
    for parts in map(words_of, cues):
        if parts and not any(part.endswith("'s") or part == "and" for part in parts):
            words |= {parts[-1]} | {
                p for p in parts if len(p) > 2 and not is_role(p) and p not in MODIFIERS
            }
    return words


def _word_before(paragraph: str, place: int) -> tuple[str, str]:
    """Return the word before a place, and the stop or comma that follows it."""
    earliest = max(place - _LONGEST_WORD, 0)
    space = paragraph.rfind(" ", earliest, max(place - 1, 0))
    found = _WORD_BEFORE.search(paragraph, max(space + 1, earliest), place)
    return (found[1], found[2]) if found else ("", "")


@dataclass
class _Finder:
    names: Mapping[str, Sequence[str]]
    bearers: Mapping[str, set[str]]
    sightings: dict[str, Sightings]
    action: str

    def read(self, paragraph: str) -> None:
        """Give each pronoun to the one character of its sentence, or of the sentence before."""
        earlier: list[str | None] = []
        current: list[str | None] = []
        word_before = None
        for sign in _SIGN.finditer(paragraph):
            if sign.lastgroup == "pronoun":
                people = current or earlier
                person = people[0] if len(set(people)) == 1 else None
                if person:
                    self.sightings[person].saw_pronoun(sign[0])
                current = current or [person]
            elif sign.lastgroup == "word":
                if (word := sign[0].lower()) in self.bearers and word != sign[0]:
                    current.append(self.mention(paragraph, sign, word_before))
                elif word in NOUNS:
                    current.append(None)
                word_before = sign
            elif current:
                earlier, current = current, []

    def mention(
        self, paragraph: str, sign: re.Match[str], earlier: re.Match[str] | None
    ) -> str | None:
        """Note a mention and return whose it is, or None if it could be several people's.

        `earlier` is the last capitalised word, which may be its title or its first name.
        """
        word, before = sign[0].lower(), ""
        if earlier and paragraph[earlier.end() : sign.start()] in (" ", ". "):
            before = earlier[0].lower()
        candidates, title = self.bearers[word], TITLES.get(before, Gender.UNKNOWN)
        if len(candidates) > 1 or title is not Gender.UNKNOWN:
            fitting = {c for c in candidates if before in words_of(c)}
            candidates = fitting or ({word.upper()} & candidates if before != "mrs" else set())
        if len(candidates) != 1:
            return None
        (character,) = candidates
        seen = self.sightings[character]
        seen.mentions += 1
        if title is not Gender.UNKNOWN:
            seen.signs[ClueKind.ADDRESS, title, before] += 1
        if seen.mentions <= _INTRODUCTIONS:
            self.introduction(character, paragraph, sign)
        return character

    def introduction(self, character: str, paragraph: str, sign: re.Match[str]) -> None:
        """Note what the words around one of a name's first mentions say of its bearer."""
        seen = self.sightings[character]
        before, mark = _word_before(paragraph, sign.start())
        after = _APPOSITION.match(paragraph, sign.end())
        is_in_a_list = "," in mark and paragraph.startswith(" and ", sign.end())
        is_led = before.lower() in NOUNS and "." not in mark and not is_in_a_list
        leading = [before.lower()] if is_led else []
        seen.saw_description([*leading, *words_of(after[1] if after else "")])
        is_a_ship = before.lower() == "the" and _may_name_a_ship(character, paragraph)
        if is_a_ship or _is_called_a_thing(paragraph, sign.start(), sign.end()):
            seen.is_a_thing = True
        if sign[0].isupper() and sign[0] == character and not seen.full_names:
            seen.full_names.extend(self.full_names(paragraph, sign, "" if mark else before))

    def full_names(self, paragraph: str, sign: re.Match[str], before: str) -> list[str]:
        """Capitals mark a new name, except in action that is all in capitals."""
        cue, is_all_capitals = sign[0], paragraph.isupper()
        if before.isupper() and self.is_new_name(before) and not is_role(cue.lower()):
            is_unlikely = is_all_capitals or is_first_name(cue) or before.endswith(_NO_NAME_ENDINGS)
            if is_first_name(before) or not is_unlikely:
                return [f"{before} {cue}"]
        following = _WORD_AFTER.match(paragraph, sign.end())
        if not following or not self.is_new_name(following[1]):
            return []
        if is_all_capitals and not _BEFORE_A_DESCRIPTION.match(paragraph, following.end()):
            return []
        return [f"{cue} {following[1].upper()}"]

    def is_new_name(self, word: str) -> bool:
        lower = word.lower()
        if len(word) <= 2 or word.upper() in self.names or "'" in lower[-2:]:
            return False
        return may_be_part_of_name(lower) and not self.is_ordinary(lower)

    def is_ordinary(self, lower: str) -> bool:
        """Whether the action also has the word in lower case. Most names need only one search."""
        return lower in self.action and lower in self.lower_case_words

    @cached_property
    def lower_case_words(self) -> set[str]:
        return {word.strip(".,;:!?") for word in set(self.action.split()) if word.islower()}


def is_marked_as_thing(cue: str) -> bool:
    """Tell IRIS (COMPUTER) from IRIS (ON COMPUTER)."""
    found = _EXTENSION.search(cue)
    # ANN (SHUTTLE) says where she is.
    return found is not None and words_of(found[0])[-1] not in WORDS["vessels"]


def _is_called_a_thing(paragraph: str, start: int, end: int) -> bool:
    """Tell whether the words around the name at this place say that it is a machine or a ship."""
    before = paragraph[max(start - _NEAR, 0) : start]
    after = paragraph[end : end + _NEAR]
    if _SAID_AFTER.match(after) or _PREFIX.search(before[-8:]):
        return True
    if not _may_end_in_thing(before) or not (found := _SAID_BEFORE.search(before)):
        return False
    if found["link"].strip(", :-–—"):
        return True
    # "At the computer, IRIS, 30, types" says where she is, not what.
    opening = words_of(_CLAUSE_END.split(before[: found.start()])[-1])[:1]
    if any(word in WORDS["prepositions"] or word.endswith("ing") for word in opening):
        return False
    if any(word in NOUNS for word in words_of(after)[:5]):
        return False
    if not found["link"]:
        return paragraph[start:end].isupper() and not before.isupper()
    return _SET_OFF.match(after) is not None


def _may_name_a_ship(name: str, paragraph: str) -> bool:
    """Tell "the NORA" from "the MASON": a ship has a woman's name, and a deck or a hull."""
    is_nautical = not (WORDS["vessels"] | WORDS["aboard"]).isdisjoint(words_of(paragraph))
    return is_nautical and is_a_womans_name(name) and may_be_part_of_name(name.lower())


def _may_end_in_thing(before: str) -> bool:
    """A quick test that spares most names the slow pattern."""
    return not _LAST_WORDS.isdisjoint(words_of(before[-32:]))
