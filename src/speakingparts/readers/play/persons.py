"""A play's list of persons, and what it and the directions tell the builder of the cast."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from speakingparts.characters.cast import Listed, Speakers, describe_cast, merge_cues
from speakingparts.characters.personhood import is_a_name
from speakingparts.files.text import fold_space
from speakingparts.language import words as names
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import ARTICLES, PLURALS, TITLES, any_of, name_words, words_of
from speakingparts.model import Character, Clue, ClueKind, Gender, Turn
from speakingparts.readers.play.elements import Direction, PlayPart

Words = tuple[str, ...]

_GENDERED_NOUNS = names.NOUNS | names.STAGE_ROLES
_ROLES = WORDS["stage_roles"].union(_GENDERED_NOUNS)


def is_role(word: str) -> bool:
    """Tell whether a lower-case word says what someone in a play is, rather than who."""
    return names.is_role(word) or word in _ROLES or word.removesuffix("s") in _ROLES


_END_OF_NAME = re.compile(
    r"[,(\[:;{}\t—–]|--| - |  |\.\.|\. \.|(?<=[A-Z]{4}) (?=[A-Z][a-z]{2}|An? [a-z])"
    rf"| (?!{any_of(WORDS['links_in_cues'] - {'and'})} [A-Z])(?=[a-z])"
)
_STOP = re.compile(r"(\w+)\. ")
# The actor stands after leaders, or in a column of their own.
_ACTOR = re.compile(
    r"(?i)(?:\.\.\.|\. \. |\t|  |[:)] )[. \t]*+(?:(mr|mrs|miss|ms|master)\b(?![\w .]{1,30}['’]s))?"
)
_NEXT_IN_CAPITALS = re.compile(r"(?:,|,? and) ([A-Z][A-Z .'’-]{2,40}?)(?=,| and |\.?$)")
# After one of these, a description has moved on to someone else.
_END_OF_DESCRIPTION = frozenset(
    {"to", "of", "with", "on", "upon", "at", "for", "by", "in", "who", "whose", "from", "as"}
    | {"attending", "serving", "loves", "loving", "against", "under"}
)
# As in "JO (f, 30s)". With a stop, M is Monsieur.
_LETTER = re.compile(r"(?i)(?<![\w'’./])[fm](?=[,)]|$| \d)")
_LETTERS = {"f": Gender.FEMALE, "m": Gender.MALE}
_LONGEST_ENTRY = 300
_MOST_WORDS_OF_A_NAME = 7

_MARRIED_TITLES = frozenset({"mrs", "lady", "madame", "mme", "mistress", "frau", "signora"})


@dataclass(frozen=True)
class ListedPerson:
    """An entry of the list.

    Attributes:
        name: As printed.
        description: What follows the name, without the actor.
        group: The gender of a subheading above it, such as WOMEN.
        actors_title: Mr or Miss, in lower case. It is a weak clue, as women played boys.
    """

    name: str
    description: str = ""
    group: Gender = Gender.UNKNOWN
    actors_title: str = ""

    @property
    def words(self) -> Words:
        return name_words(self.name)

    @property
    def is_named(self) -> bool:
        """False for "A Soothsayer"."""
        return words_of(self.name)[0] not in ARTICLES

    @property
    def own_description(self) -> list[str]:
        """The words about this person: "nephew" in "Mrs. Pike's nephew, in love with a maid"."""
        words = list(takewhile(lambda w: w not in _END_OF_DESCRIPTION, words_of(self.description)))
        owners = [index for index, word in enumerate(words) if word.endswith("'s")]
        return words[owners[-1] + 1 :] if owners else words

    @property
    def clues(self) -> tuple[Clue, ...]:
        letters = _LETTER.findall(self.description)
        signs = [
            *((word, TITLES.get(word)) for word in self.words[:-1]),
            *((w, _GENDERED_NOUNS.get(w) or PLURALS.get(w)) for w in self.own_description),
            *((letter.upper(), _LETTERS[letter.lower()]) for letter in letters),
            *_patronymics(self.words),
            (f"among the {self.group} parts", self.group),
        ]
        for word, gender in signs:
            if gender in (Gender.FEMALE, Gender.MALE):
                return (Clue(ClueKind.LISTED, gender, word),)
        if title := self.actors_title:
            return (Clue(ClueKind.NOUN, TITLES[title], f"played by a {title.title()}"),)
        return ()


def _patronymics(words: Sequence[str]) -> Iterator[tuple[str, Gender]]:
    """Yield patronymics with their gender. One in -vich that ends the name may be a surname."""
    for word in words[1:]:
        if word.endswith(("ovna", "evna", "ichna")):
            yield word, Gender.FEMALE
        elif word.endswith(("vich", "vitch")) and word != words[-1]:
            yield word, Gender.MALE


def read_persons(entries: Iterable[str]) -> list[ListedPerson]:
    """Read a list that has an entry on each line."""
    persons: list[ListedPerson] = []
    group = Gender.UNKNOWN
    for entry in entries:
        text = re.sub(r"[_*]", "", entry[:_LONGEST_ENTRY]).strip(" \t•-")
        words = name_words(text)
        if words in (("men",), ("women",)):
            group = PLURALS[words[0]]
        elif text[:1].isupper():
            persons += _persons_in(text, group)
    in_capitals = [person for person in persons if person.name[-2:].isupper()]
    if 2 * len(in_capitals) > len(persons):  # the rest are wrapped lines, or roles
        return [p for p in persons if p.name[-2:].isupper() or not p.is_named]
    return persons


def _persons_in(entry: str, group: Gender) -> Iterator[ListedPerson]:
    ends = [match.start() for match in _END_OF_NAME.finditer(entry)]
    ends += [
        match.end(1)
        for match in _STOP.finditer(entry)
        if len(match[1]) > 1 and match[1].lower() not in WORDS["shortened_titles"]
    ]
    end = min(ends, default=len(entry))
    listed = [entry[:end]]
    while listed[0].isupper() and (more := _NEXT_IN_CAPITALS.match(entry, end)):
        if any(map(is_role, words_of(more[1]))) or "." in more[1][:2]:
            break
        listed.append(more[1])
        end = more.end()
    description, actors_title = _without_actor(entry[end:])
    for name in listed:
        if 0 < len(words_of(name)) <= _MOST_WORDS_OF_A_NAME:
            yield ListedPerson(
                _without_courtesies(name), fold_space(description), group, actors_title
            )


def _without_actor(rest: str) -> tuple[str, str]:
    """Return the description, and the actor's title. A column may hold either."""
    for gap in _ACTOR.finditer(rest):
        if gap[1]:
            return rest[: gap.start()], gap[1].lower()
        if gap[0][0] == "." and rest[gap.end() :].isupper():
            return rest[: gap.start()], ""
    return rest, ""


