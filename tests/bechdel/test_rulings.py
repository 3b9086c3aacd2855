"""What a person or a second reader ruled overrides any decider, and only there."""

from dataclasses import replace

import pytest
from examples import work_of

from speakingparts import Pipeline
from speakingparts.bechdel.scoring import open_questions
from speakingparts.bechdel.verdict import QuestionKind
from speakingparts.model import Finding, Kind, Method, Ruling

PUMP = "Ann: Is the pump still leaking?\nCat: It needs a new washer.\n"
OF_TOM = "Ann: Did Tom say that he loves you?\nCat: He did, and I told him no.\n"
PASSES, ABOUT_A_MAN, NO_EXCHANGE = Finding.PASSES, Finding.ABOUT_A_MAN, Finding.NO_EXCHANGE


@pytest.fixture(params=["best", "conversation_rules", "adjacent_cues"])
def pipeline(request):
    return Pipeline(decider=request.param)


def work(text, *rulings):
    read = work_of(text, ["Ann", "Cat", "Mom"], ["Tom"], ["Mom"], Method.BEST)
    return replace(read, rulings=rulings)


def ruled(first, last, finding, **more):
    return Ruling(first_turn=first, last_turn=last, finding=finding, **more)


@pytest.mark.parametrize(
    ("text", "finding", "score", "words"),
    [
        (OF_TOM, PASSES, 3, "A person decided that it passes."),
        (PUMP, ABOUT_A_MAN, 2, "A person decided that the talk at line 1 is about a man."),
        (PUMP, NO_EXCHANGE, 1, "A person decided that the talk at line 1 does not count."),
    ],
)
def test_a_ruling_decides(pipeline, text, finding, score, words):
    verdict = pipeline.score(work(text, ruled(0, 1, finding)))
    assert (verdict.score, verdict.doubtful) == (score, False)
    assert verdict.reason.endswith(words)


def test_a_model_is_named_and_quoted(pipeline):
    ruling = ruled(0, 1, PASSES, model="tiny", reason="It is about\nher answer.")
    reason = pipeline.score(work(OF_TOM, ruling)).reason
    assert 'model tiny decided that it passes. Its reason: "It is about her answer."' in reason


def test_a_person_beats_a_model(pipeline):
    rulings = ruled(0, 1, ABOUT_A_MAN), ruled(0, 1, PASSES, model="tiny")
    assert {pipeline.score(work(PUMP, *both)).score for both in (rulings, rulings[::-1])} == {2}


def test_the_rest_of_a_conversation_is_still_judged(pipeline):
    verdict = pipeline.score(work(PUMP * 3, ruled(2, 3, NO_EXCHANGE)))
    assert verdict.passes
    assert [exchange.turn_ids for exchange in verdict.exchanges] == [(0, 1), (4, 5)]


def test_a_ruling_makes_no_woman_count(pipeline):
    verdict = pipeline.score(
        work(f"{PUMP.replace('Cat', 'Mom')}==\nTom: Helen?", ruled(0, 1, PASSES))
    )
    assert (verdict.score, verdict.hangs_on) == (1, "Is Mom named in the story?")


def test_a_ruled_exchange_raises_no_doubt(pipeline):
    text = "Ann: Did Zor mend the pump?\nCat: Zor did.\n==\nZor: Hello."
    assert not pipeline.score(work(text, ruled(0, 1, PASSES))).doubtful


def test_doubts_about_other_exchanges_stay():
    read = work(f"{PUMP}==\n{PUMP}", ruled(0, 1, ABOUT_A_MAN))
    turns = [replace(turn, confidence=0.7) for turn in read.turns]
    verdict = Pipeline().score(replace(read, turns=turns))
    (question,) = verdict.questions
    assert (verdict.score, question.kind, question.could_turn) == (2, QuestionKind.SPEAKER, True)
    assert verdict.near_misses[0].turn_ids == (2, 3)


def test_the_nearest_miss_stays():
    text = f"{PUMP}==\nAnn: Hi.\nCat: Hi."
    assert Pipeline().score(work(text, ruled(0, 1, NO_EXCHANGE))).deciding.turn_ids == (2, 3)


def test_a_ruling_holds_only_in_its_episode(pipeline):
    series = work(f"{PUMP}==\n{PUMP}", ruled(0, 1, NO_EXCHANGE), ruled(90, 10**12, PASSES))
    turns = [replace(turn, episode=f"1.{turn.scene}") for turn in series.turns]
    result = pipeline.assess(replace(series, kind=Kind.TRANSCRIPT, turns=turns))
    assert [row.score for row in result.episode_rows()] == [1, 3]


def test_every_open_question_can_be_listed():
    scenes = [PUMP.replace("Cat", name) for name in ("Zor", "Vex", "Mom")]
    read = work("==\n".join([*scenes, "Tom: Helen?"]))
    questions = open_questions(read, Pipeline().steps.decider)
    assert questions[0] == Pipeline().score(read).questions[0]
    assert {(question.kind, *question.names) for question in questions} == {
        (QuestionKind.GENDER, "Zor"),
        (QuestionKind.GENDER, "Vex"),
        (QuestionKind.NAMED, "Mom"),
    }
