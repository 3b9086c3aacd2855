"""Voices for writers: only what is there is reported."""

import subprocess
import sys
from dataclasses import replace

import pytest
from chatter import formally, fussily, plainly, talk
from examples import work_of

from speakingparts import describe_voices
from speakingparts.report.voices_view import likeness_in_words


def findings(portraits):
    return {(p.speaker_a, p.speaker_b): p.finding for p in portraits.pairs}


def standing_out(portraits, name):
    return {h.measure for h in portraits.habits if h.speaker == name and h.stands_out}


@pytest.fixture(scope="module")
def three():
    return describe_voices(talk(Ann=plainly, Bea=plainly, Cat=formally))


def test_two_of_one_manner_are_alike_and_a_third_is_distinct(three):
    assert findings(three) == {("Ann", "Bea"): "alike", ("Ann", "Cat"): "distinct", ("Bea", "Cat"): "distinct"}  # fmt: skip
    assert "Ann and Bea sound alike." in likeness_in_words(three)
    assert three.likeness[["auc", "low", "high"]].min().min() >= 0.5


def test_whoever_makes_a_few_long_speeches_is_a_lead():
    work = work_of("Ann: Soup?\nBea: No.\n" * 20 + "Cat: " + "And so on. " * 20)
    assert describe_voices(work).leads == ["Ann", "Bea", "Cat"]


def test_alike_needs_enough_text():
    assert findings(describe_voices(talk(5, Ann=plainly, Bea=plainly))) == {("Ann", "Bea"): "too_little_text"}  # fmt: skip


def test_whoever_speaks_in_one_scene_is_not_judged():
    work = talk(Ann=plainly, Bea=fussily)
    turns = [replace(t, scene=0) if t.speaker == "Bea" else t for t in work.turns]
    found = describe_voices(replace(work, turns=sorted(turns, key=lambda turn: turn.scene)[::2] + turns[1::2]))  # fmt: skip
    assert found.pairs[0].finding == "too_little_text" and found.pairs[0].auc is None
    assert not standing_out(found, "Bea") and "Bea" not in found.phrases["speaker"].tolist()


def test_in_a_work_of_few_scenes_a_subject_is_not_taken_for_a_voice():
    first, second = talk(8, Ann=plainly, Cat=plainly), talk(8, Bea=fussily, Cat=fussily)
    turns = [replace(t, scene=n) for n, one in enumerate((first, second)) for t in one.turns]
    found = findings(describe_voices(replace(first, turns=turns), speakers=["Ann", "Bea"]))
    assert found == {("Ann", "Bea"): "too_little_text"}


@pytest.mark.parametrize("names", [("Bea", "Ann"), ("Miss Bea", "Mr. Ann"), ("Bumble", "Nan")])
def test_whom_they_call_by_name_is_no_part_of_a_voice(names):
    ann, bea = (lambda line, name=name: f"Listen, {name}. {line}" for name in names)
    found = describe_voices(talk(Ann=ann, Bea=bea))
    assert findings(found) == {("Ann", "Bea"): "alike"} and not found.marks


def test_a_planted_habit_is_reported_beside_the_rest_of_the_cast(three):
    assert "contractions" in standing_out(three, "Cat")
    assert not {"questions", "you", "hedges"} & standing_out(three, "Cat")
    row = three.style.set_index(["speaker", "measure"]).loc["Cat", "contractions"]
    assert row["value"] == 0 < row["high"] < row["others"]


@pytest.mark.parametrize(
    ("line", "measure", "value"),
    [
        ("Ask Mr. Hale... or not. Will you?", "sentence_length", 3.5),
        ("Is it?! It is!", "questions", 50),
        ("Is it?! It is!", "exclamations", 50),
        ("Oh, don't go. Look, a gull. Work is hard. Sit down!", "commands", 50),
        ("It’s Ann’s, I'm sure", "contractions", 50),
        ("I think it's sort of a kind of gull, maybe", "hedges", 30),
        ("(laughing loudly) I like you", "speech_length", 3),
    ],
)
def test_what_a_measure_counts(line, measure, value):
    style = describe_voices(work_of(f"Ann: {line}\nBea: Yes.")).style
    assert style.set_index(["speaker", "measure"]).loc["Ann", measure]["value"] == value


def test_range_of_vocabulary_does_not_fall_with_length():
    short, long = (describe_voices(talk(n, Ann=plainly, Bea=plainly)).style for n in (5, 40))
    ranges = [one.query("measure == 'vocabulary'")["value"].mean() for one in (short, long)]
    assert ranges[0] == pytest.approx(ranges[1], abs=2)


def test_a_marking_phrase_comes_with_lines_of_different_scenes():
    (mark,) = describe_voices(talk(Ann=plainly, Bea=fussily)).marks
    assert (mark.speaker, mark.phrase, mark.others) == ("Bea", "goodness gracious", 0)
    assert len({turn.scene for turn, text in mark.examples if "Goodness" in text}) == 3


def test_a_characters_lines_come_with_their_places():
    found = describe_voices(work_of("Ann: Soup?\nAnn: It is hot.\nBea: No.\n==\nAnn: Bread?"))
    assert found.lines("Ann")[["place", "text"]].values.tolist() == [["line 1", "Soup? It is hot."], ["line 5", "Bread?"]]  # fmt: skip


def test_a_new_draft_says_whose_voice_moved_and_who_came_closer(three):
    new = describe_voices(talk(Ann=plainly, Bea=plainly, Kit=plainly))
    changes = new.changes_since(three, was={"Kit": "Cat"})
    assert [(m.speaker, m.habits[0][1].measure) for m in changes.moved] == [("Kit", "contractions")]
    assert [(now.speaker_a, now.speaker_b) for _, now in changes.closer] == [("Ann", "Kit"), ("Bea", "Kit")]  # fmt: skip
    assert not any(three.changes_since(three))


@pytest.mark.parametrize("text", ["Ann: Soup?", "Ann: ...\nBea: (nods)", "Ann: Soup?\nBea: No.\nCat: (nods)"])  # fmt: skip
def test_hardly_any_text_is_no_error(text):
    found = describe_voices(work_of(text))
    assert set(found.likeness["finding"]) <= {"too_little_text"} and found.phrases.empty
    assert likeness_in_words(found)


def test_it_imports_no_library_of_models():
    check = "import sys, speakingparts.report.voices_view; sys.exit(bool({'torch', 'sklearn', 'onnxruntime'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
