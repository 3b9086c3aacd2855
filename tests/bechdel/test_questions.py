"""A verdict that one plausible answer would change asks the question. A clear one does not."""

from dataclasses import replace

import pytest
from examples import screenplay, work_of

import speakingparts
from speakingparts import Pipeline, score_bechdel
from speakingparts.bechdel.results import Tally
from speakingparts.model import Gender, Kind, Method
from speakingparts.model.characters import GenderSource

ASK, REPLY = "Is the pump still leaking?", "It needs a new washer."


def talk(first, second, words=ASK):
    return f"{first}: {words}\n{second}: {REPLY}\n"


def work(text, **changes):
    """Ann, Cat, Mom and Maid are women, Tom and Lee men. `changes` are to characters, by name."""
    women = [name for name in ("Ann", "Young Ann", "Cat", "Mom", "Maid") if f"{name}:" in text]
    read = work_of(text, women, ["Tom", "Lee"], ["Mom", "Maid", "Nurse"], Method.BEST)
    cast = [replace(one, **changes.get(one.name, {})) for one in read.characters]
    return replace(read, characters=cast)


def scenes(*texts):
    return "==\n".join(texts)


SPARE_NAME = "Is this letter for Helen?"
UNSURE = {"confidence": 0.75}
ABOUT_ZOR = talk("Ann", "Cat", "What did Zor say?")
DOUBTFUL = {
    "an unknown replies": (work(talk("Ann", "Zor")), 0, "Is Zor a woman?", True),
    "an unknown elsewhere": (
        work(scenes(talk("Ann", "Tom"), talk("Zor", "Tom"))), 0, "Is Zor a woman?", False
    ),
    "the one who would turn it comes first": (
        work(scenes(talk("Vex", "Tom") * 3, talk("Ann", "Zor"))), 0, "Is Zor a woman?", True
    ),
    "two unknowns talk": (work(talk("Zor", "Vex")), 0, "Is Zor a woman?", True),
    "an uncertain man replies": (work(talk("Ann", "Lee"), Lee=UNSURE), 0, "Is Lee a woman?", True),
    "an uncertain man is talked of": (
        work(scenes(talk("Ann", "Cat", "Did Lee fix it?"), talk("Lee", "Tom")), Lee=UNSURE),
        2, "Is Lee a woman?", True,
    ),
    "a mother": (work(talk("Ann", "Mom", SPARE_NAME)), 0, "Is Mom named in the story?", True),
    "a role with a large part": (
        work(talk("Ann", "Maid", SPARE_NAME) * 30), 0, "Is Maid named in the story?", True
    ),
    "a word that may be a name": (
        work(talk("Ann", "Maid"), Maid={"p_named": 0.4}), 0, "Is Maid named in the story?", True
    ),
    "a name that may be a word": (
        work(talk("Ann", "Cat"), Cat={"p_named": 0.6}), 3, "Is Cat named in the story?", True
    ),
    "an uncertain woman": (work(talk("Ann", "Cat"), Cat=UNSURE), 3, "Is Cat a woman?", True),
    "an uncertain second woman": (
        work(scenes(talk("Ann", "Tom"), talk("Cat", "Tom")), Cat=UNSURE),
        1, "Is Cat a woman?", False,
    ),
    "an unknown is talked of": (
        work(scenes(ABOUT_ZOR, talk("Zor", "Tom"))), 3, "Is Zor a man?", True
    ),
    "two cues": (work(talk("Ann", "Young Ann")), 3, "Are Ann and Young Ann one person?", True),
    "a first name among surnames": (
        work(scenes(talk("Ann", "Lee"), *[talk("Zor", "Tom") + "Vex: No.\n"] * 5),
             Lee={"confidence": 0.99}),
        0, "Is Lee a woman?", True,
    ),
}  # fmt: skip
SURE = {
    "a pass": work(talk("Ann", "Cat") + "Tom: Good.\nZor: Fine.", Cat={"confidence": 0.95}),
    "a fail": work(scenes(talk("Ann", "Tom"), talk("Cat", "Tom"), talk("Zor", "Tom"))),
    "only men": work(talk("Tom", "Lee"), Lee={"confidence": 0.95}),
    "one unknown among men": work(talk("Tom", "Zor")),
    "a mother for whom the text has no name": work(talk("Ann", "Mom")),
    "a name that was given": work(talk("Ann", "Cat"), Cat={"p_named": 0.6, "named_is_given": True}),
    "a plain maid": work(talk("Ann", "Maid")),
    "a plain nurse": work(talk("Ann", "Nurse")),
    "a machine": work(talk("Ann", "Zor"), Zor={"is_person": False}),
    "non-binary": work(talk("Ann", "Zor"), Zor={"gender": Gender.NONBINARY, **UNSURE}),
    "a cast list": work(talk("Ann", "Cat"), Cat={"gender_from": GenderSource.CAST_LIST, **UNSURE}),
    "another exchange": work(scenes(talk("Ann", "Young Ann"), talk("Ann", "Cat"))),
    "another subject": work(scenes(ABOUT_ZOR, talk("Ann", "Cat"), talk("Zor", "Tom"))),
}


