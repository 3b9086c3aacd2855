"""The evidence on a character's gender: reasons in words, their features, and their weights."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from speakingparts.characters.first_names import NameDictionary, is_first_name
from speakingparts.characters.gender.own_name import FirstName, Use, first_name_of, gendered_word
from speakingparts.files.models import load_model, refuse_features, reporting_damage, save_model
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import NOUNS, TITLES
from speakingparts.model import Character, Clue, ClueKind, Gender
from speakingparts.model.characters import HINTS

SIGN = {Gender.FEMALE: 1, Gender.MALE: -1}

# What a text or a cast list says outright has these log-odds, which are not learned.
CAST_ODDS = 6.5
_TITLE_ODDS = 8.0
_OUTRIGHT = {ClueKind.TITLE: _TITLE_ODDS, ClueKind.LISTED: CAST_ODDS}

# The kinds of clue that have learned weights, and the most that their margin can be. Repeating
# a clue proves little if it errs in the same way each time, as "sir" does for a woman in command.
_MOST_MARGIN = {
    ClueKind.PRONOUN: math.inf,
    ClueKind.NOUN: math.inf,
    ClueKind.SPOKEN_OF: math.inf,
    ClueKind.PERHAPS_SPOKEN_OF: 3,
    ClueKind.SPOKEN_TITLE: 4,
    ClueKind.FULL_NAME: 2,
    ClueKind.CALLED: 3,
    ClueKind.CALLED_BY_NAME: 3,
    ClueKind.PERHAPS_CALLED: 2,
    ClueKind.SIR: 1.5,
    ClueKind.DESCRIBED: 3,
    ClueKind.SELF: 3,
}
# Films have no directions inside speeches to learn from, and a title is a title wherever it is.
_WEIGHED_AS = {ClueKind.DIRECTION: ClueKind.SPOKEN_OF, ClueKind.ADDRESS: ClueKind.SPOKEN_TITLE}
_NARRATED = (ClueKind.PRONOUN, ClueKind.NOUN)
_MOST_WORDS_SHOWN = 4
# With less of its bearers of one gender, a name is more often wrong than one clue against it.
_SHARE_OF_A_CLEAR_NAME = 0.95
# A clearer name is more often right than two clues, and less often than three.
_CLUES_AGAINST_A_CLEAR_NAME = 3

SORTS_OF_NAME = (
    "common first name",
    "rare first name",
    "rare name alone",
    "listed surname",
    "surname",
    "contradicted name",
)
_OF_EITHER_GENDER = (*SORTS_OF_NAME, "ending", *_MOST_MARGIN)
PRIORS = ("prior: role", "prior: name", "prior: no first name")
FEATURES = (
    *PRIORS,
    *(f"{feature}: {gender}" for feature in _OF_EITHER_GENDER for gender in SIGN),
    *(f"{kind}: margin" for kind in _MOST_MARGIN),
)

SHIPPED = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Reason:
    """One piece of evidence.

    Attributes:
        text: How it reads. A prior has none.
        features: Values to be weighed, which are positive for female and negative for male.
        outright: Log-odds that are not learned.
        is_narrated: Whether it comes from action lines or narration.
        is_weak: Whether it is only a hint. Hints alone never make a gender sure.
    """

    text: str
    features: Mapping[str, float] = field(default_factory=dict)
    outright: float = 0
    is_narrated: bool = False
    is_weak: bool = False


def reasons_for(character: Character, dictionary: NameDictionary) -> list[Reason]:
    """Return what the name and the clues show."""
    by_name, clues = list(_from_name(character, dictionary)), character.clues
    if by_name and not by_name[0].is_weak:
        # A "Marc" or a "sir" in a speech that SARAH hears is no reason to wonder about her.
        clues = tuple(clue for clue in clues if clue.kind not in HINTS)
    return [*by_name, *from_clues(clues)]


def background_of(character: Character, dictionary: NameDictionary) -> list[Reason]:
    """Return what is usual for characters with a name of this sort. It is no evidence alone."""
    first = first_name_of(character, dictionary)
    if first is None:
        return [Reason("", {"prior: role": -1}, is_weak=True)]
    doubt = 1 if first.use is Use.SURNAME else 1 - first.commonness
    background = [Reason("", {"prior: name": -1, "prior: no first name": -doubt}, is_weak=True)]
    gender = first.gender_of_ending
    if gender in SIGN and first.commonness < 1 and not gendered_word(character):
        value = SIGN[gender] * (1 - first.commonness)
        text = f"{first.word.title()} ends like a {gender} name"
        background.append(Reason(text, {f"ending: {gender}": value}, is_weak=True))
    return background


def from_clues(clues: Sequence[Clue]) -> Iterator[Reason]:
    """Yield a reason for each kind of clue."""
    by_kind: dict[ClueKind, list[Clue]] = defaultdict(list)
    for clue in clues:
        if clue.gender in SIGN and clue.count:
            by_kind[_WEIGHED_AS.get(clue.kind, clue.kind)].append(clue)
    for kind, alike in by_kind.items():
        female, male = (sum(c.count for c in alike if c.gender is gender) for gender in SIGN)
        margin = (female - male) / math.sqrt(female + male)
        if kind in _OUTRIGHT:
            yield Reason(_in_words(alike), outright=_OUTRIGHT[kind] * margin)
        elif kind in _MOST_MARGIN:
            features = {
                f"{kind}: female": female / (female + male + 1),
                f"{kind}: male": -male / (female + male + 1),
                f"{kind}: margin": max(-_MOST_MARGIN[kind], min(margin, _MOST_MARGIN[kind])),
            }
            yield Reason(
                _in_words(alike), features, is_narrated=kind in _NARRATED, is_weak=kind in HINTS
            )


def _in_words(clues: Sequence[Clue]) -> str:
    """List the words of each kind with their counts, those of other episodes apart."""
    parts = []
    for kind in dict.fromkeys(clue.kind for clue in clues):
        here = _listed(clue for clue in clues if clue.kind is kind and not clue.elsewhere)
        elsewhere = _listed(clue for clue in clues if clue.kind is kind and clue.elsewhere)
        if not here:
            parts.append(f"{kind} (other episodes): {elsewhere}")
        elif elsewhere:
            parts.append(f"{kind}: {here} (other episodes: {elsewhere})")
        else:
            parts.append(f"{kind}: {here}")
    return "; ".join(parts)


def _listed(clues: Iterable[Clue]) -> str:
    commonest = sorted(clues, key=lambda clue: -clue.count)
    shown = [f"{clue.word} ×{clue.count}" for clue in commonest[:_MOST_WORDS_SHOWN]]
    if len(commonest) > len(shown):
        shown.append("…")
    return ", ".join(shown)


def _from_name(character: Character, dictionary: NameDictionary) -> Iterator[Reason]:
    if word := gendered_word(character):
        sign = SIGN[NOUNS.get(word) or TITLES[word]]
        yield Reason(f"called {word.upper()}", outright=_TITLE_ODDS * sign)
    elif (first := first_name_of(character, dictionary)) and first.births.total:
        gender = first.births.gender
        is_contradicted = _is_contradicted(first, character.clues)
        sorts = {"contradicted name": 1.0} if is_contradicted else _sorts(first)
        features = {f"{name}: {gender}": share * first.odds for name, share in sorts.items()}
        yield Reason(str(first), features, is_weak=first.is_weak)


def _is_contradicted(first: FirstName, clues: Iterable[Clue]) -> bool:
    """Tell whether the text beats a name: all its firm clues, and enough of them, are against it.

    A stray pronoun is no match for RUTH, but it is for VAL. "A tall woman" is for any name.
    """
    firm = [clue for clue in clues if clue.gender in SIGN and clue.kind not in HINTS]
    if any(clue.gender is first.births.gender for clue in firm):
        return False
    is_described = any(c.kind is ClueKind.NOUN and c.word in WORDS["plain_nouns"] for c in firm)
    is_first = first.use >= Use.ALONE and is_first_name(first.word)
    is_clear = is_first and first.births.certainty >= _SHARE_OF_A_CLEAR_NAME
    enough = _CLUES_AGAINST_A_CLEAR_NAME if is_clear else 1
    return is_described or sum(clue.count for clue in firm) >= enough


def _sorts(first: FirstName) -> dict[str, float]:
    """Return how far a name is of each sort that has a weight."""
    if first.use is Use.SURNAME:
        return {"surname": 1}
    if first.use is Use.PERHAPS_SURNAME:
        return {"listed surname": 1}
    rare = "rare first name" if first.use is Use.IN_FULL_NAME else "rare name alone"
    return {"common first name": first.commonness, rare: 1 - first.commonness}


@dataclass(frozen=True)
class Weights:
    """Log-odds for each unit of a feature. One that is missing counts for nothing."""

    by_feature: Mapping[str, float]

    def odds(self, reason: Reason) -> float:
        """Return a reason's log-odds for female against male."""
        weighed = (self.by_feature.get(name, 0) * value for name, value in reason.features.items())
        return reason.outright + sum(weighed)

    def save(self, path: Path, fitted_on: str) -> None:
        save_model(path, "gender", {"fitted_on": fitted_on, "weights": dict(self.by_feature)})


@cache
def load_weights(path: Path = SHIPPED) -> Weights:
    """Read what `python -m speakingparts.study.gender` wrote."""
    model = load_model(path, "gender")
    with reporting_damage(path):
        by_feature = {name: float(weight) for name, weight in model["weights"].items()}
    refuse_features(path, sorted(by_feature.keys() - set(FEATURES)))
    return Weights(by_feature)
