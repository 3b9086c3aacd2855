"""The paper's reading that the separating components are about women, as a measurement."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from sklearn.feature_selection import r_regression

from speakingparts.characters.mentions import TalkOf
from speakingparts.model import Gender, Work

_GENDERS = {"women": Gender.FEMALE, "men": Gender.MALE}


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
