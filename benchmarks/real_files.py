"""How often we are right on files as they come: the folder `wild`, which is model-labelled.

Usage: python benchmarks/real_files.py DATA_DIR [scripts] [prose]

A file is right if its score is one that the labels allow, 80% of its sampled speeches have their
speaker, and no lead has the wrong gender. A refusal is right only where the labels allow one.
Each piece of prose is read by a model that has seen nothing of its repository. Training those
models takes about a quarter of an hour.
"""

import re
import sys
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import pandas as pd

from speakingparts import Pipeline, Work
from speakingparts.attribution.settings import NovelSettings
from speakingparts.errors import InputError
from speakingparts.model import Gender
from speakingparts.study.speakers.gold import read_wild
from speakingparts.study.speakers.tables import held_out_models
from speakingparts.study.speakers.training import prepare_all, read_corpora, short_pieces

FOLDS, SEED, WORKERS = 3, 0, 2
LEAST_SPEECHES = 0.8


@dataclass
class Marks:
    """How one file was read. `speeches` and `genders` say of each label whether we match it."""

    name: str
    faults: list[str] = field(default_factory=list)
    speeches: list[bool] = field(default_factory=list)
    genders: list[bool] = field(default_factory=list)
    in_doubt: bool = False
    confidently_wrong: bool = False


def plain_words(text: str) -> list[str]:
    """Return the words in lower case and in ASCII."""
    ascii_only = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.findall("[a-z0-9]+", ascii_only.lower())


def fits(ours: str, labelled: str) -> bool:
    """Tell whether our name contains one of a person's, which bars part, or is contained in it."""
    own, *theirs = (set(plain_words(name)) - {"the"} for name in (ours, *labelled.split("|")))
    return any(own and name and (own <= name or name <= own) for name in theirs)


def gender_given(work: Work, labelled: str) -> Gender | None:
    """Return our gender for a lead: of the exact name, or else of the most talkative that fits."""
    words = Counter[str]()
    for turn in work.turns:
        words[turn.speaker] += len(turn.text.split())
    spellings = list(map(plain_words, labelled.split("|")))
    fitting = [one for one in work.characters if words[one.name] and fits(one.name, labelled)]
    fitting.sort(key=lambda one: (plain_words(one.name) not in spellings, -words[one.name]))
    return fitting[0].gender if fitting else None


def mark(pipeline: Pipeline, file: Path, labels: pd.Series, speeches: pd.DataFrame) -> Marks:
    """Read and score a file, and compare the result with its labels."""
    try:
        work = pipeline.read(file)
    except InputError:
        if "refuse" in labels["kinds"]:
            return Marks(file.name)
        return Marks(file.name, ["refused"], [False] * len(speeches))
    verdict = pipeline.score(work)
    marks = Marks(file.name, in_doubt=verdict.doubtful)
    allowed = "" if labels["kinds"] == "refuse" else labels["scores"] or "0123"
    if str(verdict.score) not in allowed:
        marks.faults.append(f"scored {verdict.score}")
        marks.confidently_wrong = not verdict.doubtful
    said = [
        (speaker, "".join(plain_words(" ".join(turn.text for turn in turns))))
        for speaker, turns in groupby(work.turns, key=lambda turn: turn.speaker)
    ]
    for words, speaker in zip(speeches["words"], speeches["speaker"], strict=True):
        letters = "".join(plain_words(words))
        marks.speeches.append(any(letters in text and fits(who, speaker) for who, text in said))
    if sum(marks.speeches) < LEAST_SPEECHES * len(speeches):
        marks.faults.append(f"{sum(marks.speeches)} of {len(speeches)} speeches")
    for column, gender in (("women", Gender.FEMALE), ("men", Gender.MALE)):
        for lead in filter(None, labels[column].split(";")):
            ours = gender_given(work, lead)
            marks.genders.append(ours is gender)
            if {ours, gender} == {Gender.FEMALE, Gender.MALE}:
                marks.faults.append(f"the gender of {lead}")
    return marks


def fold_pipelines(data_dir: Path, folder: Path) -> Iterator[tuple[set[str], Pipeline]]:
    """Yield the repositories of each fold, and a pipeline whose model was trained without them."""
    novels, excerpts = read_corpora([data_dir / "novels/pdnc"], [data_dir / "novels/litbank"])
    whole, extra = (
        [book for (book,) in prepare_all(texts, NovelSettings(), None, WORKERS)]
        for texts in ([*novels, *read_wild(data_dir / "wild")], [*short_pieces(novels), *excerpts])
    )
    for fold, (unseen, model) in enumerate(held_out_models(whole, extra, [], FOLDS, SEED)):
        model.save(file := folder / f"{fold}.json")
        pipeline = Pipeline(config={"novels": {"speaker_model": str(file)}})
        yield {whole[index].source for index in unseen}, pipeline


def report(title: str, marks: list[Marks]) -> None:
    """Print each file's faults, and the totals."""
    print(
        f"\n{title}", *(f"  {m.name}: {'; '.join(m.faults)}" for m in marks if m.faults), sep="\n"
    )
    totals = {
        "files right": [not m.faults for m in marks],
        "speeches": [right for m in marks for right in m.speeches],
        "genders": [right for m in marks for right in m.genders],
        "in doubt": [m.in_doubt for m in marks],
        "wrong scores without doubt": [m.confidently_wrong for m in marks],
    }
    for name, cases in totals.items():
        print(f"{name}: {sum(cases)} of {len(cases)}, {sum(cases) / len(cases):.3f}", flush=True)


def main(data_dir: Path, parts: list[str]) -> None:
    """Print the figures of the scripts, plays and transcripts, and of the prose."""
    wild = data_dir / "wild"
    files, speeches = (
        pd.read_csv(wild / name, dtype=str, keep_default_na=False)
        for name in ("files.csv", "speeches.csv")
    )

    def marked(pipeline: Pipeline, rows: pd.DataFrame) -> list[Marks]:
        return [
            mark(pipeline, wild / "files" / name, labels, speeches[speeches["name"] == name])
            for name, labels in rows.set_index("name").iterrows()
        ]

    is_prose = files["kinds"].str.startswith("novel")
    if "scripts" in parts:
        report("Scripts, plays and transcripts", marked(Pipeline(), files[~is_prose]))
    if "prose" in parts:
        marks, left = [], files[is_prose]
        with tempfile.TemporaryDirectory() as folder:
            for unseen, pipeline in fold_pipelines(data_dir, Path(folder)):
                is_unseen = left["repo"].isin(unseen)
                marks += marked(pipeline, left[is_unseen])
                left = left[~is_unseen]
            marks += marked(pipeline, left)  # no model has learnt from their repositories
        report("Prose", marks)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= {"scripts", "prose"}:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:] or ["scripts", "prose"])
