"""What may be true of a work though it was read otherwise, how likely it is, and how to ask it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, partial
from itertools import chain
from typing import ClassVar

from rapidfuzz.distance import OSA

from speakingparts.bechdel.verdict import Question, QuestionKind
from speakingparts.characters import corrections
from speakingparts.characters.first_names import gender_of_first_name, is_first_name
from speakingparts.characters.mentions import Bearers
from speakingparts.language.lexicon import WORDS
from speakingparts.language.sentences import NAME
from speakingparts.language.words import TITLES, proper_words, words_of
from speakingparts.model import Character, Gender, Kind, Turn, Work
from speakingparts.model.characters import GenderSource

# A less likely answer is not asked about. Nearly every verdict hangs on something that unlikely.
PLAUSIBLE = 0.1
# The model of names is unsure of many that no reader would doubt, so there it takes more.
_PLAUSIBLE_OF_A_NAME = 0.25
# About this share of those who speak in films are women.
WOMEN = 0.3
_EVEN = 0.5
# A role with this many turns is a part, which the story may well name. A waitress has a few.
_TURNS_OF_A_PART = 30
_SHORTEST_MISTYPED = 5


@dataclass(frozen=True)
class Answer:
    """A supposition about the character `name`, and roughly how likely it is."""

    name: str
    _: KW_ONLY
    chance: float = 1.0
    changes_turns: ClassVar[bool] = False

    @property
    def question(self) -> Question:
        raise NotImplementedError

    def of_character(self, character: Character) -> Character | None:
        """Return the character `name` as this answer has them, or None if they are no more."""
        return character

    def of_turn(self, turn: Turn) -> Turn:
        return turn


class IsWoman(Answer):
    """Someone whose gender is unknown or uncertain is a woman."""

    @property
    def question(self) -> Question:
        return Question(f"Is {self.name} a woman?", QuestionKind.GENDER, names=(self.name,))

    def of_character(self, character: Character) -> Character:
        return replace(character, gender=Gender.FEMALE, confidence=None)


class IsMan(Answer):
    """Someone whose gender is unknown is a man."""

    @property
    def question(self) -> Question:
        return Question(
            f"Is {self.name} a man?", QuestionKind.GENDER, names=(self.name,), supposes=Gender.MALE
        )

    def of_character(self, character: Character) -> Character:
        return replace(character, gender=Gender.MALE)


class IsNoWoman(IsMan):
    """Someone who was taken for a woman is a man."""

    @property
    def question(self) -> Question:
        return IsWoman(self.name).question


class IsNamed(Answer):
    """A woman who goes by a role has a name."""

    @property
    def question(self) -> Question:
        text = f"Is {self.name} named in the story?"
        return Question(text, QuestionKind.NAMED, names=(self.name,))

    def of_character(self, character: Character) -> Character:
        return replace(character, named=True, gender=Gender.FEMALE, confidence=None)


class IsUnnamed(IsNamed):
    """What was taken for a woman's name is a role, or no person at all."""

    def of_character(self, character: Character) -> Character:
        return replace(character, named=False)


class IsNamedWoman(IsNamed):
    """Someone with neither a name nor a known gender is a named woman."""

    @property
    def question(self) -> Question:
        return Question(f"Is {self.name} a named woman?", QuestionKind.NAMED, names=(self.name,))


@dataclass(frozen=True)
class IsAliasOf(Answer):
    """Two cues are one person."""

    other: str
    changes_turns = True

    @property
    def question(self) -> Question:
        text = f"Are {self.other} and {self.name} one person?"
        return Question(text, QuestionKind.SAME_PERSON, names=(self.other, self.name))

    def of_character(self, character: Character) -> None:
        return None

    def of_turn(self, turn: Turn) -> Turn:
        return replace(turn, speaker=self.other) if turn.speaker == self.name else turn


@dataclass(frozen=True)
class Speaks(Answer):
    """A turn whose speaker is estimated is this character's."""

    turn: Turn
    changes_turns = True

    @property
    def question(self) -> Question:
        text = f"Does {self.name} speak the words at {self.turn.place}?"
        return Question(text, QuestionKind.SPEAKER, names=(self.name,), turn_id=self.turn.id)

    def of_turn(self, turn: Turn) -> Turn:
        if turn.id != self.turn.id:
            return turn
        return replace(turn, speaker=self.name, confidence=None)


@dataclass(frozen=True)
class Supposition:
    """Answers to try together. The first is the one to ask about.

    Attributes:
        answers: At most one about each character.
        scenes: The only ones in which they can make a difference, or None for the whole work.
    """

    answers: Sequence[Answer]
    scenes: Sequence[int] | None = None


def might_count(work: Work, named_only: bool) -> dict[str, Answer]:
    """Return the speakers who may be women who count but do not, those who speak most first."""
    turns = Counter(turn.speaker for turn in work.turns)
    speakers = sorted((c for c in work.characters if turns[c.name]), key=lambda c: -turns[c.name])
    has_a_spare_name = cache(partial(_has_a_spare_name, work))
    names_mislead = _is_mostly_unknown(speakers, turns)
    answers: list[Answer] = []
    for speaker in speakers:
        chance = _chance_of_woman(speaker, names_mislead)
        if speaker.is_person and (speaker.named or not named_only):
            if speaker.gender is not Gender.FEMALE:
                counts = _chance_of_a_name(speaker) if named_only else 1
                answers.append(IsWoman(speaker.name, chance=chance * counts))
        else:
            # Nobody wonders about a speaker who shows neither a name nor a woman.
            named = _chance_of_a_name(speaker) if speaker.gender is Gender.FEMALE else 0
            if _may_be_named_elsewhere(speaker, turns[speaker.name], work) and has_a_spare_name():
                named = max(named, _EVEN)
            kind = IsNamed if speaker.gender is Gender.FEMALE else IsNamedWoman
            answers.append(kind(speaker.name, chance=chance * named))
    return {answer.name: answer for answer in answers if answer.chance >= PLAUSIBLE}


