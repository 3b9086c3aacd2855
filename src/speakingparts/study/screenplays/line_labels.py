"""The parsers' line labels against people's."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

import pandas as pd
from sklearn.metrics import f1_score

from speakingparts.errors import NotEnoughDataError
from speakingparts.files.documents import read_document
from speakingparts.files.tables import Column, read_rows, whole_number
from speakingparts.model.tables import Table
from speakingparts.readers.screenplay.parsers import ParserStep, label_whole_lines

_COLUMNS = (Column("line"), Column("label"))


def line_label_accuracy(
    folders: Iterable[Path | str], tuned_on: Collection[str], parsers: Mapping[str, ParserStep]
) -> Table:
    """Score each method's parser on folders of `NAME.txt` with `NAME.tsv` (`line`, `label`)."""
    rows = []
    for labels in (file for folder in folders for file in sorted(Path(folder).glob("*.tsv"))):
        document = read_document(labels.with_suffix(".txt"))
        gold = {
            row.parse("line", whole_number, "a number"): row["label"]
            for row in read_rows(labels, _COLUMNS)
        }
        group = "Tuned on" if labels.stem in tuned_on else "Not tuned on"
        for method, parser in parsers.items():
            ours = {line: label for line, label, _ in label_whole_lines(document, parser)}
            rows += [
                (group, str(method), labels.stem, label, str(ours.get(line or 0, "M")))
                for line, label in gold.items()
            ]
    if not rows:
        return NotEnoughDataError("Needs labelled lines: a `line_labels` folder.")
    lines = pd.DataFrame(rows, columns=["group", "method", "script", "gold", "ours"])
    return pd.DataFrame(
        {
            "scripts_compared": group,
            "method": method,
            "scripts": part["script"].nunique(),
            "lines": len(part),
            "accuracy": (part["gold"] == part["ours"]).mean(),
            "macro_f1": f1_score(part["gold"], part["ours"], average="macro"),
        }
        for (group, method), part in lines.groupby(["group", "method"])
    )
