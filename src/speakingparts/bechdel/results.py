"""All that is found out about works. Tables, JSON and pages are views of it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, dataclass, field
from operator import add
from typing import TYPE_CHECKING, Any, NamedTuple

from speakingparts.bechdel.agreement import Checked
from speakingparts.bechdel.evidence import Evidence
from speakingparts.bechdel.rows import (
    CharacterRow,
    EpisodeRow,
    ExchangeRow,
    ScoreRow,
    frame_of,
)
from speakingparts.bechdel.scenes import AppearanceRow, Scene, SceneRow, appearance_rows, scene_rows
from speakingparts.bechdel.shares import GenderShare, SpeakerShare, shares_by_gender
from speakingparts.bechdel.ties import TieRow, tie_rows
from speakingparts.bechdel.verdict import Verdict
from speakingparts.errors import ChoiceError
from speakingparts.model import Character, Unreadable

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Result:
    """A scored work, or one of its episodes.

    Attributes:
        name: The work's.
        kind: What it was read as.
        verdict: The outcome of the test.
        mirrored_score: The same test for men, if the decider has one.
        notes: What the reader assumed or left out.
        characters: With their genders.
        shares: Each speaker's share of the speech. Empty unless the run was in detail.
        evidence: What its page shows. None unless the run was in detail.
        checked: A person's answers about it in a blind check, each beside ours.
        episodes: For a transcript, a result for each.
        episode: The label of an episode. It has none if its file is the one episode.
        season: Read from that label, or from the file's name.
        season_from: Where else the season came from, in words.
        scenes: Of a whole work. Empty unless the run was in detail.
        cast: Each named speaker's share of a whole work's turns. Shows are told apart by it.
        folder: That of its show, where the works of a run lie in several.
    """

    name: str
    kind: str
    verdict: Verdict
    mirrored_score: int | None
    notes: tuple[str, ...]
    characters: tuple[Character, ...]
    shares: tuple[SpeakerShare, ...]
    evidence: Evidence | None
    checked: tuple[Checked, ...] = field(default=(), kw_only=True)
    episodes: tuple["Result", ...] = ()
    episode: str = ""
    season: int | None = None
    season_from: str = ""
    scenes: tuple[Scene, ...] = ()
    cast: dict[str, float] = field(default_factory=dict, hash=False)
    folder: str = ""

    @property
    def gender_shares(self) -> list[GenderShare]:
        return shares_by_gender(self.shares)

    def character_rows(self) -> list[CharacterRow]:
        return [CharacterRow.of(self.name, character) for character in self.characters]

    def scene_rows(self) -> Iterator[SceneRow]:
        return scene_rows(self.name, self.scenes, self.characters)

    def appearance_rows(self) -> Iterator[AppearanceRow]:
        return appearance_rows(self.name, self.scenes, self.characters)

    def tie_rows(self) -> Iterator[TieRow]:
        return tie_rows(self.name, self.evidence.ties if self.evidence else (), self.characters)

    def episode_rows(self) -> list[EpisodeRow]:
        return [
            EpisodeRow(
                work=self.name,
                season=one.season,
                episode=one.episode,
                score=one.verdict.score,
                mirrored_score=one.mirrored_score,
                reason=one.verdict.reason,
                doubtful=one.verdict.doubtful,
                hangs_on=one.verdict.hangs_on,
                decided_by_edit=one.verdict.decided_by_edit,
            )
            for one in self.episodes
        ]

    def __repr__(self) -> str:
        return f"<Result {f'{self.name} {self.episode}'.strip()!r}: {self.verdict.outcome}>"


def score_row(result: Result | Unreadable) -> ScoreRow:
    """Return a work's row of the table `scores`."""
    if isinstance(result, Unreadable):
        return ScoreRow(result.name, "unreadable", score=None, p_pass=None, reason=result.reason)
    return ScoreRow(
        work=result.name,
        status="scored",
        score=result.verdict.score,
        p_pass=result.verdict.p_pass,
        reason=result.verdict.reason,
        notes=" ".join(result.notes),
        doubtful=result.verdict.doubtful,
        kind=result.kind,
        mirrored_score=result.mirrored_score,
        hangs_on=result.verdict.hangs_on,
        decided_by_edit=result.verdict.decided_by_edit,
        edits=" ".join(result.verdict.edits),
    )


