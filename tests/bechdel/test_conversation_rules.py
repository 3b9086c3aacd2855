import pytest
from examples import SAMPLE, rows_of, work_of

import speakingparts
from speakingparts import Pipeline, score_bechdel
from speakingparts.bechdel.p_pass import load_pass_model
from speakingparts.errors import InputError
from speakingparts.model import Method

ASK, ANSWER = "Ann: Is the pump fixed?", "Cat: It needs a washer."


def verdict(*lines, women=("Ann", "Cat", "Nurse"), **rules):
    work = work_of("\n".join(lines), women, ["Tom"], ["Nurse"], Method.BEST)
    return Pipeline(decider="conversation_rules", config={"rules": rules}).score(work)


CASES = {
    "one clear exchange": ([ASK, ANSWER], 3),
    "action does not end a conversation": ([ASK, "--", ANSWER], 3),
    "much action does": ([ASK, "--", "--", "--", ANSWER], 1),
    "a bare greeting": (["Ann: Hi.", "Cat: Hi."], 1),
    "both answer a man": (["Tom: Report.", "Ann: The pump is dry.", ANSWER, "Tom: Good."], 1),
    "they go on between themselves": (["Tom: Report.", ASK, ANSWER, "Ann: Get one."], 3),
    "a man joins later": ([ASK, ANSWER, "Tom: Good."], 3),
    "your father": (["Ann: Did your father fix it?", ANSWER], 2),
    "a man who never speaks": (["Ann: Did Richard fix it?", ANSWER], 2),
    "a mister": (["Ann: Did Mr. Zorbel fix it?", ANSWER], 2),
    "oh boy is no boy": (["Ann: Oh boy. Will you guys fix it?", ANSWER], 3),
    "an oath is no man": (["Ann: Fix it, Lord bless you.", ANSWER], 3),
    "a lord is": (["Ann: Did Lord Zorbel fix it?", ANSWER], 2),
    "a short aside": (["Ann: He left.", ANSWER, ASK, "Cat: He broke it."], 2),
    "a change of subject": (["Ann: He left.", ANSWER, ASK, ANSWER, ASK, ANSWER], 3),
}


@pytest.mark.parametrize(("lines", "score"), CASES.values(), ids=CASES)
def test_score(lines, score):
    assert verdict(*lines).score == score


@pytest.mark.parametrize(
    ("lines", "rules", "scores"),
    [
        ([ASK, "Nurse: It needs a washer."], {"named_only": False}, (1, 3)),
        ([ASK, ANSWER], {"least_speeches": 3}, (3, 1)),
        ([ASK, ANSWER], {"least_words": 20}, (3, 1)),
        ([ASK, ANSWER, "Tom: Good."], {"men_may_be_present": False}, (3, 1)),
    ],
)
def test_disputed_rules_are_settings(lines, rules, scores):
    assert (verdict(*lines).score, verdict(*lines, **rules).score) == scores


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ([ASK, "Nurse: No."], "Ann at line 1 and Nurse at line 2, but Nurse has no name"),
        ([ASK, "Tom: No.", ANSWER], "Ann at line 1 and Cat at line 3, but others speak between"),
        ([ASK, "==", ANSWER], "different scenes"),
        (["Ann: Is he in now?", ANSWER], "Ann and Cat at line 1 (he)"),
        ([ASK, "Tom: No."], "Only Ann speaks, from line 1"),
    ],
)
def test_a_fail_cites_its_nearest_miss(lines, why):
    assert why in verdict(*lines).reason


def test_a_file_that_is_no_model_is_refused(save):
    with pytest.raises(InputError, match="not a p_pass model"):
        load_pass_model(save("model.json", "{}"))


@pytest.mark.parametrize("film", rows_of(SAMPLE / "films/films.csv"), ids=lambda film: film["work"])
def test_the_samples_scripts_get_their_labels(film):
    work = speakingparts.read(
        SAMPLE / f"films/scripts/{film['work']}.txt", cast=SAMPLE / "films/cast.csv"
    )
    assert score_bechdel(work).score == int(film["rating"])