@pytest.mark.parametrize(("read", "score", "question", "turns"), DOUBTFUL.values(), ids=DOUBTFUL)
def test_a_doubtful_verdict_asks_its_question(read, score, question, turns):
    verdict = score_bechdel(read)
    assert verdict.doubtful
    assert (verdict.score, verdict.hangs_on, verdict.could_turn) == (score, question, turns)


@pytest.mark.parametrize("read", SURE.values(), ids=SURE)
def test_a_clear_verdict_is_sure(read):
    verdict = score_bechdel(read)
    assert (verdict.doubtful, verdict.hangs_on, verdict.could_turn) == (False, "", False)
    assert "known" not in verdict.reason


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (talk("Zor", "Vex"), "No named woman was found"),
        (talk("Ann", "Zor"), "Ann is the only named woman"),
        (scenes(talk("Ann", "Zor"), talk("Cat", "Tom")), "never talk to each other"),
    ],
)
def test_a_reason_says_whose_gender_is_unknown(text, claim):
    assert f"{claim}, as far as is known: the gender of Zor " in score_bechdel(work(text)).reason


def test_the_papers_preset_asks_too_and_keeps_its_reason():
    verdict = Pipeline("published").score(work(talk("Ann", "Zor")))
    assert (verdict.reason, verdict.hangs_on) == ("Ann is the only named woman.", "Is Zor a woman?")


def test_the_rules_decide_what_is_worth_asking():
    nurse, onlooker = work(talk("Ann", "Nurse")), work(talk("Ann", "Cat") + "Zor: Good.")
    assert score_bechdel(nurse, named_only=False).hangs_on == "Is Nurse a woman?"
    assert score_bechdel(onlooker, men_may_be_present=False).hangs_on == "Is Zor a man?"
    assert not score_bechdel(work(talk("Ann", "Zor") + "Cat: Hm."), least_words=99).doubtful


def estimated(text, *confidences):
    read = work(text)
    turns = [
        replace(turn, confidence=confidence, heading="Chapter 2")
        for turn, confidence in zip(read.turns, confidences, strict=True)
    ]
    return score_bechdel(replace(read, turns=turns))


def test_a_fail_is_in_doubt_where_many_speakers_are_guesses():
    text = scenes(talk("Ann", "Tom"), talk("Lee", "Tom") * 2, talk("Cat", "Lee"))
    guessed = estimated(text, 0.99, 0.99, *[0.5] * 4, 0.99, 0.99)
    assert guessed.doubtful and "4 of its 8 speeches are guesses" in guessed.reason
    assert not estimated(text, 0.99, 0.99, 0.5, *[0.99] * 5).doubtful


