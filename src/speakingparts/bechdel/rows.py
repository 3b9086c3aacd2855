"""Results as the rows of `scores.csv` and the tables beside it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from speakingparts.bechdel.speech import GenderRow, SpeakerRow
from speakingparts.bechdel.verdict import Verdict
from speakingparts.model import Unreadable, Work


class ScoreRow(NamedTuple):
    """A work. One that is unreadable has a reason and no score."""

    work: str
    status: str
    score: int | None
    p_pass: float | None
    reason: str
    notes: str = ""
    doubtful: bool = False
    kind: str = ""
    mirrored_score: int | None = None


class CharacterRow(NamedTuple):
    """A character, in the form that `--characters` reads back."""

    work: str
    character: str
    gender: str
    named: bool
    evidence: str
    aliases: str
    confidence: float | None


class ExchangeRow(NamedTuple):
    """An exchange between women, or a nearest miss that does not count.

    `text` has a line per speech.
    """

    work: str
    scene: int
    line: int
    speakers: str
    about_men: bool
    men: str
    counts: bool
    deciding: bool
    confidence: float
    text: str


class EpisodeRow(NamedTuple):
    """An episode. It has no label if its file is the one episode."""

    work: str
    season: int | None
    episode: str
    score: int
    mirrored_score: int | None
    reason: str


class EvidenceRow(NamedTuple):
    """What the page of a work or an episode shows, as JSON."""

    work: str
    episode: str
    json: str


_HEADERS = {
    "scores": ScoreRow._fields,
    "characters": CharacterRow._fields,
    "exchanges": ExchangeRow._fields,
    "speakers": SpeakerRow._fields,
    "genders": GenderRow._fields,
    "episodes": EpisodeRow._fields,
    "evidence": EvidenceRow._fields,
}


@dataclass
class Rows:
    """The tables, filled one work at a time so that no work has to stay in memory."""

    scores: list[ScoreRow] = field(default_factory=list)
    characters: list[CharacterRow] = field(default_factory=list)
    exchanges: list[ExchangeRow] = field(default_factory=list)
    speakers: list[SpeakerRow] = field(default_factory=list)
    genders: list[GenderRow] = field(default_factory=list)
    episodes: list[EpisodeRow] = field(default_factory=list)
    evidence: list[EvidenceRow] = field(default_factory=list)

    def extend(self, other: "Rows") -> None:
        for name in _HEADERS:
            getattr(self, name).extend(getattr(other, name))

    def add_unreadable(self, work: Unreadable) -> None:
        self.scores.append(ScoreRow(work.name, "unreadable", None, None, work.reason))

    def add(self, work: Work, verdict: Verdict, mirrored_score: int | None) -> None:
        outcome = (
            verdict.score,
            verdict.p_pass,
            verdict.reason,
            " ".join(work.notes),
            verdict.doubtful,
        )
        self.scores.append(ScoreRow(work.name, "scored", *outcome, work.kind, mirrored_score))
        self.characters += [
            CharacterRow(
                work.name, c.name, c.gender, c.named, c.evidence, ";".join(c.aliases), c.confidence
            )
            for c in work.characters
        ]
        self.exchanges += [
            ExchangeRow(
                work=work.name,
                scene=exchange.speeches[0].scene,
                line=exchange.line,
                speakers=";".join(exchange.speakers),
                about_men=bool(exchange.men),
                men=";".join(dict.fromkeys(exchange.men)),
                counts=bool(verdict.exchanges),
                deciding=exchange is verdict.deciding,
                confidence=exchange.confidence,
                text="\n".join(f"{s.speaker}: {s.text}" for s in exchange.speeches),
            )
            for exchange in verdict.exchanges or filter(None, [verdict.deciding])
        ]

    def tables(self) -> dict[str, tuple[tuple[str, ...], list]]:
        """Return each table's name, with its header and rows."""
        return {name: (header, getattr(self, name)) for name, header in _HEADERS.items()}
