"""Which other answers about a work's characters are plausible."""

from collections import Counter

from rapidfuzz.distance import OSA

from speakingparts.bechdel.doubt.answers import (
    Answer,
    IsMan,
    IsNamed,
    IsNamedWoman,
    IsNoWoman,
    IsWoman,
)
from speakingparts.characters import corrections
from speakingparts.characters.names.dictionary import is_first_name
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import TITLES, proper_words, words_of
from speakingparts.model import Character, Gender, Kind, Work
from speakingparts.model.characters import GenderSource

# A less likely answer is not asked about. Nearly every verdict hangs on something that unlikely.
PLAUSIBLE = 0.1
# About this share of those who speak in films are women.
WOMEN = 0.3
_EVEN = 0.5
# A role with this many turns is a part, which the story may well name. A waitress has a few.
_TURNS_OF_A_PART = 30
_SHORTEST_MISTYPED = 5


def might_count(work: Work, named_only: bool) -> dict[str, Answer]:
    """Return the speakers who may be women who count but do not, those who speak most first."""
    turns = Counter(turn.speaker for turn in work.turns)
    speakers = sorted(
        (c for c in work.characters if c.is_person and turns[c.name]), key=lambda c: -turns[c.name]
    )
    names_mislead = _is_mostly_unknown(speakers, turns)
    answers: list[Answer] = []
    for speaker in speakers:
        chance = _chance_of_woman(speaker, names_mislead)
        if speaker.named or not named_only:
            if speaker.gender is not Gender.FEMALE:
                answers.append(IsWoman(speaker.name, chance=chance))
        elif _may_have_a_name(speaker, turns[speaker.name], work.kind):
            kind = IsNamed if speaker.gender is Gender.FEMALE else IsNamedWoman
            answers.append(kind(speaker.name, chance=chance * _EVEN))
    return {answer.name: answer for answer in answers if answer.chance >= PLAUSIBLE}


def might_be_man(character: Character) -> Answer | None:
    """Return that answer, if it is plausible of someone who was not taken for a man."""
    if character.gender is Gender.UNKNOWN and character.is_person:
        return IsMan(character.name, chance=1 - WOMEN)
    if character.gender is Gender.FEMALE and chance_of_error(character) >= PLAUSIBLE:
        return IsNoWoman(character.name, chance=chance_of_error(character))
    return None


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


def _may_have_a_name(character: Character, turns: int, kind: str) -> bool:
    if corrections.is_given_as_unnamed(character):
        return False
    role = next(reversed(words_of(character.name)), "")
    is_described = kind == Kind.NOVEL and role in WORDS["described_women"]
    return turns >= _TURNS_OF_A_PART or is_described or role in WORDS["female_relatives"]
