"""How far a person's blind answers agree with ours."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple

# Draws for kappa's interval. Its ends then vary by about 0.01 with the seed, which is fixed.
_DRAWS = 20_000
_JEFFREYS = 0.5


class Unit(StrEnum):
    """What a blind check samples."""

    WORKS = "works"
    EXCHANGES = "exchanges"


class Checked(NamedTuple):
    """A person's answer beside ours.

    Theirs is None if they could not tell, and ours if the text has changed since. One answer may
    fit several drafts, so it has its `number` among all, and the checksum of this `draft`.
    """

    unit: Unit
    ours: bool | None
    theirs: bool | None
    number: int | None = None
    draft: str = ""
    is_the_draft_judged: bool = False


class Agreement(NamedTuple):
    """A row of `blind_check.csv`. A figure that is undefined is None, and `remark` says why.

    `compared` is the sum of the four counts. The intervals are for 95%.
    """

    unit: Unit
    compared: int
    agreement: float | None
    agreement_low: float | None
    agreement_high: float | None
    kappa: float | None
    kappa_low: float | None
    kappa_high: float | None
    both_pass: int
    only_we_pass: int
    only_they_pass: int
    both_fail: int
    remark: str


def agreement(checked: Iterable[Checked], unit: Unit) -> Agreement:
    """Return the share that agree, with Wilson's interval, and Cohen's kappa (Cohen, 1960).

    Kappa's interval is the middle 95% of its posterior, under Jeffreys' prior on the four counts.
    Unlike one from the standard error or the bootstrap, it stays wide when ten answers all agree.

    >>> pairs = [(True, True)] * 20 + [(True, False)] * 5 + [(False, True)] * 10
    >>> pairs += [(False, False)] * 15
    >>> found = agreement((Checked(Unit.WORKS, *pair) for pair in pairs), Unit.WORKS)
    >>> found.agreement, round(found.kappa, 3), round(found.kappa_low, 1)
    (0.7, 0.4, 0.1)
    """
    from speakingparts.intervals import wilson

    counts = Counter((one.ours, one.theirs) for one in _each_once(checked) if one.unit == unit)
    cells = [counts[ours, theirs] for ours in (True, False) for theirs in (True, False)]
    both, only_we, only_they, neither = cells
    total, agreed = sum(cells), both + neither
    ends = wilson(agreed, total)
    kappa, low, high = _kappa_with_interval(cells) if max(both, neither) < total else [None] * 3
    return Agreement(
        unit=unit,
        compared=total,
        agreement=agreed / total if total else None,
        agreement_low=ends["low"],
        agreement_high=ends["high"],
        kappa=kappa,
        kappa_low=low,
        kappa_high=high,
        both_pass=both,
        only_we_pass=only_we,
        only_they_pass=only_they,
        both_fail=neither,
        remark=" ".join([*_about_kappa(*cells), *_left_out(counts)]),
    )


def _each_once(checked: Iterable[Checked]) -> Iterator[Checked]:
    """Set each answer beside the draft that was judged, or else beside one that it still fits."""
    counted = set()
    for one in sorted(checked, key=lambda c: (not c.is_the_draft_judged, c.ours is None, c.draft)):
        if one.number is None or one.number not in counted:
            yield one
        counted.add(one.number)


def _kappa(both: Any, only_we: Any, only_they: Any, neither: Any) -> Any:
    """Take four numbers, or four arrays of them."""
    by_chance = (both + only_we) * (only_we + neither) + (both + only_they) * (only_they + neither)
    return 2 * (both * neither - only_we * only_they) / by_chance


def _kappa_with_interval(cells: list[int]) -> tuple[float, float, float]:
    import numpy as np

    kappa = _kappa(*cells)
    draws = np.random.default_rng(0).dirichlet(np.add(cells, _JEFFREYS), _DRAWS)
    low, high = np.quantile(_kappa(*draws.T), [0.025, 0.975])
    return kappa, min(float(low), kappa), max(float(high), kappa)


def _about_kappa(both: int, only_we: int, only_they: int, neither: int) -> list[str]:
    total = both + only_we + only_they + neither
    if not total:
        return ["There is no answer to compare yet."]
    if total in (both, neither):
        answer = "a pass" if both else "a fail"
        return [f"Kappa is undefined, as every answer on both sides is {answer}."]
    if both + only_we in (0, total) or both + only_they in (0, total):
        return ["Kappa can only be 0, as one side gave the same answer every time."]
    return []


def _left_out(counts: Counter[tuple[bool | None, bool | None]]) -> list[str]:
    changed = sum(count for (ours, _), count in counts.items() if ours is None)
    reasons = {
        "the person could not tell": counts[True, None] + counts[False, None],
        "the text has changed": changed,
    }
    return [f"Left out, as {why}: {count}." for why, count in reasons.items() if count]
