from examples import work_of

import speakingparts
from speakingparts import Pipeline
from speakingparts.characters.mentions import TalkOf
from speakingparts.model import Gender


def assessed(shorthand):
    return Pipeline().assess(work_of(shorthand, women=["Ann", "Bea"], men=["Tom", "Ugo"]))


def test_shares_of_speech_and_talk_of_the_other_gender():
    result = assessed("Ann: Ask your brother now.\nTom: No.\nAnn: Why not?\nTom: Bea knows it.")
    women, men = result.gender_shares
    assert (women.share_of_lines, women.share_of_words, women.about_other_gender) == (0.5, 0.6, 0.5)
    assert (men.words, men.about_other_gender) == (4, 0.5)


def test_the_mirrored_test_asks_the_same_of_men():
    assert assessed("Tom: Is the pump still leaking?\nUgo: He says so.").mirrored_score == 3
    assert assessed("Tom: Is your mother still here?\nUgo: I think so.").mirrored_score == 2
    assert assessed("Tom: Is the pump still leaking?\n==\nUgo: I think so.").mirrored_score == 1
    assert Pipeline().assess(work_of("Ann: Hm.", women=["Ann"])).mirrored_score == 0


def test_a_page_quotes_in_context_marks_men_and_is_never_the_whole_work():
    result = assessed("Tom: Bye.\nAnn: Is he gone?\nBea: Yes, Tom is.\nAnn: Good.\n==\n" * 20)
    before, *speeches = result.evidence.excerpts[0].speeches
    assert (before.speaker, before.is_context) == ("Tom", True)
    assert [word for speech in speeches for word in speech.parts[1::2]] == ["he", "Tom"]
    assert (len(result.verdict.exchanges), len(result.evidence.excerpts)) == (20, 5)


def test_a_plain_surname_is_the_man_who_goes_by_it():
    talk = TalkOf(
        Gender.MALE, work_of("HALE: a\nMRS. HALE: b", women=["MRS. HALE"], men=["HALE"]).characters
    )
    assert (talk.within("Ask Hale."), talk.within("Ask Mrs. Hale.")) == (["Hale"], [])


def test_a_woman_with_a_direction_in_her_label_is_still_one_woman(save):
    rows = "speaker,text\nAnna (to Tom),Is the pump still leaking?\nAnna,I ask because it drips.\n"
    assert speakingparts.score_bechdel(speakingparts.read(save("a.csv", rows))).score == 0
