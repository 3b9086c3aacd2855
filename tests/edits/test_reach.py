"""An edit holds where the person meant it, and nowhere else."""

import json
from dataclasses import replace

import pytest
from in_process import invoke

from speakingparts import Pipeline
from speakingparts.edits.carrying import carried_over
from speakingparts.edits.file import EditsFile
from speakingparts.edits.scopes import scope_of
from speakingparts.model.anchors import Scope
from speakingparts.model.edits import GiveLine, Merge, SetGender, SetNamed

A_MAN = "\nINT. HUT - LATER\n\nOkoro strokes his beard. Okoro lifts his cap.\n"
A_WOMAN = "\nINT. HUT - LATER\n\nOkoro ties her hair.\n"
LONGER = "\nEXT. WEIR - DAWN\n\nRUTH\nThe water is falling at last.\n"


@pytest.mark.parametrize(
    ("reach", "genders"),
    [
        ("this draft", ["unknown", "female", "unknown"]),
        ("later drafts", ["unknown", "female", "female"]),
        ("every draft", ["female", "female", "female"]),
    ],
)
def test_the_reaches_among_drafts(pipeline, read, script, who, reach, genders):
    drafts = old, new, _ = [read(script + LONGER * count) for count in range(3)]
    edit = SetGender.of(new, who(new, "OKORO"), "female", scope_of(new, reach, [old]))
    assert [who(pipeline.edit(draft, [edit]), "OKORO").gender for draft in drafts] == genders


def test_a_draft_is_the_same_one_with_other_line_ends_and_another_name(
    pipeline, lock, read, script, who
):
    edit = SetGender.of(lock, who(lock, "OKORO"), "female", scope_of(lock, "this draft"))
    assert pipeline.edit(read(script.replace("\n", "\r\n"), "copy.fountain"), [edit]).edits


def test_recasting_leaves_a_draft_that_shows_the_other_gender_as_it_is(pipeline, read, script, who):
    old, new = read(script + A_MAN), read(script + A_WOMAN)
    edited = pipeline.edit(old, [SetGender.of(new, who(new, "OKORO"), "female")])
    assert who(edited, "OKORO").gender == "male" and "was recast" in edited.notes[-1]


def test_a_correction_of_misleading_words_holds_in_a_draft_that_keeps_them(
    pipeline, read, script, who
):
    old, new = read(script + A_MAN), read(script + A_MAN + LONGER)
    edit = SetGender.of(old, who(old, "OKORO"), "female")
    assert who(pipeline.edit(new, [edit]), "OKORO").gender == "female"


def test_each_draft_keeps_the_answer_that_was_given_on_it(pipeline, lock, read, script, who):
    new = read(script + LONGER)
    edits = [SetGender.of(w, who(w, "OKORO"), g) for w, g in ((lock, "male"), (new, "female"))]
    assert [who(pipeline.edit(w, edits), "OKORO").gender for w in (lock, new)] == ["male", "female"]


def test_corrections_follow_a_character_who_is_renamed(pipeline, lock, read, script, who, tmp_path):
    okoro, file = who(lock, "OKORO"), EditsFile(tmp_path / "edits.json")
    file.add(SetGender.of(lock, okoro, "female"), GiveLine.of(lock, lock.turns[5], okoro))
    draft = pipeline.edit(read(script.replace("OKORO", "DREXLER")), file.read())
    assert [one.description for one in draft.edits] == [
        "DREXLER is a woman.",
        "DREXLER says “Yes.”",
    ]
    assert pipeline.score(draft).passes


@pytest.mark.parametrize(("name", "gender"), [("HELEN", "female"), ("RUTH", "female")])
def test_a_gender_follows_no_part_that_is_recast_or_given_to_another(
    pipeline, lock, read, script, who, name, gender
):
    edit = SetGender.of(lock, who(lock, "PETER"), "male")
    draft = pipeline.edit(read(script.replace("PETER", name)), [edit])
    assert who(draft, name).gender == gender and not draft.edits[0].fits


def test_a_role_that_gains_a_name_keeps_it(pipeline, read, script, who):
    old = read(script.replace("OKORO", "MOTHER"))
    edit = SetNamed.of(old, who(old, "MOTHER"), False)
    assert who(pipeline.edit(read(script.replace("OKORO", "HELEN")), [edit]), "HELEN").named


def test_an_edit_of_the_first_version_can_be_copied_to_the_new_name(
    pipeline, lock, read, script, who
):
    edit = Merge.of(lock, who(lock, "PETER"), who(lock, "OKORO"))
    edits = [replace(edit, scope=Scope((replace(edit.scope.texts[0], draft="", parts=()),)))]
    new = read(script.replace("OKORO", "DREXLER"))
    edits += carried_over(edits, lock, new)
    assert "PETER" in who(pipeline.edit(new, edits), "DREXLER").aliases
    assert carried_over(edits, lock, new) == []


@pytest.mark.parametrize(
    "closing", ["", "HOST: That is all for tonight, so join us again at the same time next week.\n"]
)
def test_formulas_that_two_texts_share_carry_no_edit(pipeline, read, who, closing):
    opening = (
        "HOST: Good evening, and welcome once again to another of our stories from the coast.\n"
    )
    first, second = (
        read(opening + "".join(f"{'SAM' if n % 2 else 'JO'}: Is {thing} number {n} the {thing} you want?\n" for n in range(10)) + closing, "transcript.txt")
        for thing in ("net", "loaf")
    )  # fmt: skip
    assert pipeline.edit(second, [SetGender.of(first, who(first, "SAM"), "female")]).edits == ()


def typed(save, **entry):
    edit = {"kind": "gender", "character": "OKORO", "gender": "female", **entry}
    return save("edits.json", json.dumps({"format": "speakingparts edits", "version": 1, "edits": [edit]}))  # fmt: skip


@pytest.fixture
def two(save, script, tmp_path):
    save("works/lock_keeper.fountain", script)
    save("works/other.fountain", script + LONGER)
    return tmp_path / "works"


@pytest.mark.parametrize("key", ["work", "Work", " WORK ", "file"])
@pytest.mark.parametrize("name", ["Lock_Keeper", "lock keeper", "works\\lock_keeper.Fountain"])
def test_a_typed_work_is_taken_as_it_is_meant(save, two, key, name):
    table = save("people.csv", f"{key},character,gender\n{name},OKORO,female\n")
    for pipeline in (Pipeline(edits=typed(save, **{key: name})), Pipeline(characters=table)):
        assert [result.verdict.passes for result in pipeline.run(two)] == [True, False]


@pytest.mark.parametrize(
    ("entry", "status", "told"),
    [
        ({"work": "lock"}, 0, "Edits name works that were not read: lock."),
        ({"character": "OKOROS"}, 0, "An edit fits no work that was read: OKOROS is a woman."),
        ({"film": "other"}, 0, "is about every work. Nothing is made of `film`."),
        ({"wrok": "other"}, 2, "the key `wrok`, which is probably meant to be `work`"),
    ],
)
def test_what_is_not_plain_is_reported(save, two, entry, status, told):
    done = invoke("bechdel", two, "--edits", typed(save, **entry))
    assert done.returncode == status and told in done.stderr


def test_a_row_about_no_work_is_reported(save, two):
    table = save("people.csv", "work,character,gender\nlock,OKORO,f\nother,OKORO,f\n")
    assert "were not read: lock." in invoke("bechdel", two, "--characters", table).stderr
