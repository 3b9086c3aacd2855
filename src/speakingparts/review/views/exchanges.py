"""A verdict's exchanges and near misses, each with what it counts as."""

from collections.abc import Sequence
from dataclasses import dataclass

from speakingparts.bechdel.exchange import Exchange, listed
from speakingparts.bechdel.verdict import Verdict
from speakingparts.model import Ruling


@dataclass(frozen=True)
class Shown:
    """An exchange. `tone` is `counts`, `men` or `miss`, and `label` says the same in words."""

    exchange: Exchange
    label: str
    tone: str
    is_deciding: bool

    @property
    def names(self) -> str:
        return listed(self.exchange.speakers)

    @property
    def first(self) -> int:
        return self.exchange.turn_ids[0]

    @property
    def last(self) -> int:
        return self.exchange.turn_ids[1]


def exchanges_of(verdict: Verdict, rulings: Sequence[Ruling]) -> list[Shown]:
    """Return the exchanges in the order of the text, then the near misses that nobody ruled on."""
    shown = [_exchange(exchange, verdict) for exchange in verdict.exchanges]
    known = {one.exchange.turn_ids for one in shown}
    for miss in filter(None, (verdict.deciding, *verdict.near_misses)):
        is_settled = any(ruling.overlaps(*miss.turn_ids) for ruling in rulings)
        if miss.turn_ids not in known and not is_settled:
            known.add(miss.turn_ids)
            shown.append(Shown(miss, "Near miss", "miss", _is_deciding(miss, verdict)))
    return shown


def _exchange(exchange: Exchange, verdict: Verdict) -> Shown:
    if exchange.about_men:
        label, tone = "About a man", "men"
    elif verdict.passes:
        label, tone = "Counts", "counts"
    else:
        label, tone = "Too unsure to count", "miss"
    return Shown(exchange, label, tone, _is_deciding(exchange, verdict))


def _is_deciding(exchange: Exchange, verdict: Verdict) -> bool:
    return verdict.deciding is not None and exchange.turn_ids == verdict.deciding.turn_ids
