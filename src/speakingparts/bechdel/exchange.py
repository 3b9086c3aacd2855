"""Speeches, conversations (thesis, 3.5), and the exchanges in which women talk to each other."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import combinations, groupby, pairwise
from operator import attrgetter

from speakingparts.model import Finding, Place, Ruling, Turn

Pair = frozenset[str]

_NAMES_LISTED = 4
# The most that an estimated speaker counts for.
NEVER_CERTAIN = 0.99


@dataclass(frozen=True, slots=True)
class Speech:
    """All the turns that one speaker has in a row."""

    speaker: str
    turns: tuple[Turn, ...]

    @property
    def text(self) -> str:
        return " ".join([turn.text for turn in self.turns])

    @property
    def speaker_id(self) -> int | None:
        return self.turns[0].speaker_id

    @property
    def words(self) -> int:
        return sum([len(turn.text.split()) for turn in self.turns])

    @property
    def place(self) -> Place:
        return self.turns[0].place

    @property
    def line(self) -> int:
        return self.turns[0].line

    @property
    def scene(self) -> int:
        return self.turns[0].scene


def speeches_of(turns: Iterable[Turn], within_scenes: bool = False) -> list[Speech]:
    """Join each speaker's consecutive turns."""
    key = attrgetter("speaker", "scene") if within_scenes else attrgetter("speaker")
    runs = (tuple(run) for _, run in groupby(turns, key))
    return [Speech(run[0].speaker, run) for run in runs]


def conversations(
    turns: Iterable[Turn], among: frozenset[str] | None = None
) -> Iterator[tuple[Pair, tuple[Speech, ...]]]:
    """The conservative approach: yield each part of a sub-scene where two people alternate.

    With `among`, both have to be of those speakers.
    """
    for _, group in groupby(turns, key=attrgetter("scene", "sub_scene")):
        sub_scene = list(group)
        if among is not None and len(among.intersection([t.speaker for t in sub_scene])) < 2:
            continue
        neighbours = pairwise(speeches_of(sub_scene))
        for pair, run in groupby(neighbours, key=lambda two: Pair(s.speaker for s in two)):
            if all(pair) and (among is None or pair <= among):
                first, *rest = run
                yield pair, (*first, *(reply for _, reply in rest))


def scene_partners(turns: Iterable[Turn]) -> set[Pair]:
    """The liberal approach: return every two people who speak in one scene."""
    scenes = groupby(turns, key=attrgetter("scene"))
    casts = ({turn.speaker for turn in scene if turn.speaker} for _, scene in scenes)
    return {Pair(two) for cast in casts for two in combinations(cast, 2)}


@dataclass(frozen=True)
class Exchange:
    """Speeches in which women talk to each other.

    Attributes:
        speeches: The women's, in the order of the text. Others may speak between them.
        men: The words in them that mention men.
        about_men: Whether a man is the subject.
        p_valid: The probability that it passes, if the decider estimates one.
        ruling: Set if it was a person or a second reader who decided it.
        why: The reason why it passes or does not, in a sentence.
    """

    speeches: tuple[Speech, ...]
    men: tuple[str, ...]
    _: KW_ONLY
    about_men: bool
    p_valid: float | None = None
    ruling: Ruling | None = None
    why: str = ""

    @classmethod
    def by_mention(cls, speeches: Iterable[Speech], men: Iterable[str]) -> "Exchange":
        """Return an exchange that is about men if it mentions any."""
        words = tuple(men)
        why = f"They mention a man ({quoted(words)})." if words else "They mention no man."
        return cls(tuple(speeches), words, about_men=bool(words), why=why)

    @property
    def is_subject_open(self) -> bool:
        """Whether a person said only that they talk, and no word shows that it is about a man."""
        return self.ruling is not None and self.ruling.finding is Finding.TALK and not self.men

    @property
    def turn_ids(self) -> tuple[int, int]:
        """The ids of its first and its last turn."""
        return self.speeches[0].turns[0].id, self.speeches[-1].turns[-1].id

    @property
    def speakers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(speech.speaker for speech in self.speeches))

    @property
    def words(self) -> int:
        return sum(speech.words for speech in self.speeches)

    @property
    def confidence(self) -> float:
        """How sure it is that two different women speak: the second surest speaker's best turn."""
        return _certainty(self.weakest_link)

    @property
    def weakest_link(self) -> Turn:
        """The turn that `confidence` is of."""
        turns = (turn for speech in self.speeches for turn in speech.turns)
        surest: dict[str, Turn] = {}
        for turn in sorted(turns, key=_certainty, reverse=True):
            surest.setdefault(turn.speaker, turn)
        return list(surest.values())[:2][-1]

    @property
    def line(self) -> int:
        return self.speeches[0].line

    @property
    def last_line(self) -> int:
        """The line on which its last turn starts."""
        return self.speeches[-1].turns[-1].line

    @property
    def place(self) -> Place:
        return self.speeches[0].place

    def __repr__(self) -> str:
        return f"<Exchange at line {self.line}: {listed(self.speakers)}>"


def _certainty(turn: Turn) -> float:
    return 1 if turn.confidence is None else min(turn.confidence, NEVER_CERTAIN)


def listed(names: Sequence[str]) -> str:
    """Join names as a sentence does.

    >>> listed(["Ann", "Bea", "Cat"])
    'Ann, Bea and Cat'
    """
    if len(names) > _NAMES_LISTED:
        names = [*names[:_NAMES_LISTED], f"{len(names) - _NAMES_LISTED} more"]
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def quoted(words: Iterable[str]) -> str:
    """List words of the text, each once."""
    return ", ".join(dict.fromkeys(words))
