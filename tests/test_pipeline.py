import pickle
from dataclasses import replace

import pytest
from examples import SAMPLE, command, rows_of, screenplay

import speakingparts
from speakingparts import Pipeline
from speakingparts.errors import SpeakingPartsError
from speakingparts.model import Gender
from speakingparts.steps import PRESETS

SCRIPT = """
    INT. SHED - DAY
    QUILL lifts the lid. She frowns at the pump.
    QUILL: Is the pump still leaking?
    Water drips on the floor.
    MARY: It has been leaking since dawn.
    QUILL: Then we take the bucket.
"""
SCRIPTS, STORIES = SAMPLE / "films/scripts", SAMPLE / "novels"


@pytest.fixture
def script(save):
    return save("shed.txt", screenplay(SCRIPT))


def genders(work):
    return {character.name: character.gender for character in work.characters}


def test_the_thesiss_parser_goes_with_our_genders(script):
    assert genders(Pipeline("published").read(script))["QUILL"] is not Gender.FEMALE
    assert genders(Pipeline("best", parser="published").read(script))["QUILL"] is Gender.FEMALE


def test_a_swapped_parser_is_the_one_that_runs(save):
    flat = save("flat.txt", screenplay(SCRIPT, (0, 0, 0, 0)))
    assert Pipeline("published", parser="neighbours").read(flat).turns
    with pytest.raises(SpeakingPartsError, match="needs indented dialogue"):
        Pipeline("best", parser="indentation").read(flat)


@pytest.mark.parametrize("step", PRESETS["best"])
def test_any_step_of_one_preset_goes_with_the_steps_of_the_other(step):
    files = (SCRIPTS / "mile_forty.txt", STORIES / "the_orchard_map.txt")
    for method, other in (("best", "published"), ("published", "best")):
        assert len(Pipeline(method, **{step: other}).run(*files).scored) == 2


def test_with_every_step_swapped_a_preset_is_the_other():
    """So nothing below the pipeline asks which preset it serves."""
    files = (SCRIPTS / "mile_forty.txt", STORIES / "the_orchard_map.txt", SAMPLE / "tv/night_ferry.csv")  # fmt: skip
    ours, theirs = Pipeline("best").run(*files), Pipeline("published").run(*files)
    assert ours != theirs
    assert Pipeline("published", **PRESETS["best"]).run(*files) == ours
    assert Pipeline("best", **PRESETS["published"]).run(*files) == theirs


def test_a_step_of_ones_own_runs_before_the_corrections(script, save):
    def all_men(work, cast):
        return replace(work, characters=[replace(c, gender=Gender.MALE) for c in work.characters])

    table = save("characters.csv", "character,gender\nMARY,female\n")
    work = Pipeline(gender=all_men, characters=table).read(script)
    assert genders(work) == {"QUILL": Gender.MALE, "MARY": Gender.FEMALE}


def test_the_config_swaps_steps_for_the_command_and_the_page_says_so(script, save, tmp_path):
    save("own_steps.py", "def even_odds(work, verdict):\n    return 0.5\n")
    config = save("own.yaml", "pipelines: {best: {p_pass: 'own_steps:even_odds'}}")
    done = command("bechdel", script, "--config", config, "--out", "out", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert rows_of(tmp_path / "out/scores.csv")[0]["p_pass"] == "0.5"
    assert "its p_pass is own_steps:even_odds" in (tmp_path / "out/index.html").read_text()


def test_an_argument_overrides_the_config():
    config = {"pipelines": {"best": {"gender": "first_source", "parser": "published"}}}
    assert Pipeline(config=config, gender="log_odds").swaps == {"gender": "log_odds", "parser": "published"}  # fmt: skip


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"method": "ours"}, "no method 'ours'. Choose from best, published"),
        ({"parsr": "indentation"}, "no step 'parsr'. Choose from parser, "),
        ({"parser": "tabs"}, "no parser 'tabs'. Choose from neighbours, indentation"),
        ({"gender": "nowhere:step"}, "nowhere:step: It cannot be imported"),
        ({"config": {"readers": ["json:dumps"]}}, "is not a Reader"),
        ({"gender": "math:pi"}, "no gender 'math:pi'"),
    ],
)
def test_a_wrong_choice_is_told_the_right_ones(arguments, message):
    with pytest.raises(SpeakingPartsError, match=message):
        Pipeline(**arguments)


def test_a_pipeline_can_be_sent_to_a_worker(script):
    assert pickle.loads(pickle.dumps(Pipeline())).run(script) == Pipeline().run(script)


def test_ids_link_turns_to_characters_through_a_merge(script, save):
    before = speakingparts.read(script)
    after = speakingparts.read(script, characters=save("c.csv", "character,aliases\nMARY,QUILL\n"))
    assert [turn.id for turn in before.turns] == [turn.id for turn in after.turns] == [0, 1, 2]
    assert len({turn.speaker_id for turn in before.turns}) == 2
    assert {turn.speaker_id for turn in after.turns} == {after.characters[0].id}


def test_read_all_gives_a_sequence_and_names_what_it_could_not_read(script, save, caplog):
    save("blank.txt", "")
    works = speakingparts.read_all(script.parent, STORIES / "the_orchard_map.txt")
    assert [work.name for work in works] == ["shed", "the_orchard_map"]
    assert works[0].name == "shed" and works.unreadable[0].name == "blank"
    assert "blank is unreadable. It is empty" in caplog.text
    assert set(works.to_frame()["work"]) == {"shed", "the_orchard_map"}


def test_frames_are_the_tables_of_the_commands(script, save, tmp_path):
    save("blank.txt", "")

    def cells(frame):
        return rows_of(frame.to_csv(index=False))

    work, frame = speakingparts.read(script), speakingparts.score_all(tmp_path)
    results = Pipeline().run(tmp_path)
    command("bechdel", tmp_path, "--out", tmp_path / "out")
    assert cells(work.to_frame()) == rows_of(command("parse", script).stdout)
    assert cells(frame) == rows_of(tmp_path / "out/scores.csv")
    for table in ("characters", "speakers", "genders"):
        assert cells(results.to_frame(table)) == rows_of(tmp_path / f"out/{table}.csv")
    exchanges = speakingparts.score_bechdel(work).to_frame()
    assert list(exchanges["text"]) == [r["text"] for r in rows_of(tmp_path / "out/exchanges.csv")]


def test_reprs_are_one_short_line():
    pipeline = Pipeline(gender="published")
    works, results = pipeline.read_all(SCRIPTS), pipeline.run(SCRIPTS / "mile_forty.txt")
    work, verdict = works[0], results[0].verdict
    for thing in (pipeline, works, work, work.turns[0], work.characters[0], results, results[0], verdict, verdict.deciding):  # fmt: skip
        assert len(repr(thing)) < 100 and "\n" not in repr(thing)
