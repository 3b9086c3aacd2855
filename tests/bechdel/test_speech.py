from dataclasses import replace

from examples import work_of

import speakingparts
from speakingparts.bechdel import conversation_rules
from speakingparts.bechdel.evidence import evidence_of
from speakingparts.bechdel.settings import Rules
from speakingparts.bechdel.speech import speech_by_gender, speech_by_speaker
from speakingparts.characters.mentions import OTHER, TalkOf
from speakingparts.model import Gender


def cast(shorthand):
    work = work_of(shorthand, women=["Ann", "Bea"], men=["Tom", "Ugo"])
    return work, {gender: TalkOf(gender, work.characters) for gender in OTHER}


def test_shares_of_speech_and_talk_of_the_other_gender():
    work, talk = cast("Ann: Ask your brother now.\nTom: No.\nAnn: Why not?\nTom: Bea knows it.")
    women, men = speech_by_gender(speech_by_speaker(work, talk))
    assert (women.share_of_lines, women.share_of_words, women.about_other_gender) == (0.5, 0.6, 0.5)
    assert (men.words, men.about_other_gender) == (4, 0.5)


def test_the_mirrored_test_asks_the_same_of_men():
    def mirrored(shorthand):
        work, talk = cast(shorthand)
        return conversation_rules.mirrored_score(work, Rules(), talk[Gender.FEMALE])

    assert mirrored("Tom: Is the pump still leaking?\nUgo: He says so.") == 3
    assert mirrored("Tom: Is your mother still here?\nUgo: I think so.") == 2
    assert mirrored("Tom: Is the pump still leaking?\n==\nUgo: I think so.") == 1
    assert (
        conversation_rules.mirrored_score(
            replace(cast("Ann: Hm.")[0], characters=()), Rules(), TalkOf(Gender.FEMALE, ())
        )
        == 0
    )


def test_a_page_quotes_in_context_marks_men_and_is_never_the_whole_work():
    work, talk = cast("Tom: Bye.\nAnn: Is he gone?\nBea: Yes, Tom is.\nAnn: Good.\n==\n" * 20)
    evidence = evidence_of(work, conversation_rules.score(work, Rules()), speech_by_speaker(work, talk))
    before, *speeches = evidence["excerpts"][0]["speeches"]
    assert (before["speaker"], before["context"]) == ("Tom", True)
    assert [word for speech in speeches for word in speech["parts"][1::2]] == ["he", "Tom"]
    assert (evidence["exchanges"], len(evidence["excerpts"])) == (20, 5)


def test_a_plain_surname_is_the_man_who_goes_by_it():
    talk = TalkOf(
        Gender.MALE, work_of("HALE: a\nMRS. HALE: b", women=["MRS. HALE"], men=["HALE"]).characters
    )
    assert (talk.within("Ask Hale."), talk.within("Ask Mrs. Hale.")) == (["Hale"], [])


def test_a_woman_with_a_direction_in_her_label_is_still_one_woman(save):
    rows = "speaker,text\nAnna (to Tom),Is the pump still leaking?\nAnna,I ask because it drips.\n"
    assert speakingparts.score_bechdel(speakingparts.read(save("a.csv", rows))).score == 0
