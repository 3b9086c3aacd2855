"""Transcripts of finished films. The decider's thresholds were chosen with these in view."""

import pytest
from examples import rows_of

from speakingparts import Pipeline

pytestmark = pytest.mark.real_data


def test_most_verdicts_agree_with_the_viewers_and_the_others_are_doubtful(data_dir):
    folder = data_dir / "films/as_filmed"
    passes = {row["imdb_id"]: row["rating"] == "3" for row in rows_of(folder / "films.csv")}
    results = Pipeline().run(folder, in_detail=False).scored
    misses = [one.verdict for one in results if one.verdict.passes != passes[one.name]]
    assert len(results) - len(misses) >= 11
    assert all(verdict.doubtful for verdict in misses)
