from dataclasses import replace

from examples import work_of

from speakingparts import Pipeline
from speakingparts.errors import NotEnoughDataError
from speakingparts.model import Finding, Method, Ruling
from speakingparts.study.passages.evaluation import (
    LabelledPassage,
    draw,
    passages_in,
    second_reader_table,
)
from speakingparts.study.passages.labels import MarkedPassage, PassageLabel

SHED = """
Ann: Is the pump still leaking, Bea?
Bea: It is. I ordered a new valve for it this morning.
==
Ann: Has Tom asked you to marry him, Bea?
Bea: He has, and I told him that I love him.
"""


def row(first, last, label=PassageLabel.PASS):
    return MarkedPassage(work="example", first_line=first, last_line=last, label=label)


def test_a_larger_sample_holds_a_smaller_one_of_the_same_seed():
    rows = [row(n, n + 1) for n in range(50)]
    assert draw(rows, 5, seed=0) == draw(rows[::-1], None, seed=0)[:5] != draw(rows, 5, seed=1)


def test_a_passage_has_its_label_and_our_decision_unless_it_is_empty_or_ruled_on():
    work, decider = (
        work_of(SHED, women=["Ann", "Bea"], method=Method.BEST),
        Pipeline().steps.decider,
    )
    rows = [row(1, 2, PassageLabel.SLIGHT), row(3, 3), row(4, 5)]
    pump, tom = passages_in(work, rows, decider)
    assert [(one.passes, one.ours) for one in (pump, tom)] == [(False, True), (True, False)]
    assert "valve" in pump.passage.text
    ruled = replace(work, rulings=[Ruling(first_turn=0, last_turn=1, finding=Finding.PASSES)])
    assert list(passages_in(ruled, rows, decider)) == [tom]


def test_an_unusable_reply_is_not_right_alone_and_leaves_our_decision_together():
    passes, fails = (Ruling(first_turn=0, last_turn=1, finding=f) for f in list(Finding)[:2])
    cases = [(True, False, passes), (True, True, fails), (True, True, None), (False, False, None), (False, True, fails)]  # fmt: skip
    labelled = [LabelledPassage(passage=None, passes=truth, ours=ours) for truth, ours, _ in cases]
    table = second_reader_table(labelled, [ruling for *_, ruling in cases], "m")
    assert table[["unusable", "accuracy", "f1", "mended", "spoilt"]].round(
        2
    ).to_numpy().tolist() == [
        [0, 0.6, 0.67, 0, 0],
        [2, 0.4, 0.5, 2, 3],
        [0, 0.8, 0.8, 2, 1],
    ]
    assert isinstance(second_reader_table([], [], "m"), NotEnoughDataError)
