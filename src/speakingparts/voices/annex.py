"""The lines and the words at each end of a component, which show what it means (Annexes 2, 3)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from speakingparts.voices.coefficients import frequent_components
from speakingparts.voices.settings import VoicesSettings
from speakingparts.voices.words import Vocabulary, component_words

_SIDES = (("highest", -1), ("lowest", 1))


@dataclass(frozen=True)
class Annex:
    """The tables, which `Voices` describes."""

    extremes: pd.DataFrame
    distinct_extremes: pd.DataFrame
    component_words: pd.DataFrame


def annex_tables(
    lines: pd.DataFrame,
    scores: np.ndarray,
    counts: pd.DataFrame,
    settings: VoicesSettings,
    listed: Sequence[int] = (),
) -> Annex:
    """List the ends of each of the `annex_components`."""
    numbers = annex_components(scores.shape[1], counts, settings, listed)
    by_number = {number: np.array(scores[:, number - 1]) for number in numbers}
    return Annex(
        extreme_lines(lines, by_number, settings.extreme_lines),
        distinct_extremes(lines, by_number, settings.extreme_lines),
        component_words(Vocabulary(lines["text"]), by_number, settings.marking_words),
    )


def annex_components(
    components: int, counts: pd.DataFrame, settings: VoicesSettings, listed: Sequence[int] = ()
) -> list[int]:
    """Return the leading components, the most frequent in `counts`, and those that are `listed`."""
    leading = range(1, settings.mapped_components + 1)
    frequent = frequent_components(counts, settings.frequent_components)
    return [n for n in dict.fromkeys([*leading, *frequent, *listed]) if n <= components]


def extreme_lines(
    lines: pd.DataFrame, scores: Mapping[int, np.ndarray], count: int
) -> pd.DataFrame:
    """Return the highest and lowest lines of each component. Repeats stay in, as in the annex."""
    rows = [
        (component, side, rank, lines["speaker"][i], lines["text"][i], float(values[i]))
        for component, values in scores.items()
        for side, sign in _SIDES
        for rank, i in enumerate(_ranked(sign * values)[:count], 1)
    ]
    return pd.DataFrame(rows, columns=["component", "side", "rank", "speaker", "text", "value"])


def distinct_extremes(
    lines: pd.DataFrame, scores: Mapping[int, np.ndarray], count: int
) -> pd.DataFrame:
    """The same, with lines of the same words folded into one and counted under `repeats`."""
    wording, _ = pd.factorize(
        lines["text"].str.casefold().str.replace(r"[\s.,!?…\"'’-]+", " ", regex=True).str.strip()
    )
    repeats, rows = np.bincount(wording), []
    for component, values in scores.items():
        for side, sign in _SIDES:
            order = _ranked(sign * values)
            firsts = order[~pd.Series(wording[order]).duplicated()][:count]
            for rank, i in enumerate(firsts, 1):
                speaker = lines["speaker"][wording == wording[i]].value_counts().index[0]
                line = (speaker, lines["text"][i], float(values[i]), repeats[wording[i]])
                rows.append((component, side, rank, *line))
    columns = ["component", "side", "rank", "speaker", "text", "value", "repeats"]
    return pd.DataFrame(rows, columns=columns)


def _ranked(values: np.ndarray) -> np.ndarray:
    """Equal lines can differ by rounding error, which must not decide their order."""
    return np.argsort(values.round(3), kind="stable")
