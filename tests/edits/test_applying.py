import pytest

from speakingparts import Character, Pipeline, Turn, Work
from speakingparts.edits.applying import apply_edits, other_names
from speakingparts.model import Finding, Gender
from speakingparts.model.edits import (
    GiveLine,
    KeepApart,
    Merge,
    RuleOn,
    SetGender,
    SetNamed,
    Split,
)


def speakers(work):
    return [turn.speaker for turn in work.turns]


def test_a_gender_settles_the_question_and_undoing_it_brings_the_work_back(pipeline, lock, who):
    assert pipeline.score(lock).hangs_on == "Is OKORO a woman?"
    edited = pipeline.edit(lock, [SetGender.of(lock, who(lock, "OKORO"), "female")])
    verdict = pipeline.score(edited)
    assert verdict.passes and "OKORO a woman" not in verdict.hangs_on
    assert [(o.description, o.fits) for o in edited.edits] == [("OKORO is a woman.", True)]
    assert pipeline.edit(edited, []) is lock


def test_a_later_edit_wins(pipeline, lock, who):
    edits = [SetGender.of(lock, who(lock, "OKORO"), gender) for gender in ("female", "male")]
    verdict = pipeline.score(pipeline.edit(lock, edits))
    assert (verdict.score, verdict.doubtful) == (0, False)


@pytest.mark.parametrize("named", [True, False])
def test_whether_a_role_has_a_name_is_asked_only_once(pipeline, read, script, who, named):
    work = read(script.replace("OKORO", "MOTHER").replace("on Tuesday", "on Helen"))
    assert "MOTHER named" in pipeline.score(work).hangs_on
    verdict = pipeline.score(pipeline.edit(work, [SetNamed.of(work, who(work, "MOTHER"), named)]))
    assert verdict.passes is named and "MOTHER named" not in verdict.hangs_on


def test_two_who_are_kept_apart_are_not_asked_about_again(pipeline, read, script, who):
    work = read(script.replace("OKORO", "RUTH HALE"))
    assert "one person" in pipeline.score(work).hangs_on
    edit = KeepApart.of(work, who(work, "RUTH"), who(work, "RUTH HALE"))
    assert "one person" not in pipeline.score(pipeline.edit(work, [edit])).hangs_on


def test_a_merged_character_has_the_gender_that_either_had(pipeline, lock, who):
    edited = pipeline.edit(lock, [Merge.of(lock, who(lock, "RUTH"), into=who(lock, "OKORO"))])
    okoro = who(edited, "OKORO")
    assert okoro.gender is Gender.FEMALE and "RUTH" in okoro.aliases
    assert set(speakers(edited)) == {"OKORO", "PETER"}


def test_genders_that_conflict_leave_a_merged_one_uncertain_unless_a_person_gave_one(who):
    cast = [
        Character("ANN", gender="female", confidence=0.9),
        Character("THE STRANGER", gender="male", confidence=0.999),
    ]
    work = Work("night", "chat", characters=cast)
    merge = Merge.of(work, cast[1], into=cast[0])
    guessed = who(apply_edits(work, [merge]), "ANN")
    assert guessed.gender is Gender.MALE and guessed.confidence < 0.7
    given = who(apply_edits(work, [SetGender.of(work, cast[0], "female"), merge]), "ANN")
    assert (given.gender, given.confidence) == (Gender.FEMALE, 1)


def test_splitting_off_an_alias_takes_the_lines_under_its_cue(pipeline, lock, who):
    assert other_names(lock, who(lock, "RUTH")) == {"YOUNG RUTH": 1}
    edited = pipeline.edit(lock, [Split.of(lock, who(lock, "RUTH"), "YOUNG RUTH")])
    assert speakers(edited)[-2:] == ["YOUNG RUTH", "PETER"]
    assert who(edited, "RUTH").aliases == ()
    assert who(edited, "RUTH").gender is who(edited, "YOUNG RUTH").gender is Gender.FEMALE
    assert "one person" not in pipeline.score(edited).hangs_on


def test_a_transcripts_labels_can_be_split_too(pipeline, read, who):
    lines = ["Ruth: Is it late?", "Peter: Very.", "Ruth: Go home.", "Peter: No.", "Young Ruth: Hi."]
    work = read("\n".join(lines * 2), "talk.txt")
    edited = pipeline.edit(work, [Split.of(work, who(work, "Ruth"), "Young Ruth")])
    assert speakers(edited).count("Young Ruth") == 2


def test_some_lines_go_to_a_new_character_whose_name_gives_the_gender(pipeline, lock, who):
    lines = [lock.turns[1], lock.turns[3]]
    edited = pipeline.edit(lock, [Split.of(lock, who(lock, "OKORO"), "MARGARET", lines)])
    assert speakers(edited)[:4] == ["RUTH", "MARGARET", "RUTH", "MARGARET"]
    assert pipeline.score(edited).passes


def test_an_edit_about_someone_split_off_passes_to_nobody_else(pipeline, lock, who):
    split = Split.of(lock, who(lock, "RUTH"), "YOUNG RUTH")
    two = pipeline.edit(lock, [split])
    gender = SetGender.of(two, who(two, "YOUNG RUTH"), "male")
    undone = pipeline.edit(two, [gender])
    assert who(undone, "RUTH").gender is Gender.FEMALE
    assert undone.notes[-1].endswith("YOUNG RUTH is a man. Nobody is called YOUNG RUTH.")


def test_a_line_that_is_given_to_its_estimated_speaker_becomes_certain():
    work = Work("tale", "novel", turns=[Turn("tale", 1, 0, "Ann", "Go.", 1, confidence=0.6)])
    [turn] = apply_edits(work, [GiveLine.of(work, work.turns[0], "Ann")]).turns
    assert (turn.speaker, turn.confidence) == ("Ann", None)


@pytest.mark.parametrize("speaker", ["PETER", "MARGARET", ""])
def test_one_of_two_like_lines_goes_to_another_speaker(pipeline, lock, speaker):
    edited = pipeline.edit(lock, [GiveLine.of(lock, lock.turns[5], speaker)])
    assert [t.speaker for t in edited.turns if t.text == "Yes."] == ["OKORO", speaker]


def test_an_exchange_is_dismissed_and_accepted_again(pipeline, read, script):
    work = read(script.replace("OKORO", "MARGARET"))
    exchange = pipeline.score(work).deciding
    dismiss, accept = (RuleOn.of(work, exchange, f) for f in ("about a man", "passes"))
    assert pipeline.score(pipeline.edit(work, [dismiss])).score == 2
    both = pipeline.edit(work, [dismiss, accept])
    assert [ruling.finding for ruling in both.rulings] == [Finding.PASSES]
    assert pipeline.score(both).passes


def test_edits_apply_after_the_table_of_characters(save, lock, script, who):
    table = save("people.csv", "character,gender\nOKORO,male\nPETER,non-binary\n")
    edits = [SetGender.of(lock, who(lock, "OKORO"), "female")]
    work = Pipeline(characters=table, edits=edits).read(save("lock.fountain", script))
    assert [who(work, name).gender for name in ("OKORO", "PETER")] == ["female", "non-binary"]
