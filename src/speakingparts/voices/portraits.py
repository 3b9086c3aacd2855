"""Voices for writers: who sounds alike, what marks each lead, and what a rewrite did to both.

It needs no embedding, and so no download.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import NamedTuple

import pandas as pd

from speakingparts.language.words import words_of
from speakingparts.model import Kind, Turn, Work
from speakingparts.voices.features import features_of
from speakingparts.voices.folds import make_folds
from speakingparts.voices.habits import Habit, habits_of
from speakingparts.voices.likeness import Finding, Likeness, likeness_of
from speakingparts.voices.lines import choose_speakers, leads_by, select_speeches
from speakingparts.voices.settings import VoicesSettings
from speakingparts.voices.words import Phrase, phrases_of

# A marking phrase has come or gone if one draft has it so many times as often as the other.
_TIMES_AS_OFTEN = 2


class Moved(NamedTuple):
    """A lead whose voice changed: habits in the old draft and the new, and marking phrases."""

    speaker: str
    habits: list[tuple[Habit, Habit]]
    lost: list[str]
    gained: list[str]


class VoiceChanges(NamedTuple):
    """What a rewrite did. Each pair is there as it was, and as it is."""

    moved: list[Moved]
    closer: list[tuple[Likeness, Likeness]]
    further: list[tuple[Likeness, Likeness]]


@dataclass(frozen=True)
class Portraits:
    """The voices of a work's leads. `likeness`, `style` and `phrases` are its tables.

    Attributes:
        leads: Their names.
        pairs: Each two of them.
        habits: Every measure of each.
        marks: The words and phrases that mark each.
        speeches: Everyone's, as `select_speeches` gives them.
        unit: What was held out, such as scenes.
        is_estimated: Whether the speakers were worked out from prose.
    """

    leads: Sequence[str]
    pairs: Sequence[Likeness]
    habits: Sequence[Habit]
    marks: Sequence[Phrase]
    speeches: pd.DataFrame = field(repr=False)
    unit: str = ""
    is_estimated: bool = False

    @property
    def likeness(self) -> pd.DataFrame:
        """`speaker_a, speaker_b, auc, low, high, finding`."""
        return _frame(self.pairs, Likeness).astype({"finding": str} | _floats("auc"))

    @property
    def style(self) -> pd.DataFrame:
        """`speaker, measure, value, low, high, others`."""
        return _frame(self.habits, Habit).astype(_floats("value", "others"))

    @property
    def phrases(self) -> pd.DataFrame:
        """`speaker, phrase, lines, scenes, others, example`."""
        examples = [mark.examples[0][1] for mark in self.marks]
        return _frame(self.marks, Phrase).drop(columns="examples").assign(example=examples)

    def lines(self, speaker: str) -> pd.DataFrame:
        """Return `work, episode, place, text` of all that one character says."""
        rows = [(t.work, t.episode, str(t.place), text) for t, text in self.speeches_of(speaker)]
        return pd.DataFrame(rows, columns=["work", "episode", "place", "text"])

    def speeches_of(self, speaker: str) -> list[tuple[Turn, str]]:
        """Return the same as the first turn and the text of each speech."""
        own = self.speeches[self.speeches["speaker"] == speaker]
        return list(zip(own["turn"], own["text"], strict=True))

    def changes_since(self, old: "Portraits", was: Mapping[str, str] | None = None) -> VoiceChanges:
        """Compare with an earlier draft. `was` has the old name of anyone who was renamed."""
        names = {name: (was or {}).get(name, name) for name in self.leads}
        names = {now: then for now, then in names.items() if then in old.leads}
        moved = (_moved(old, then, self, now) for now, then in names.items())
        before = {frozenset((pair.speaker_a, pair.speaker_b)): pair for pair in old.pairs}
        both = [
            (before[key], pair)
            for pair in self.pairs
            if (key := frozenset(names.get(one, "") for one in (pair.speaker_a, pair.speaker_b)))
            in before
        ]
        return VoiceChanges(
            moved=[one for one in moved if one.habits or one.lost or one.gained],
            closer=[(then, now) for then, now in both if _is_closer(now, then)],
            further=[(then, now) for then, now in both if _is_closer(then, now)],
        )

    def __repr__(self) -> str:
        distinct = sum(pair.finding is Finding.DISTINCT for pair in self.pairs)
        return (
            f"<Portraits: {len(self.leads)} leads, {distinct} of {len(self.pairs)} pairs distinct>"
        )


def portray(
    works: Iterable[Work], speakers: Sequence[str] = (), settings: VoicesSettings | None = None
) -> Portraits:
    """Describe the voices of these speakers, or of the leads. Too little text is no error."""
    works, settings = list(works), settings or VoicesSettings()
    speeches, leads = select_speeches(works), choose_speakers(works, speakers)
    if speeches["speaker"].nunique() < 2:
        return Portraits([], [], [], [], speeches)
    if not speakers:  # whoever makes a few long speeches is a lead too
        words = speeches["text"].str.split().str.len().groupby(speeches["speaker"]).sum()
        leads = list(dict.fromkeys([*leads, *leads_by(Counter(words.to_dict()))]))
    folds = make_folds(speeches, settings.folds, settings.seed)
    features = features_of(speeches["masked"].tolist())
    return Portraits(
        leads=leads,
        pairs=likeness_of(speeches, features, folds, leads, settings),
        habits=habits_of(speeches, folds, leads, settings),
        marks=phrases_of(speeches, features, folds.group, leads),
        speeches=speeches,
        unit=folds.unit,
        is_estimated=any(work.kind == Kind.NOVEL for work in works),
    )


def _moved(old: Portraits, then: str, new: Portraits, now: str) -> Moved:
    before = (habit for habit in old.habits if habit.speaker == then)
    after = (habit for habit in new.habits if habit.speaker == now)
    habits = [
        (a, b)
        for a, b in zip(before, after, strict=True)
        if a.differs_from(b.value) or b.differs_from(a.value)
    ]
    return Moved(now, habits, _rarer(old, then, new, now), _rarer(new, now, old, then))


def _rarer(marked: Portraits, speaker: str, other: Portraits, there: str) -> list[str]:
    """Return a speaker's marking phrases that they say much less often in the other draft."""
    said = [
        [f" {' '.join(words_of(text))} " for _, text in draft.speeches_of(name)]
        for draft, name in ((marked, speaker), (other, there))
    ]

    def rate(phrase: str, texts: Sequence[str]) -> float:
        return sum(f" {phrase} " in text for text in texts) / max(len(texts), 1)

    own = (mark.phrase for mark in marked.marks if mark.speaker == speaker)
    return [one for one in own if rate(one, said[0]) > _TIMES_AS_OFTEN * rate(one, said[1])]


def _is_closer(pair: Likeness, than: Likeness) -> bool:
    """Tell whether a pair's AUC lies below all of the interval that it has in the other draft."""
    if pair.auc is None or pair.high is None or than.auc is None or than.low is None:
        return False
    # Lines that were only cut widen the interval, and bring nobody closer.
    return pair.auc < than.low and (
        pair.finding is not Finding.TOO_LITTLE_TEXT or pair.high < than.auc
    )


def _frame(rows: Sequence[object], kind: type) -> pd.DataFrame:
    return pd.DataFrame(list(map(vars, rows)), columns=[one.name for one in fields(kind)])


def _floats(*columns: str) -> dict[str, type]:
    return dict.fromkeys((*columns, "low", "high"), float)
