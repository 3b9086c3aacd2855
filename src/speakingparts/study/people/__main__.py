"""Train the model of who is a person and who has a name, and score it on films that it lacks.

`cues.csv` has model-labelled cues of screenplays, plays and transcripts, by their file in
`data_dir`. Those without a file are model-written. Cast lists add full names. A fifth of the films
and the PDFs are held out.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import pandas as pd
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from speakingparts.characters.casts.credits import Credit, read_casts
from speakingparts.characters.first_names import gender_of_first_name
from speakingparts.characters.personhood import (
    KIND,
    SHIPPED,
    SPOKEN_AS_A_NAME,
    Features,
    PersonhoodModel,
    Usage,
)
from speakingparts.files.models import Regression, save_model
from speakingparts.language.sentences import as_typed, words_as_written
from speakingparts.model import Gender, Work
from speakingparts.model.turns import ElementKind
from speakingparts.pipeline import Pipeline
from speakingparts.study.passages.labels import fold_of

LABELS = Path(__file__).with_name("cues.csv")
NAME, ROLE, THING = "name", "role", "thing"
_HELD_OUT_FOLD = 0
_FULL_NAME = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+")
# One in so many of the credits is taken, lest they outweigh the labels.
_CREDITS_APART = 12
# A word is in the vocabulary if so many films have it in lower case. It is ordinary unless a
# quarter as many have it with a capital.
_LEAST_FILMS, _ORDINARY_RATIO = 8, 4
# Users' scripts are often a few pages, so each cue is also seen within so many turns of its first.
_REACH_OF_AN_EXCERPT = 15
# A cue without a file has no text, so it counts as often as one that is seen in every way.
_WEIGHT_WITHOUT_A_TEXT = 4
_REGULARISATION = 1.0
_LEAST_WEIGHT = 0.05

_Example = tuple[Features, str, float]


def is_held_out(file: str) -> bool:
    """Tell whether a work is only scored, and gives neither labels nor words to the model."""
    path = Path(file)
    is_of_the_fold = path.parent.name == "scripts" and fold_of(path.stem) == _HELD_OUT_FOLD
    return is_of_the_fold or path.suffix == ".pdf"


def train(labels: pd.DataFrame, works: Mapping[str, Work]) -> PersonhoodModel:
    """Fit the model to rows of `file`, `cue` and `label`. `works` has each file, parsed."""
    unfitted = Regression(0, {})
    model = PersonhoodModel(unfitted, unfitted, *_vocabulary(works.values()))
    examples = list(_examples(labels, works, model))
    people = [example for example in examples if example[1] != THING]
    return replace(model, person=_fit(examples, (NAME, ROLE)), named=_fit(people, (NAME,)))


def credited_names(casts: Mapping[str, Sequence[Credit]]) -> pd.DataFrame:
    """Return rows of labels for parts such as "Ruth Cook", which show what surnames there are."""
    names = {
        credit.character
        for work, cast in casts.items()
        if fold_of(work) != _HELD_OUT_FOLD
        for credit in cast
        if _FULL_NAME.fullmatch(credit.character)
        and gender_of_first_name(credit.words[0]) is credit.gender is not Gender.UNKNOWN
    }
    return pd.DataFrame({"file": "", "cue": sorted(names)[::_CREDITS_APART], "label": NAME})


def save(model: PersonhoodModel, path: Path) -> None:
    """Write a model, with each list of words as one string."""
    words = {"ordinary": model.ordinary, "also_names": model.also_names}
    save_model(path, KIND, asdict(model) | {k: " ".join(sorted(v)) for k, v in words.items()})


def judged(labels: pd.DataFrame, works: Mapping[str, Work], model: PersonhoodModel) -> pd.DataFrame:
    """Add what the model makes of each cue in its work, as the column `found`."""
    usages = {file: _usage(works[file]) for file in set(labels["file"])}
    each = (model(row.cue, usages[row.file]) for row in labels.itertuples())
    found = [NAME if one.is_named else ROLE if one.is_person else THING for one in each]
    return labels.assign(found=found)


def _vocabulary(works: Iterable[Work]) -> tuple[frozenset[str], frozenset[str]]:
    """Return the ordinary words, and those that are also names."""
    lower: Counter[str] = Counter()
    capital: Counter[str] = Counter()
    for work in works:
        spoken = as_typed(" ".join(turn.text for turn in work.turns))
        written = set(words_as_written(f"{spoken} {as_typed(_action(work))}"))
        lower.update(word for word in written if word.islower() and word.isalpha())
        capital.update({word.lower() for word in SPOKEN_AS_A_NAME.findall(spoken)})
    known = frozenset(word for word, films in lower.items() if films >= _LEAST_FILMS)
    ordinary = frozenset(word for word in known if lower[word] >= _ORDINARY_RATIO * capital[word])
    return ordinary, known - ordinary


def _examples(
    labels: pd.DataFrame, works: Mapping[str, Work], model: PersonhoodModel
) -> Iterator[_Example]:
    """See each cue by itself, in its work, in the speeches alone, and in an excerpt."""
    by_file = defaultdict(list)
    for row in labels.itertuples():
        by_file[row.file].append((row.cue, row.label))
    for cue, label in by_file.pop("", ()):
        yield model.features(cue), label, _WEIGHT_WITHOUT_A_TEXT
    for file, cues in by_file.items():
        work = works[file]
        usages = [_usage(work), Usage(work.turns, action="")]
        first = {turn.speaker: turn.id for turn in reversed(work.turns)}
        for cue, label in cues:
            yield model.features(cue), label, 1
            if cue in first:
                start, stop = first[cue] - _REACH_OF_AN_EXCERPT, first[cue] + _REACH_OF_AN_EXCERPT
                turns = work.turns[max(start, 0) : stop]
                excerpt = Usage(turns, _action(work, range(start, stop)))
                yield from ((model.features(cue, one), label, 1) for one in (*usages, excerpt))


def _usage(work: Work) -> Usage:
    return Usage(work.turns, _action(work))


def _action(work: Work, before: range | None = None) -> str:
    """Return all the action, or what stands before some turns."""
    action = (one for one in work.unspoken if one.kind is ElementKind.ACTION)
    return " ".join(one.text for one in action if before is None or one.before in before)


def _fit(examples: list[_Example], positive: tuple[str, ...]) -> Regression:
    features, labels, importance = zip(*examples, strict=True)
    vectoriser = DictVectorizer()
    regression = LogisticRegression(C=_REGULARISATION, max_iter=1000).fit(
        vectoriser.fit_transform(features), [label in positive for label in labels], importance
    )
    weights = zip(vectoriser.feature_names_, regression.coef_[0].round(2).tolist(), strict=True)
    kept = {name: weight for name, weight in weights if abs(weight) >= _LEAST_WEIGHT}
    return Regression(round(float(regression.intercept_[0]), 2), kept)


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(
        prog="python -m speakingparts.study.people", description=__doc__
    )
    parser.add_argument("data_dir", type=Path, help="holds films/, plays/ and tv/ds9/")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="default: the shipped model")
    arguments = parser.parse_args()

    credited = credited_names(read_casts(arguments.data_dir / "films/cast.csv"))
    labels = pd.concat([pd.read_csv(LABELS, keep_default_na=False), credited], ignore_index=True)
    pipeline = Pipeline(clues="published")
    works = {file: pipeline.parse(arguments.data_dir / file) for file in set(labels["file"]) - {""}}
    is_test = labels["file"].map(is_held_out)
    model = train(labels[~is_test], {f: work for f, work in works.items() if not is_held_out(f)})
    save(model, arguments.out)
    test = judged(labels[is_test], works, model)
    for corpus, rows in test.groupby(test["file"].map(lambda file: Path(file).parent.as_posix())):
        right = ((rows["label"] == NAME) == (rows["found"] == NAME)).mean()
        print(f"{corpus}: {right:.3f} of {len(rows)} cues are rightly named or not")
        print(pd.crosstab(rows["label"], rows["found"]), end="\n\n")
    print(f"Wrote {arguments.out}")


if __name__ == "__main__":
    main()
