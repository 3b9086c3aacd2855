"""Doubt falls on the verdicts that are wrong, and not on all. docs/results.md has the figures."""

import random
from dataclasses import replace
from statistics import mean

import pytest
from examples import rows_of

from speakingparts import Pipeline
from speakingparts.bechdel.verdict import QuestionKind
from speakingparts.model import Gender

pytestmark = pytest.mark.real_data


def test_episodes_that_true_genders_turn_are_doubtful(data_dir):
    blind, told = Pipeline(), Pipeline(characters=data_dir / "tv/ds9/genders.csv")
    episodes = blind.read_all(*sorted((data_dir / "tv/ds9/episodes").iterdir())[::4])
    names = [row.name for row in told.corrections]
    forgotten = {"DAX", *random.Random(0).sample(names, len(names) // 10)}

    def forget(work):
        cast = [
            replace(one, gender=Gender.UNKNOWN) if one.name in forgotten else one
            for one in work.characters
        ]
        return replace(work, characters=cast)

    known = [told.correct(episode) for episode in episodes]
    truths = [told.score(episode) for episode in known]
    verdicts = map(blind.score, [*episodes, *map(forget, known)])
    turned = [v for v, truth in zip(verdicts, truths * 2, strict=True) if v.passes != truth.passes]
    assert mean(verdict.doubtful for verdict in turned) >= 0.9
    assert mean(truth.doubtful for truth in truths) <= 0.4
    kinds = [{question.kind for question in truth.questions} for truth in truths]
    assert mean(bool(asked - {QuestionKind.EXCHANGE}) for asked in kinds) <= 0.25


@pytest.mark.slow
def test_doubtful_scores_differ_from_the_viewers_more_often(data_dir):
    ratings = {row["imdb_id"]: int(row["rating"]) for row in rows_of(data_dir / "films/films.csv")}
    scripts = sorted((data_dir / "films/scripts").iterdir())[::9]
    differs = {True: [], False: []}
    for result in Pipeline().run(*scripts, in_detail=False).scored:
        differs[result.verdict.doubtful].append(result.verdict.score != ratings[result.name])
    assert len(differs[True]) <= 0.4 * len(scripts)
    assert mean(differs[True]) > mean(differs[False])
