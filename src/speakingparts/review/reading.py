"""A work with a person's edits, and its result."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from speakingparts.bechdel.episodes import episodes_of
from speakingparts.bechdel.exchange import Speech
from speakingparts.bechdel.results import Result
from speakingparts.bechdel.scoring import open_questions
from speakingparts.bechdel.verdict import Question, Verdict
from speakingparts.errors import SpeakingPartsError
from speakingparts.model import Character, Turn, Work
from speakingparts.model.outcomes import Outcome
from speakingparts.pipeline import Pipeline

if TYPE_CHECKING:
    from speakingparts.voices.portraits import Portraits


class GoneError(SpeakingPartsError):
    """The page asks for something that is not there, or no longer."""


class Reading:
    """A work, or one episode of a file that has several. It is scored when first asked.

    Attributes:
        work: What the page shows.
        whole: The file's work, to which edits are anchored.
        episode: The label of the episode, if it is one.
    """

    def __init__(self, whole: Work, pipeline: Pipeline, episode: str = "") -> None:
        self.whole = whole
        self.episode = episode
        self.work = whole
        self._pipeline = pipeline
        self._parts: dict[str, Reading] = {}
        if episode:
            self.work = episodes_of(_cut_to(episode, whole))[episode]

    @cached_property
    def episodes(self) -> list[str]:
        return episodes_in(self.whole)

    @property
    def is_series(self) -> bool:
        return bool(self.episodes) and not self.episode

    def part(self, episode: str) -> "Reading":
        """Return an episode, or for no label the whole."""
        if not episode:
            return self
        if episode not in self.episodes:
            raise GoneError(f"This file has no episode {episode}.")
        if episode not in self._parts:
            self._parts[episode] = Reading(self.whole, self._pipeline, episode)
        return self._parts[episode]

    @property
    def is_scored(self) -> bool:
        return "result" in vars(self)

    @cached_property
    def result(self) -> Result:
        """No second reader is asked, as that would send a confidential text away."""
        if not self.episode:
            return self._pipeline.assess_alone(self.work)
        return self._pipeline.assess_alone(_cut_to(self.episode, self.whole)).episodes[0]

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """All that could change the score, the most decisive first."""
        if not self.verdict.doubtful:
            return ()
        further = open_questions(self.work, self._pipeline.steps.decider)
        return self.verdict.asking(*self.verdict.questions, *further).questions

    @cached_property
    def portraits(self) -> "Portraits":
        """Its voices. Their libraries are imported only now, so that no verdict waits for them."""
        from speakingparts.voices.portraits import portray

        return portray([self.work], settings=self._pipeline.config.voices)

    def could_count(self, said: Iterable[Turn | Speech]) -> bool:
        """Tell whether two named women speak in some turns or speeches."""
        return len({one.speaker for one in said}.intersection(self.verdict.women)) >= 2

    @property
    def unedited(self) -> Work:
        """What the page shows, without any edit."""
        whole = self.whole.unedited or self.whole
        return Reading(whole, self._pipeline, self.episode).work

    @cached_property
    def corrections(self) -> list[Outcome]:
        """What became of the edits, but for those that only touch other episodes of the file."""
        if not self.episode:
            return list(self.whole.edits)
        names = {character.name for character in self.work.characters}
        return [
            one for one in self.whole.edits if one.touches(self.turns, names) or not one.applied
        ]

    @cached_property
    def characters(self) -> dict[str, Character]:
        return {character.name: character for character in self.whole.characters}

    @cached_property
    def turns(self) -> dict[int, Turn]:
        return {turn.id: turn for turn in self.work.turns}

    @cached_property
    def turns_by_speaker(self) -> dict[str, list[Turn]]:
        turns: dict[str, list[Turn]] = {name: [] for name in ("", *self.characters)}
        for turn in self.work.turns:
            turns[turn.speaker].append(turn)
        return turns

    def character(self, name: str) -> Character:
        if name not in self.characters:
            raise GoneError(f"There is no character called {name} any more. Reload the page.")
        return self.characters[name]

    def turns_between(self, first: int, last: int) -> list[Turn]:
        """Return the turns from one id to another, both included."""
        if first not in self.turns or last not in self.turns or last < first:
            raise GoneError("Those lines are not in this text. Reload the page.")
        return [turn for turn in self.work.turns if first <= turn.id <= last]


def episodes_in(work: Work) -> list[str]:
    """Return the labels of a file's episodes, if it has several."""
    labels = [label for label in dict.fromkeys(turn.episode for turn in work.turns) if label]
    return labels if len(labels) > 1 else []


def _cut_to(episode: str, series: Work) -> Work:
    """Keep the whole cast, as a man who is absent from an episode can still be talked of."""
    turns = [turn for turn in series.turns if turn.episode == episode]
    unedited = _cut_to(episode, series.unedited) if series.unedited else None
    return series.with_only(turns, unedited=unedited)