def might_be_man(character: Character) -> Answer | None:
    """Return that answer, if it is plausible of someone who was not taken for a man."""
    if character.gender is Gender.UNKNOWN and character.is_person:
        return IsMan(character.name, chance=1 - WOMEN)
    if character.gender is Gender.FEMALE and chance_of_error(character) >= PLAUSIBLE:
        return IsNoWoman(character.name, chance=chance_of_error(character))
    return None


def might_be_unnamed(character: Character) -> Answer | None:
    """Return that answer, if it is plausible of someone who was taken to have a name."""
    chance = 1 - _chance_of_a_name(character)
    return IsUnnamed(character.name, chance=chance) if chance >= _PLAUSIBLE_OF_A_NAME else None


def might_be_one(first: Character, second: Character, converse: bool) -> bool:
    """Tell whether two women's names may be one person's. `converse` says that they talk.

    >>> pairs = [("ANNA", "YOUNG ANNA"), ("MRS. HALE", "MISS HALE"), ("ANNA HALE", "MARY HALE")]
    >>> [might_be_one(Character(a), Character(b), converse=True) for a, b in pairs]
    [True, False, False]
    """
    if second.name in first.distinct_from:
        return False
    if all(c.gender_from in (GenderSource.FILE, GenderSource.TABLE) for c in (first, second)):
        return False
    titles = [_title(character.name) for character in (first, second)]
    if all(titles) and titles[0] != titles[1]:
        return False
    short, long = sorted((proper_words(c.name) for c in (first, second)), key=len)
    if not short:
        return False
    if short == long[: len(short)]:
        return True
    # MRS. HALE may be ANNA HALE, but if they talk she is far more likely her mother.
    if short == long[-len(short) :]:
        return not (converse and any(titles))
    return _may_be_mistyped(" ".join(short), " ".join(long))


def _title(name: str) -> str:
    return next((word for word in words_of(name)[:-1] if TITLES.get(word) is Gender.FEMALE), "")


def _may_be_mistyped(one: str, other: str) -> bool:
    return (
        min(len(one), len(other)) >= _SHORTEST_MISTYPED
        and OSA.distance(one, other, score_cutoff=1) == 1
        and is_first_name(one) != is_first_name(other)
    )


def _is_settled(character: Character) -> bool:
    """Whether the user, a cast list or the file gave the gender, or nothing estimates an error."""
    return character.confidence is None or character.gender_from is not GenderSource.INFERENCE


def chance_of_error(character: Character) -> float:
    """Return the probability that the gender is wrong, or 0 if it is settled."""
    if character.confidence is None or _is_settled(character):
        return 0
    return round(1 - character.confidence, 3)


def _chance_of_woman(character: Character, names_mislead: bool) -> float:
    if character.gender is Gender.UNKNOWN:
        return WOMEN
    if character.gender is Gender.FEMALE:
        return 1 - chance_of_error(character)
    if character.gender is Gender.NONBINARY:
        return 0
    error = chance_of_error(character)
    if names_mislead and error and len(words_of(character.name)) == 1 and character.named:
        return max(error, PLAUSIBLE)
    return error


def _is_mostly_unknown(speakers: list[Character], turns: Counter[str]) -> bool:
    """Where most named speakers' turns have no gender, what looks like a first name may be none."""
    named = [speaker for speaker in speakers if speaker.named]
    unknown = [turns[speaker.name] for speaker in named if speaker.gender is Gender.UNKNOWN]
    return len(unknown) > 1 and sum(unknown) > _EVEN * sum(turns[s.name] for s in named)


def _chance_of_a_name(character: Character) -> float:
    """Return the probability that this is a named person, or 0 or 1 if it is settled."""
    chance = character.p_named
    if chance is None or character.named_is_given or (chance >= _EVEN) != character.named:
        return character.named and character.is_person
    return 1 if character.named and character.gender_is_given else chance


def _may_be_named_elsewhere(character: Character, turns: int, work: Work) -> bool:
    """Tell whether a role is of the sort that stories have a name for."""
    if not character.is_person or corrections.is_given_as_unnamed(character):
        return False
    role = next(reversed(words_of(character.name)), "")
    is_described = work.kind == Kind.NOVEL and role in WORDS["described_women"]
    return turns >= _TURNS_OF_A_PART or is_described or role in WORDS["female_relatives"]


def _has_a_spare_name(work: Work) -> bool:
    """Tell whether the text has a woman's name that is no speaker's, and so may be a role's."""
    if work.kind == Kind.NOVEL:
        return True  # its cast has everyone who is named, whether or not they speak
    taken = Bearers(work.characters).by_word
    texts = chain((turn.text for turn in work.turns), (one.text for one in work.unspoken))
    names = (words_of(name) for text in texts for name in NAME.findall(text))
    return any(
        Gender.FEMALE in map(TITLES.get, words[:-1])
        or any(w not in taken and gender_of_first_name(w) is Gender.FEMALE for w in words)
        for words in names
    )
