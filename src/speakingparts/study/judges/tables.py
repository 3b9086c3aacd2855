"""Judges and our models on the same quiz (paper, 3.3)."""

import pandas as pd

from speakingparts.errors import NotEnoughDataError
from speakingparts.intervals import mcnemar, wilson
from speakingparts.model import Method
from speakingparts.model.tables import Table
from speakingparts.report.groups import KeyFigure, shown
from speakingparts.report.papers import OURS, PUBLISHED, paper_tables
from speakingparts.study.judges.quiz import ANSWER_COLUMNS, QuizOutcome

ALL_PAIRS = "All pairs"
MODEL_NAMES = {Method.PUBLISHED: "The paper's model", Method.BEST: "Our best model"}
_COLUMNS = [
    *("pair", "source", "judge", "kind", "accuracy", "low", "high", "asked"),
    *map(str, QuizOutcome),
    *(f"p_against_{method}" for method in Method),
]


def judges_table(
    quiz: pd.DataFrame, decisions: pd.DataFrame, answers: pd.DataFrame, section: str | None
) -> Table:
    """Score everyone. A refusal or an unclear reply counts as not right; a blank is not counted.

    The p-values are of McNemar's exact test, on the lines that the judge was asked.
    """
    quiz = quiz.assign(pair=quiz["speaker_a"] + " / " + quiz["speaker_b"])
    ours = _answers_of_models(quiz, decisions)
    if ours.empty:
        return NotEnoughDataError("Needs a pair of speakers with enough lines for a quiz.")
    is_right = ours.assign(right=ours["outcome"] == QuizOutcome.RIGHT)
    right_by_model = is_right.pivot(index="id", columns="judge", values="right")
    everyone = pd.concat([ours, answers]).merge(quiz[["id", "pair"]])
    if quiz["pair"].nunique() > 1:
        everyone = pd.concat([everyone, everyone.assign(pair=ALL_PAIRS)])
    rows = [
        {"pair": pair, "source": OURS, "judge": judge, "kind": kind} | _score(one, right_by_model)
        for (pair, kind, judge), one in everyone.groupby(["pair", "kind", "judge"], sort=False)
    ]
    table = pd.DataFrame([*rows, *_published(section, set(quiz["pair"]))], dtype=object)
    order = {pair: place for place, pair in enumerate([*quiz["pair"].unique(), ALL_PAIRS])}
    table = table.sort_values("pair", key=lambda pairs: pairs.map(order), kind="stable")
    return table.reindex(columns=_COLUMNS)


def judges_finding(quiz: pd.DataFrame, decisions: pd.DataFrame, section: str | None) -> KeyFigure:
    """Set our two models beside the paper's language model, over all pairs."""
    accuracy = _decisions_on(quiz, decisions).groupby("method")["right"].mean()
    published = ""
    pairs = set(quiz["speaker_a"] + " / " + quiz["speaker_b"])
    if llms := [row for row in _published(section, pairs) if row["kind"] == "LLM"]:
        # The last row is of all pairs together, where the paper had the same pairs.
        has_same_pairs = len(pairs) == 1 or len(llms) > len(pairs)
        published = f"{llms[-1]['accuracy']:g} ({llms[-1]['judge']})" if has_same_pairs else ""
    return KeyFigure(
        "The quiz: accuracy",
        published=published,
        reproduced=shown(accuracy.get(Method.PUBLISHED)),
        best=shown(accuracy.get(Method.BEST)),
        headline="Accuracy in a quiz on who said a line" if published else "",
    )


def leads_of_the_model(
    quiz: pd.DataFrame, decisions: pd.DataFrame, answers: pd.DataFrame
) -> pd.DataFrame:
    """Give each answer's `row`, and 1 if only the paper's model was right, -1 if only the judge."""
    ours = _decisions_on(quiz, decisions[decisions["method"] == Method.PUBLISHED])
    both = ours.merge(answers[answers["outcome"] != QuizOutcome.BLANK], on="id")
    lead = both["right"].astype(int) - (both["outcome"] == QuizOutcome.RIGHT).astype(int)
    return both[["row"]].assign(lead=lead)


def _decisions_on(quiz: pd.DataFrame, decisions: pd.DataFrame) -> pd.DataFrame:
    flipped = quiz.rename(columns={"speaker_a": "speaker_b", "speaker_b": "speaker_a"})
    either_way = pd.concat([quiz, flipped])
    return either_way.merge(decisions.astype({"row": int}), on=["speaker_a", "speaker_b", "row"])


def _answers_of_models(quiz: pd.DataFrame, decisions: pd.DataFrame) -> pd.DataFrame:
    found = _decisions_on(quiz, decisions)
    return found.assign(
        judge=found["method"].map(lambda method: MODEL_NAMES.get(method, "With fine-tuning")),
        kind="model",
        outcome=found["right"].map({True: QuizOutcome.RIGHT.value, False: QuizOutcome.WRONG.value}),
    )[ANSWER_COLUMNS]


def _score(answers: pd.DataFrame, right_by_model: pd.DataFrame) -> dict[str, object]:
    counts = {str(outcome): int((answers["outcome"] == outcome).sum()) for outcome in QuizOutcome}
    asked = answers[answers["outcome"] != QuizOutcome.BLANK].set_index("id")
    scores = counts | _accuracy(counts[QuizOutcome.RIGHT], len(asked))
    for method, name in MODEL_NAMES.items():
        theirs, model = (asked["outcome"] == QuizOutcome.RIGHT).align(right_by_model[name], "inner")
        if len(theirs) and set(asked["judge"]) != {name}:
            won, lost = int((theirs > model).sum()), int((theirs < model).sum())
            scores[f"p_against_{method}"] = mcnemar(won, lost)
    return scores


def _accuracy(right: int, asked: int) -> dict[str, object]:
    share = right / asked if asked else None
    return {"right": right, "asked": asked, "accuracy": share, **wilson(right, asked)}


def _published(section: str | None, pairs: set[str]) -> list[dict[str, object]]:
    """The paper's judges had other lines, so there is no paired test."""
    table = paper_tables(section).get("judges")
    if table is None:
        return []
    table = table[table["pair"].isin(pairs)].astype({"right": int, "asked": int})
    if set(table["pair"]) == pairs and len(pairs) > 1:
        table = pd.concat([table, table.assign(pair=ALL_PAIRS)])
    totals = table.groupby(["pair", "judge", "kind"], sort=False, as_index=False).sum()
    return [
        row | {"source": PUBLISHED} | _accuracy(row["right"], row["asked"])
        for row in totals.to_dict("records")
    ]
