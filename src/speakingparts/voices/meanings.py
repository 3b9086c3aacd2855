"""What a component means.

Three things show it: the lines and the words at its ends (Annexes 2, 3); how closely it follows
references to women, which is the paper's reading; and its match among another model's components.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np
import pandas as pd
from sklearn.feature_selection import r_regression

from speakingparts.characters.mentions import TalkOf
from speakingparts.model import Gender, Work
from speakingparts.voices.pairs import frequent_components
from speakingparts.voices.settings import VoicesSettings
from speakingparts.voices.words import Vocabulary, component_words

_SIDES = (("highest", -1), ("lowest", 1))
_GENDERS = {"women": Gender.FEMALE, "men": Gender.MALE}
_WORDS_OF_AN_END = 5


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
        component_words(Vocabulary.of(lines["text"]), by_number, settings.marking_words),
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


def mark_references(lines: pd.DataFrame, works: Iterable[Work]) -> pd.DataFrame:
    """Tell whether each line refers to `women` and to `men`. The works have their genders."""
    talk = {w.name: [TalkOf(gender, w.characters) for gender in _GENDERS.values()] for w in works}
    marks = [
        [bool(finder.within(text)) for finder in talk[work]]
        for work, text in zip(lines["work"], lines["text"], strict=True)
    ]
    return pd.DataFrame(marks, columns=list(_GENDERS))


def relate_components(
    marks: pd.DataFrame, scores: np.ndarray, counts: pd.DataFrame
) -> pd.DataFrame:
    """Correlate each component with references to women, and with those to men as a control.

    Components are uncorrelated, so `r_women` squared is the share of a component's variance that
    such references explain, and the squares of several components add up.
    """
    correlations = {f"r_{who}": r_regression(scores, marks[who].astype(float)) for who in _GENDERS}
    table = pd.DataFrame(correlations, np.arange(1, scores.shape[1] + 1), dtype=float)
    table["rank_for_women"] = table["r_women"].abs().rank(method="first", ascending=False)
    table["pairs_separated"] = counts.set_index("component")["occurrences"]
    table = table.fillna(0).astype({"rank_for_women": int, "pairs_separated": int})
    return table.reset_index(names="component").sort_values(
        ["pairs_separated", "component"], ascending=[False, True], ignore_index=True
    )


def summarise_references(table: pd.DataFrame, frequent: Sequence[int]) -> pd.DataFrame:
    """Set the components that separate most pairs beside the others."""
    chosen = table["component"].isin(frequent)
    groups = {"Most often among the top": table[chosen], "All others": table[~chosen]}
    return pd.DataFrame(
        {
            "components": name,
            "count": len(group),
            **{f"explained_by_{who}": (group[f"r_{who}"] ** 2).mean() for who in _GENDERS},
            **{f"carries_of_{who}": (group[f"r_{who}"] ** 2).sum() for who in _GENDERS},
        }
        for name, group in groups.items()
    )


@dataclass(frozen=True)
class ModelComponents:
    """A series' components under one model.

    Attributes:
        scores: Of the lines, with a column for each component.
        sought: The numbers of those to look for in other models.
        separates: How many pairs have a component among their top, by its number.
        meanings: Any interpretations, by number.
    """

    scores: np.ndarray
    sought: Sequence[int]
    separates: Mapping[int, int]
    meanings: Mapping[int, str]


def match_components(texts: pd.Series, models: Mapping[str, ModelComponents]) -> Iterator[dict]:
    """Yield, for each sought component, the one of each other model that follows it most closely.

    The match's words are listed from the end that goes with the sought component's low end.
    `held_by_all` is the share of its variance that all the other model's components hold together.
    """
    vocabulary = Vocabulary.of(texts)
    for (name, model), (other_name, other) in permutations(models.items(), 2):
        for number in model.sought:
            values = model.scores[:, number - 1].astype(float)
            correlations = r_regression(other.scores, values)
            match = int(np.abs(correlations).argmax()) + 1
            sign = np.sign(correlations[match - 1])
            yield {
                "model": name,
                "component": number,
                "interpretation": model.meanings.get(number, ""),
                "pairs_separated": model.separates.get(number, 0),
                "words": _ends(vocabulary, values),
                "other_model": other_name,
                "match": match,
                "correlation": correlations[match - 1],
                "pairs_separated_by_match": other.separates.get(match, 0),
                "words_of_match": _ends(vocabulary, sign * other.scores[:, match - 1]),
                "held_by_all": (correlations**2).sum(),
            }


def _ends(vocabulary: Vocabulary, values: np.ndarray) -> str:
    words = component_words(vocabulary, {0: values}, _WORDS_OF_AN_END)
    ends = (", ".join(words["word"][words["side"] == side]) for side in ("lowest", "highest"))
    return " → ".join(ends)