class _View(NamedTuple):
    row: Any
    rows_of: Callable[[Result], Iterable[tuple]]


_VIEWS = {
    "scores": _View(ScoreRow, lambda result: [score_row(result)]),
    "characters": _View(CharacterRow, Result.character_rows),
    "exchanges": _View(ExchangeRow, lambda result: result.verdict.exchange_rows()),
    "speakers": _View(SpeakerShare, lambda result: result.shares),
    "genders": _View(GenderShare, lambda result: result.gender_shares),
    "episodes": _View(EpisodeRow, Result.episode_rows),
    "scenes": _View(SceneRow, Result.scene_rows),
    "characters_by_scene": _View(AppearanceRow, Result.appearance_rows),
    "conversations": _View(TieRow, Result.tie_rows),
}


class Results(tuple[Result | Unreadable, ...]):
    """What `Pipeline.run` returns: a result for each file, or why it could not be read."""

    @property
    def scored(self) -> list[Result]:
        return [result for result in self if isinstance(result, Result)]

    @property
    def episodes(self) -> list[Result]:
        return [episode for result in self.scored for episode in result.episodes]

    @property
    def unreadable(self) -> list[Unreadable]:
        return [result for result in self if isinstance(result, Unreadable)]

    def to_frame(self, table: str = "scores") -> "pd.DataFrame":
        """Return a table by the name of its CSV file.

        That is `scores`, `characters`, `exchanges`, `speakers`, `genders`, `episodes`, `scenes`,
        `characters_by_scene` or `conversations`.
        """
        return frame_of(self.rows(table), self.columns(table))

    @staticmethod
    def columns(table: str) -> tuple[str, ...]:
        if table not in _VIEWS:
            raise ChoiceError("table", table, _VIEWS)
        return _VIEWS[table].row._fields

    def rows(self, table: str) -> Iterator[tuple]:
        """Yield a table's rows. An unreadable file has one only in `scores`."""
        for result in self:
            if isinstance(result, Result):
                yield from _VIEWS[table].rows_of(result)
            elif table == "scores":
                yield score_row(result)

    def __repr__(self) -> str:
        passes = sum(result.verdict.passes for result in self.scored)
        counts = f"{passes:,} of {len(self.scored):,} pass, {len(self.unreadable):,} unreadable"
        return f"<Results: {counts}>"


@dataclass(frozen=True)
class Tally:
    """Counts of verdicts.

    Attributes:
        total: All of them.
        passes: Those that pass.
        doubtful: Those whose score is in doubt.
        fewest: The passes if every doubt that could turn a pass did so.
        most: The passes if every doubt that could turn a fail did so.
    """

    total: int = 0
    passes: int = 0
    doubtful: int = 0
    fewest: int = 0
    most: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(add, astuple(self), astuple(other)))

    @classmethod
    def of(cls, verdicts: Iterable[Verdict]) -> "Tally":
        verdicts = list(verdicts)
        return cls(
            total=len(verdicts),
            passes=sum(verdict.passes for verdict in verdicts),
            doubtful=sum(verdict.doubtful for verdict in verdicts),
            fewest=sum(verdict.passes and not verdict.could_turn for verdict in verdicts),
            most=sum(verdict.passes or verdict.could_turn for verdict in verdicts),
        )

    @property
    def doubt(self) -> str:
        """A sentence about the doubts, if there are any.

        >>> Tally(total=10, passes=4, doubtful=3, fewest=3, most=5).doubt
        '3 are in doubt, so 3 to 5 may pass (30% to 50%).'
        """
        if not self.doubtful:
            return ""
        count = f"{self.doubtful} {'is' if self.doubtful == 1 else 'are'} in doubt"
        if self.fewest == self.most:
            return f"{count}, but not about passing or failing."
        rates = f"{self.fewest / self.total:.0%} to {self.most / self.total:.0%}"
        return f"{count}, so {self.fewest} to {self.most} may pass ({rates})."