@pytest.mark.parametrize(
    ("text", "confidences", "score"),
    [
        (talk("Ann", "Cat"), (0.99, 0.92), 3),
        (talk("Ann", "Cat"), (0.99, 0.7), 1),
        (talk("Ann", "Tom") + "Ann: Well.\nTom: No.\nCat: Good.", (1, 0.55, 1, 1, 1), 1),
    ],
)
def test_an_uncertain_speaker_is_asked_about(text, confidences, score):
    verdict = estimated(text, *confidences)
    assert verdict.score == score
    assert verdict.hangs_on == "Does Cat speak the words at line 2 (Chapter 2)?"


def test_speakers_as_sure_as_can_be_are_not():
    assert not estimated(talk("Ann", "Cat"), 0.995, 0.999).doubtful


def test_a_readers_doubt_has_a_question():
    verdict = score_bechdel(replace(work(talk("Ann", "Tom")), doubt="pages are missing"))
    assert verdict.hangs_on.startswith("Do two named women talk") and verdict.could_turn


def test_an_episode_asks_about_someone_who_speaks_only_in_another():
    series = work(scenes(ABOUT_ZOR, talk("Zor", "Tom")))
    turns = [replace(turn, episode=f"1.{turn.scene}") for turn in series.turns]
    result = Pipeline().assess(replace(series, kind=Kind.TRANSCRIPT, turns=turns))
    assert [row.hangs_on for row in result.episode_rows()] == ["Is Zor a man?", ""]


@pytest.mark.parametrize(
    ("second", "table", "question"),
    [
        ("ZORBEL", "character,gender\nZORBEL,male", ""),
        ("ZORBEL", "character,gender,named\nZORBEL,unknown,true", "Is ZORBEL a woman?"),
        ("MOM", "character,gender\nMOM,female", "Is MOM named in the story?"),
        ("MOM", "character,named\nMOM,false", ""),
        ("YOUNG ANNA", "character,gender\nANNA,f", "Are ANNA and YOUNG ANNA one person?"),
        ("YOUNG ANNA", "character,gender\nANNA,f\nYOUNG ANNA,f", ""),
    ],
)
def test_what_the_user_settled_is_not_asked_again(save, second, table, question):
    script = save("a.txt", screenplay("INT. SHED - DAY\n" + talk("ANNA", second, SPARE_NAME) * 2))
    read = speakingparts.read(script, characters=save("characters.csv", table))
    assert score_bechdel(read).hangs_on == question


def test_a_correction_that_agrees_settles_the_gender(save):
    pipeline = Pipeline(characters=save("characters.csv", "character,gender\nCat,female"))
    assert not pipeline.score(pipeline.correct(work(talk("Ann", "Cat"), Cat=UNSURE))).doubtful


@pytest.mark.parametrize("between", ["", "==\n"], ids=["one scene", "many scenes"])
def test_trials_grow_in_step_with_the_cast(between):
    ours = Pipeline(decider="conversation_rules").steps.decider

    def effort(people):
        sizes = []

        def decider(part, mentions):
            sizes.append(len(part.turns) + len(part.characters))
            return ours(part, mentions)

        names = [f"Z{''.join(chr(97 + int(digit)) for digit in str(n))}" for n in range(people)]
        read = work(between.join(talk("Ann", name, "Did he?") for name in names))
        assert Pipeline(decider=decider).score(read).doubtful
        return sum(sizes)

    assert effort(2000) < 12 * effort(200)


def test_only_doubts_that_could_turn_a_verdict_move_the_rate():
    cases = ("an unknown replies", "an unknown elsewhere", "an uncertain woman")
    works = [*(DOUBTFUL[case][0] for case in cases), SURE["a pass"]]
    tally = Tally.of(map(score_bechdel, works))
    assert tally == Tally(total=4, passes=2, doubtful=3, fewest=1, most=3)
