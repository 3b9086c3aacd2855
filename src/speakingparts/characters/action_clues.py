"""What a script's action lines and parentheticals show about each character."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from speakingparts.characters.cue_words import is_a_womans_name, may_be_part_of_name
from speakingparts.characters.first_names import is_first_name
from speakingparts.characters.things import is_about_a_ship, is_called_a_thing
from speakingparts.language.words import (
    MODIFIERS,
    NOUNS,
    PRONOUNS,
    TITLES,
    is_role,
    words_of,
)
from speakingparts.model import Clue, ClueKind, Gender

# "Her" before a noun is possessive, and usually about the subject. As an object it is not.
_OWN_PRONOUN = (
    r"(?:[Ss]?[Hh]e|[Hh]is|herself|himself)\b"
    r"|[Hh]er(?= [a-z])"
    r"(?! (?:an?|the|to|in|on|and|as|with|up|down|off|out|for|from|at|into|away|over)\b)"
)
_SIGN = re.compile(
    r"(?=[^\Wacdefijklnopqrtuvxyz]|[.!?])"  # passes over most letters at little cost
    rf"(?:\b(?:(?P<pronoun>{_OWN_PRONOUN})"
    r"|(?P<word>(?:(?:wo)?man|girl|boy|guy)\b|[^\W\da-z_][\w-]*(?:['’][^\W\d]{2,})?))|[.!?] )"
)
_PRONOUN = re.compile(rf"\b(?:{_OWN_PRONOUN})")
_WORD_BEFORE = re.compile(r"([^\W\d_][\w'’-]*)(\.?,?) $")
_WORD_AFTER = re.compile(r" ([A-Z][a-z]{0,2}[A-Z'’-]{2,})\b(?!['’]S)")
_SET_OFF = re.compile(r",| ?\(")
_APPOSITION = re.compile(r"(?: [A-Z][\w'’-]+)?(?: ?[,(]| -+| is an?\b)([^.;:!?]{0,90})")
_TITLED = re.compile(r"(M(?<!\wM)(?:r|ister|s|iss))\.? ([A-Z][\w-]+)")
_ARTICLES = frozenset({"the", "a", "an", "another"})
# After one of these, a description has moved on to someone else.
_END_OF_DESCRIPTION = frozenset(
    {"with", "to", "of", "at", "for", "by", "and", "who", "as", "from", "like", "beside"}
)
# A name's first mentions introduce it; later ones are followed by other people's descriptions.
_INTRODUCTIONS = 2
_LONGEST_WORD = 24
_NO_NAME_ENDINGS = ("LY", "ING", "ED")


@dataclass
class Sightings:
    """One character's traces in the action.

    Attributes:
        mentions: How often the action names the character.
        after_article: How many of those follow "the" or "a", as a role does.
        full_names: Longer names under which the character is introduced.
        signs: Counts of clues to gender.
        is_called_a_thing: Whether it is introduced as a machine or a ship.
        is_near_a_ship: Whether it follows "the" in a paragraph about a ship.
    """

    mentions: int = 0
    after_article: int = 0
    full_names: list[str] = field(default_factory=list)
    signs: Counter[tuple[ClueKind, Gender, str]] = field(default_factory=Counter)
    is_called_a_thing: bool = False
    is_near_a_ship: bool = False

    @property
    def takes_article(self) -> bool:
        return 2 * self.after_article > self.mentions

    @property
    def is_a_thing(self) -> bool:
        is_the_ship = self.is_near_a_ship and self.takes_article
        return self.is_called_a_thing or is_the_ship

    @property
    def clues(self) -> tuple[Clue, ...]:
        return tuple(Clue(*sign, count) for sign, count in self.signs.most_common())

    def pronouns_alone(self) -> "Sightings":
        signs = {sign: count for sign, count in self.signs.items() if sign[0] is ClueKind.PRONOUN}
        return Sightings(signs=Counter(signs))

    def saw_pronoun(self, pronoun: str) -> None:
        self.signs[ClueKind.PRONOUN, PRONOUNS[pronoun.lower()], pronoun.lower()] += 1


def find_sightings(
    names: Mapping[str, Sequence[str]],
    action: Sequence[str],
    directions: Iterable[tuple[str, str]],
    dialogue: str,
) -> dict[str, Sightings]:
    """Collect the traces of each character.

    Args:
        names: Each character's cues.
        action: The paragraphs of action.
        directions: Each parenthetical, with its speaker.
        dialogue: Everything that is spoken.
    """
    bearers: dict[str, set[str]] = defaultdict(set)
    for character, cues in names.items():
        for word in _identifying_words(cues):
            bearers[word].add(character)
    sightings: dict[str, Sightings] = {character: Sightings() for character in names}
    finder = _Finder(names, bearers, sightings, action=" ".join(action))
    for paragraph in action:
        finder.read(paragraph)
    for speaker, direction in directions:
        if speaker and not any(word in bearers for word in words_of(direction)):
            for pronoun in _PRONOUN.findall(direction):
                sightings[speaker].saw_pronoun(pronoun)
    # "Mrs. Hale" is usually not HALE but his wife, so only the other titles count.
    for title, surname in _TITLED.findall(dialogue):
        if (character := surname.upper()) in sightings:
            sightings[character].signs[ClueKind.ADDRESS, TITLES[title.lower()], title.lower()] += 1
    return sightings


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


def _may_name_a_ship(character: str) -> bool:
    """Ships have women's names. The GERMAN and the MASON are men."""
    word = character.partition(" ")[0]
    return is_a_womans_name(word) and may_be_part_of_name(word.lower())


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
        for sign in _SIGN.finditer(paragraph):
            if sign.lastgroup == "pronoun":
                people = current or earlier
                person = people[0] if len(set(people)) == 1 else None
                if person:
                    self.sightings[person].saw_pronoun(sign[0])
                current = current or [person]
            elif sign.lastgroup == "word":
                if (word := sign[0].lower()) in self.bearers and word != sign[0]:
                    current.append(self.mention(paragraph, sign, word))
                elif word in NOUNS:
                    current.append(None)
            elif current:
                earlier, current = current, []

    def mention(self, paragraph: str, sign: re.Match[str], word: str) -> str | None:
        """Note a mention and return whose it is, or None if it could be several people's."""
        before, mark = _word_before(paragraph, sign.start())
        lower, candidates = before.lower(), self.bearers[word]
        title = TITLES.get(lower, Gender.UNKNOWN) if before[:1].isupper() else Gender.UNKNOWN
        if len(candidates) > 1 or title is not Gender.UNKNOWN:
            fitting = {c for c in candidates if lower in words_of(c)}
            candidates = fitting or ({word.upper()} & candidates if lower != "mrs" else set())
        if len(candidates) != 1:
            return None
        (character,) = candidates
        seen = self.sightings[character]
        seen.mentions += 1
        if lower in _ARTICLES:
            seen.after_article += 1
            if (
                lower == "the"
                and seen.mentions <= _INTRODUCTIONS
                and _may_name_a_ship(character)
                and is_about_a_ship(paragraph)
            ):
                seen.is_near_a_ship = True
        elif " " in character and before.upper() in character.split():
            # The second word of "a STREET VENDOR" follows the article too.
            earlier, _ = _word_before(paragraph, sign.start() - len(before) - 1)
            seen.after_article += earlier.lower() in _ARTICLES
        if title is not Gender.UNKNOWN:
            seen.signs[ClueKind.ADDRESS, title, lower] += 1
        if seen.mentions <= _INTRODUCTIONS:
            self.introduction(character, paragraph, sign, before, mark)
        return character

    def introduction(
        self, character: str, paragraph: str, sign: re.Match[str], before: str, mark: str
    ) -> None:
        seen = self.sightings[character]
        after = _APPOSITION.match(paragraph, sign.end())
        described = (
            [before.lower()]
            if "." not in mark and before.lower() not in TITLES.keys() - NOUNS.keys()
            else []
        )
        for word in words_of(after[1]) if after else ():
            if word in _END_OF_DESCRIPTION:
                break
            described.append(word)
        if noun := next((word for word in described if word in NOUNS), None):
            seen.signs[ClueKind.NOUN, NOUNS[noun], noun] += 1

        if is_called_a_thing(paragraph, sign.start(), sign.end()):
            seen.is_called_a_thing = True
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
        if is_all_capitals and not _SET_OFF.match(paragraph, following.end()):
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
