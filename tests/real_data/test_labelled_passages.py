"""The decider against the labelled passages, with models that have not seen the films."""

import pandas as pd
import pytest

from speakingparts import Pipeline
from speakingparts.characters.mentions import Talk
from speakingparts.study.passages.evaluation import decide_passages, passage_accuracy
from speakingparts.study.passages.labels import read_passages

pytestmark = pytest.mark.real_data


def test_the_model_finds_more_than_the_rules(data_dir):
    passages, pipeline = read_passages(data_dir / "films/passages.csv"), Pipeline()
    scripts = [data_dir / f"films/scripts/{work}.txt" for work in sorted(passages)[::15]]
    rows = [
        decide_passages(work, Talk(work.characters), passages[work.name], pipeline.steps.decider)
        for work in pipeline.read_all(*scripts)
    ]
    f1 = passage_accuracy(pd.DataFrame({"passages": rows}))["passages"].set_index("decider")["f1"]
    assert f1["reply_model"] >= 0.72
    assert f1["reply_model"] > f1["conversation_rules"]