def _without_courtesies(name: str) -> str:
    words = name.rstrip(". ").split()
    plain = list(dropwhile(lambda word: word.lower().rstrip(".") in WORDS["courtesies"], words))
    return " ".join(plain if len(plain) > 1 else words)


def match_persons(
    speakers: Sequence[str], persons: Sequence[ListedPerson]
) -> dict[str, ListedPerson]:
    """Find each speaker's entry, where only one can be meant."""
    bearers: dict[str, dict[Words, ListedPerson]] = defaultdict(dict)
    for person in persons:
        for word in person.words:
            bearers[word].setdefault(person.words, person)
    options = {}
    for speaker in speakers:
        if words := name_words(speaker):
            sharing = bearers[words[-1]]
            if words in sharing:
                options[speaker] = [sharing[words]]
            else:
                options[speaker] = [p for p in sharing.values() if _may_be_called(p, words)]
    taken = {found[0] for found in options.values() if len(found) == 1}
    matches = {}
    for speaker, found in options.items():
        if len(found) > 1:
            found = [person for person in found if person not in taken]
        if len(found) == 1:
            matches[speaker] = found[0]
    return _by_role(speakers, persons, set(matches.values())) | matches


def _may_be_called(person: ListedPerson, words: Words) -> bool:
    """HALE is not Mrs. Hale, and MRS. HALE is not Tom Hale."""
    if not set(words) <= set(person.words):
        return False
    by_surname = words == person.words[-1:]
    return not (by_surname and person.words[0] in _MARRIED_TITLES)


def _by_role(
    speakers: Sequence[str], persons: Sequence[ListedPerson], taken: set[ListedPerson]
) -> dict[str, ListedPerson]:
    """NURSE is "Anne, their nurse", if she is the only nurse and has no cue of her own."""
    holders: dict[Words, set[ListedPerson]] = defaultdict(set)
    for person in persons:
        for word in filter(is_role, person.own_description):
            holders[word,].add(person)
    found = {speaker: holders[name_words(speaker)] for speaker in speakers}
    return {
        speaker: next(iter(people))
        for speaker, people in found.items()
        if len(people) == 1 and people.isdisjoint(taken)
    }


_JOINT = re.compile(r"(?i) and |[&/,]")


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
    directions = [(p.speaker, p.text) for p in parts if isinstance(p, Direction)]
    listed = {name: _listed(person) for name, person in _entries(speakers.turns, persons).items()}
    return describe_cast(speakers, [text for _, text in directions], directions, listed=listed)


def _entries(turns: Sequence[Turn], persons: Sequence[ListedPerson]) -> Mapping[str, ListedPerson]:
    speakers = dict.fromkeys(turn.speaker for turn in turns)
    return match_persons([name for name in speakers if not _JOINT.search(name)], persons)


def _listed(person: ListedPerson) -> Listed:
    is_machine = not WORDS["minds"].isdisjoint(person.own_description[-1:])
    return Listed(person.name if is_a_name(person.name) else "", is_machine, person.clues)
