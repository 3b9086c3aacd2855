"""Fit the weights on films with cast lists, and print how often gender is right."""

import argparse
from pathlib import Path

import pandas as pd

from speakingparts.characters.gender.evidence import SHIPPED
from speakingparts.study.gender import gold
from speakingparts.study.gender.fitting import by_lines, calibration, examples_of, fit, marked

_FOLDS = 5


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(
        prog="python -m speakingparts.study.gender", description=__doc__
    )
    parser.add_argument("data_dir", type=Path, help="holds films/, plays/ and tv/ds9/")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="default: the shipped weights")
    arguments = parser.parse_args()

    films = gold.films(arguments.data_dir / "films")
    # Each film is fitted on twice, so that the weights also suit works that have no action lines.
    bare = [gold.dialogue_only(film) for film in films]
    examples = [examples_of(a) + examples_of(b) for a, b in zip(films, bare, strict=True)]
    weights = fit(one for film in examples for one in film)
    weights.save(arguments.out, fitted_on=f"{len(films)} screenplays with cast lists")

    held_out = [
        fit(one for index, film in enumerate(examples) if index % _FOLDS != fold for one in film)
        for fold in range(_FOLDS)
    ]
    marks = {
        corpus: pd.concat(marked(works[fold::_FOLDS], held_out[fold]) for fold in range(_FOLDS))
        for corpus, works in {"screenplays": films, "screenplays, dialogue only": bare}.items()
    }
    episodes = gold.series(arguments.data_dir / "tv/ds9")
    others = {
        "ds9, pooled": gold.pooled(episodes),
        "ds9, each episode alone": episodes,
        "plays as text": gold.plays_as_text(arguments.data_dir / "plays"),
        "plays in TEI, sexes hidden": gold.plays_in_tei(arguments.data_dir / "plays"),
    }
    marks |= {corpus: marked(works, weights) for corpus, works in others.items()}
    print(pd.DataFrame(map(by_lines, marks.values()), index=list(marks)).round(3).to_string())
    bands = pd.concat({corpus: calibration(table) for corpus, table in marks.items()})
    print(f"\n{bands.round(3).to_string()}\n\nWrote {arguments.out}")


if __name__ == "__main__":
    main()
