"""Training the decider on labelled passages, and scoring it on those that it has not seen."""

from dataclasses import replace

import pandas as pd
import pytest
from examples import work_of

from speakingparts import Pipeline
from speakingparts.bechdel.replies.model import load_reply_model
from speakingparts.characters.mentions import Talk
from speakingparts.errors import InputError
from speakingparts.model import Method
from speakingparts.study.passages.evaluation import decide_passages, passage_accuracy
from speakingparts.study.passages.labels import (
    MarkedPassage,
    PassageLabel,
    fold_of,
    held_out,
    read_passages,
)
from speakingparts.study.passages.training import bags_of, train_to_file

TEXT = """Ann: Is the pump fixed?
Cat: It needs a washer.
==
Ann: Did he call?
Cat: He never does."""
WORK = work_of(TEXT, ["Ann", "Cat"], method=Method.BEST)


def labelled(*labels, work="example"):
    return [
        MarkedPassage(work=work, first_line=line, last_line=line + 1, label=PassageLabel(label))
        for line, label in zip((1, 4), labels, strict=True)
    ]


def test_a_model_learns_a_works_labels_unless_the_work_is_held_out(tmp_path):
    train_to_file(list(bags_of(WORK, labelled("about_men", "pass"))) * 400, tmp_path / "m.json")
    decider = Pipeline(config={"reply_model": str(tmp_path / "m.json")}).steps.decider
    assert fold_of("example") != fold_of("another")

    def chance_of_the_talk_of_him(work):
        verdict = Pipeline(decider=held_out(decider, work)).score(WORK)
        return next(one.p_valid for one in verdict.exchanges if one.line == 4)

    assert chance_of_the_talk_of_him("another") > 0.5 > chance_of_the_talk_of_him("example")


def test_too_few_passages_give_a_file_that_says_so(tmp_path):
    train_to_file(bags_of(WORK, labelled("pass", "about_men")), tmp_path / "m.json")
    with pytest.raises(InputError, match="Needs 50 passages with two women, but has 2"):
        load_reply_model(tmp_path / "m.json")


def test_both_deciders_are_scored_whether_or_not_the_women_have_names():
    roles = replace(WORK, characters=[replace(one, named=False) for one in WORK.characters])
    talk = Talk(roles.characters)
    rows = decide_passages(roles, talk, labelled("pass", "pass"), Pipeline().steps.decider)
    table = passage_accuracy(pd.DataFrame({"passages": [rows, []]}))["passages"]
    assert table["decider"].tolist() == ["conversation_rules", "reply_model"]
    assert table[["precision", "recall", "valid_citations"]].values.tolist() == [[1, 0.5, 1]] * 2


def test_a_wrong_label_is_named(save):
    table = save("passages.csv", "work,first_line,last_line,label\na,1,2,maybe")
    with pytest.raises(InputError, match="Row 2 has 'maybe' as label"):
        read_passages(table)
