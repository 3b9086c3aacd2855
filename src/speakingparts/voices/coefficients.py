"""Which components tell the speakers apart (paper, 3.2)."""

from collections.abc import Sequence

import pandas as pd

PAIR = ["speaker_a", "speaker_b"]


def top_coefficients(coefficients: pd.DataFrame, count: int) -> pd.DataFrame:
    """Return each pair's largest coefficients by magnitude, with their `rank` (Figures 3, 8)."""
    by_pair = (
        coefficients["coefficient"].abs().groupby([coefficients[key] for key in PAIR], sort=False)
    )
    ranked = coefficients.assign(
        rank=by_pair.rank(method="first", ascending=False).astype(int), pair=by_pair.ngroup()
    )
    top = ranked[ranked["rank"] <= count].sort_values(["pair", "rank"], ignore_index=True)
    return top[[*PAIR, "rank", "component", "coefficient", "low", "high", "in_top"]]


def component_counts(top: pd.DataFrame, listed: Sequence[int] = ()) -> pd.DataFrame:
    """Count how many pairs have each component among their top (Table 1).

    Ties go to the component with the larger coefficients. A `listed` one has a row even at 0.
    """
    counts = top.groupby("component", as_index=False).agg(
        occurrences=("coefficient", "size"),
        mean_magnitude=("coefficient", lambda values: values.abs().mean()),
    )
    if absent := sorted(set(listed).difference(counts["component"])):
        counts = pd.concat([counts, pd.DataFrame({"component": absent, "occurrences": 0})])
    return counts.sort_values(["occurrences", "mean_magnitude"], ascending=False, ignore_index=True)


def frequent_components(counts: pd.DataFrame, most: int) -> list[int]:
    """Return those that are among the top of most pairs."""
    return counts.loc[counts["occurrences"] > 0, "component"].head(most).tolist()


def arrows(coefficients: pd.DataFrame, component: int, threshold: float) -> pd.DataFrame:
    """Return an arrow from the speaker whom high values favour to the other (Figures 4, 9)."""
    chosen = coefficients[coefficients["component"] == component]
    strong = chosen[chosen["coefficient"].abs() > threshold]
    forwards = strong["coefficient"] > 0
    return pd.DataFrame(
        {
            "component": component,
            "source": strong["speaker_a"].where(forwards, strong["speaker_b"]),
            "target": strong["speaker_b"].where(forwards, strong["speaker_a"]),
            "magnitude": strong["coefficient"].abs(),
        }
    ).reset_index(drop=True)
