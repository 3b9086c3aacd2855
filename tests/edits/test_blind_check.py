import pytest
from examples import rows_of

from speakingparts import Pipeline
from speakingparts.bechdel.agreement import Checked, Unit, agreement
from speakingparts.bechdel.blind_check import compared, draw
from speakingparts.edits.answers import read_answers, save_answer, withdraw_answer
from speakingparts.edits.file import EditsFile
from speakingparts.model.edits import SetGender
from speakingparts.report.groups import GroupWriter
from speakingparts.report.verdict_groups import write_blind_check

ABOUT_HIM = """
INT. PORCH - DAY

RUTH
Has your brother sold his boat to that man?

MARGARET
He has, and he regrets it more than he says.
"""


@pytest.fixture
def works(read, script):
    return [read(), read(script.replace("OKORO", "MARGARET") + ABOUT_HIM, "weir.fountain")]


@pytest.fixture
def file(tmp_path):
    return EditsFile(tmp_path / "edits.json")


def drawn(items):
    return [(item.work.name, item.turn_ids) for item in items]


def test_a_sample_has_passes_fails_and_what_we_did_not_count(pipeline, works):
    items = draw(works, pipeline.score, "exchanges", size=10, seed=1)
    assert sorted(drawn(items)) == [("lock", (0, 3)), ("weir", (0, 3)), ("weir", (9, 10))]


def test_a_sample_depends_on_its_seed_alone_and_can_be_extended(pipeline, works):
    def sample(works, size, seed):
        return drawn(draw(works, pipeline.score, Unit.EXCHANGES, size, seed))

    assert sample(works, 2, 1) == sample(works[::-1], 3, 1)[:2]
    assert len({sample(works, 1, seed)[0] for seed in range(8)}) > 1


def test_an_answer_can_be_changed_or_withdrawn(pipeline, works, file):
    first, second = draw(works, pipeline.score, Unit.WORKS, size=2, seed=1)
    for answer in (first.answered(True), second.answered(None), first.answered(False)):
        save_answer(file, answer)
    answers = read_answers(file)
    assert [item.answer_among(answers).passes for item in (first, second)] == [False, None]
    assert first.answer_among(withdraw_answer(file, first.answered(False))) is None


def test_answers_change_no_verdict_and_are_compared_with_ours_before_any_edit(
    pipeline, works, file, who, tmp_path
):
    for item in draw(works, pipeline.score, Unit.EXCHANGES, size=10, seed=1):
        save_answer(file, item.answered(item.turn_ids == (0, 3)))
    paths = [tmp_path / "lock.fountain", tmp_path / "weir.fountain"]
    assert [r.verdict.score for r in Pipeline(edits=file.path).run(*paths)] == [0, 3]

    file.add(SetGender.of(works[0], who(works[0], "OKORO"), "female"))
    assert write_blind_check(
        GroupWriter(tmp_path), Pipeline(edits=file.path).run(*paths), file.path
    )
    [row] = rows_of(tmp_path / "blind_check.csv")
    cells = ("unit", "both_pass", "only_they_pass", "both_fail", "agreement", "kappa")
    assert [row[cell] for cell in cells] == ["exchanges", "1", "1", "1", "0.6667", "0.4"]


def test_an_answer_about_words_that_have_changed_is_left_out(pipeline, lock, read, script):
    [item] = draw([lock], pipeline.score, Unit.EXCHANGES, size=1, seed=1)
    checked = compared([item.answered(True)], read(script.replace("gauge", "dog")), pipeline.score)
    assert agreement(checked, Unit.EXCHANGES).remark.endswith("the text has changed: 1.")


@pytest.mark.parametrize(
    ("pairs", "kappa", "remark"),
    [
        ([], None, "no answer to compare"),
        ([(True, None)], None, "could not tell: 1"),
        ([(True, True)] * 4, None, "undefined, as every answer on both sides is a pass"),
        ([(False, False), (False, True)], 0, "can only be 0"),
        ([(True, False)], 0, "can only be 0"),
    ],
)
def test_what_cannot_be_measured_is_said_in_words(pairs, kappa, remark):
    found = agreement([Checked(Unit.WORKS, *pair) for pair in pairs], Unit.WORKS)
    assert found.kappa == kappa and remark in found.remark


def test_a_few_answers_that_all_agree_leave_a_wide_interval():
    found = agreement([Checked(Unit.WORKS, one, one) for one in (True, False)] * 3, Unit.WORKS)
    assert found.kappa == found.kappa_high == 1 and found.kappa_low < 0.5


def test_an_answer_about_a_whole_work_is_set_beside_the_draft_that_was_judged(pipeline, read, script):  # fmt: skip
    failing, passing = read(), read(script.replace("OKORO", "MARGARET") + ABOUT_HIM)
    [item] = draw([passing], pipeline.score, Unit.WORKS, size=1, seed=1)
    checked = [one for work in (failing, passing) for one in compared([item.answered(True)], work, pipeline.score)]  # fmt: skip
    found = agreement(checked, Unit.WORKS)
    assert (found.compared, found.both_pass, "changed" in found.remark) == (1, 1, False)
    assert agreement(checked[:1], Unit.WORKS).compared == 0
