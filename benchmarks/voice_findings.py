"""Whether what we say of voices is true: on PDNC's true speakers, the TEI plays and 50 films.

Usage: python benchmarks/voice_findings.py DATA_DIR
"""

import random
import re
import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import speakingparts
from speakingparts.model import Character, Kind, Turn, Work
from speakingparts.study.speakers.gold import LabelledNovel, read_pdnc
from speakingparts.voices.features import features_of
from speakingparts.voices.folds import make_folds
from speakingparts.voices.habits import habits_of
from speakingparts.voices.likeness import likeness_of
from speakingparts.voices.lines import select_speeches
from speakingparts.voices.portraits import portray
from speakingparts.voices.settings import VoicesSettings
from speakingparts.voices.words import phrases_of

FILMS, WORDS_OF_A_LEAD = 50, 1500
DEALS, TWIN, SETTINGS = 5, "twin", VoicesSettings()
# What is replaced to plant a habit, by what, and whether that raises the measure.
PLANTED = {
    "contractions": (r"(?<=\w)['’](?=\w)", " ", False),
    "hedges": (r"(?<=[.?!] )(?=[A-Z])|^", "Perhaps ", True),
    "exclamations": (r"(?<=[a-z]{3})\.(?!\.)", "!", True),
}
CHAPTER = re.compile(
    r"^\s*(?:chapter\s+\w+|[IVXLC]+\.?\s*$|\d+\.?\s*$)", re.IGNORECASE | re.MULTILINE
)


def with_true_speakers(novel: LabelledNovel) -> Work:
    """Make a turn of each labelled quotation, with its chapter as the scene."""
    chapters = [heading.start() for heading in CHAPTER.finditer(novel.text)]
    turns = [
        Turn(
            work=novel.name,
            scene=bisect_right(chapters, span.start),
            sub_scene=0,
            speaker="" if quotation.speaker.startswith("_") else quotation.speaker,
            text=" ".join(span.of(novel.text).split()),
            line=1,
        )
        for quotation in sorted(novel.quotations, key=lambda one: one.spans)
        for span in quotation.spans
    ]
    cast = [Character(one.name, one.aliases) for one in novel.characters]
    return Work(novel.name, Kind.NOVEL, turns=turns, characters=cast)


def read_corpora(data_dir: Path, seed: int = 0) -> Iterator[tuple[str, list[Work]]]:
    """Yield each corpus's name and works. The films are a seeded sample."""
    yield "PDNC", list(map(with_true_speakers, read_pdnc(data_dir / "novels/pdnc")))
    yield "TEI plays", list(speakingparts.read_all(data_dir / "plays/tei"))
    scripts = random.Random(seed).sample(sorted((data_dir / "films/scripts").iterdir()), FILMS)
    yield "Films", list(speakingparts.read_all(*scripts))


def is_found_if_planted(work: Work, lead: str, measure: str) -> bool:
    """Rewrite a lead's lines, and tell whether the habit is reported, and the right way round."""
    pattern, written, is_more = PLANTED[measure]
    turns = [
        replace(t, text=re.sub(pattern, written, t.text)) if t.speaker == lead else t
        for t in work.turns
    ]
    speeches = select_speeches([replace(work, turns=turns)])
    habits = habits_of(speeches, make_folds(speeches, SETTINGS.folds, 0), [lead], SETTINGS)
    (habit,) = (habit for habit in habits if habit.measure == measure)
    return habit.stands_out and (habit.value > habit.others) == is_more


def trials(work: Work, chance: np.random.Generator) -> Iterator[tuple[str, bool]]:
    """Yield the name and the outcome of each trial on a work."""
    found = portray([work])
    speeches, speakers = found.speeches, found.speeches["speaker"]
    words = speeches["text"].str.split().str.len().groupby(speakers).sum()
    leads = [name for name in found.leads if words.get(name, 0) >= WORDS_OF_A_LEAD]
    if not leads:
        return
    for pair in found.pairs:
        if pair.speaker_a in leads and pair.speaker_b in leads:
            yield "Pairs of leads: distinct", pair.finding == "distinct"
            yield "Pairs of leads: alike", pair.finding == "alike"

    folds = make_folds(speeches, SETTINGS.folds, 0)
    features = features_of(speeches["masked"].tolist()).with_terms_in(3)

    def is_told_from_twin(lead: str, twins: pd.Series) -> bool:
        dealt = speeches.assign(speaker=speakers.mask(twins, TWIN))
        return likeness_of(dealt, features, folds, [lead, TWIN], SETTINGS)[0].finding == "distinct"

    for lead in leads * DEALS:
        scenes = np.unique(folds.group[speakers == lead])
        twins = np.isin(folds.group, chance.permutation(scenes)[::2]) & (speakers == lead)
        yield "A lead dealt in two by scenes: distinct", is_told_from_twin(lead, twins)

    for lead in leads:
        twins = (chance.random(len(speeches)) < 0.5) & (speakers == lead)
        yield "A lead dealt in two by speeches: distinct", is_told_from_twin(lead, twins)

    lead = leads[chance.integers(len(leads))]
    usual = {habit.measure: habit.others for habit in found.habits if habit.speaker == lead}
    for measure in PLANTED:
        # To use no contractions is no habit where the others hardly use any.
        if measure != "contractions" or usual[measure] >= 1:
            yield f"Planted {measure}: reported", is_found_if_planted(work, lead, measure)

    shuffled = speeches.assign(speaker=chance.permutation(speakers.to_numpy()))
    for habit in habits_of(shuffled, folds, found.leads, SETTINGS):
        yield "Speakers shuffled: measures reported", habit.stands_out
    marked = {mark.speaker for mark in phrases_of(shuffled, features, folds.group, found.leads)}
    for lead in found.leads:
        yield "Speakers shuffled: leads with a phrase", lead in marked


def main(corpora: Iterable[tuple[str, list[Work]]]) -> None:
    """Print the share of each trial's outcomes, by corpus."""
    chance = np.random.default_rng(0)
    rows = [
        (name, *trial)
        for name, works in corpora
        for work in works
        for trial in trials(work, chance)
    ]
    table = pd.DataFrame(rows, columns=["corpus", "trial", "outcome"])
    table = pd.concat([table, table.assign(corpus="All")])
    shares = table.groupby(["trial", "corpus"], sort=False)["outcome"].agg(
        lambda outcomes: f"{outcomes.mean():.1%} of {len(outcomes):,}"
    )
    print(shares.unstack(sort=False).to_string())


if __name__ == "__main__":
    sys.exit(main(read_corpora(Path(sys.argv[1]))) if len(sys.argv) == 2 else __doc__)
