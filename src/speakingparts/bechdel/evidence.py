"""What a work's page shows beside its verdict, gathered while the work is still in memory."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from speakingparts.bechdel.excerpts import Excerpt, excerpts_of
from speakingparts.bechdel.shares import SpeakerShare
from speakingparts.bechdel.ties import Tie, ties_of
from speakingparts.bechdel.verdict import Verdict
from speakingparts.model import Gender, Work

MOST_LEADS = 16
_STRETCHES = 20


@dataclass(frozen=True)
class Evidence:
    """Enough of a work to judge its verdict by. Characters are given by id.

    Attributes:
        excerpts: The deciding exchange and a few others.
        words: How many each speaker says.
        leads: Those who speak most.
        ties: Who talks to whom.
        course: Each gender's share of the words, in equal stretches of the turns.
    """

    excerpts: tuple[Excerpt, ...]
    words: dict[int, int]
    leads: tuple[int, ...]
    ties: tuple[Tie, ...]
    course: tuple[dict[Gender, float], ...]


def evidence_of(
    work: Work, verdict: Verdict, shares: Mapping[int | None, SpeakerShare]
) -> Evidence:
    """Gather the excerpts, the network and the course of a scored work."""
    words = {c.id: shares[c.id].words for c in work.characters if c.id in shares}
    leads = sorted(words, key=lambda who: -words[who])[:MOST_LEADS]
    return Evidence(
        excerpts=tuple(excerpts_of(work, verdict, sum(share.words for share in shares.values()))),
        words=words,
        leads=tuple(leads),
        ties=ties_of(work.turns),
        course=_course(work),
    )


def _course(work: Work) -> tuple[dict[Gender, float], ...]:
    genders: dict[int | None, Gender] = {c.id: c.gender for c in work.characters}
    stretches: list[Counter[Gender]] = [Counter() for _ in range(min(_STRETCHES, len(work.turns)))]
    for position, turn in enumerate(work.turns):
        stretch = stretches[position * len(stretches) // len(work.turns)]
        stretch[genders.get(turn.speaker_id, Gender.UNKNOWN)] += turn.text.count(" ") + 1
    return tuple(
        {gender: round(stretch[gender] / stretch.total(), 3) for gender in Gender}
        for stretch in stretches
    )
