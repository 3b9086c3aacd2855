"""How many verdicts pass, and how far their doubts could move that."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from operator import add

from speakingparts.bechdel.verdict import Verdict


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
