"""Programs that were written against release bdd991c keep working."""

import csv
import io
import json
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from examples import BIN, ROOT, SAMPLE, command, rows_of

import speakingparts
from speakingparts.errors import InputError, NotEnoughDataError, SpeakingPartsError
from speakingparts.model import Character, Gender, Kind, Method, Turn, Work

STORED = Path(__file__).with_name("bdd991c")
HARBOUR, ORCHARD = STORED / "harbour.txt", STORED / "orchard.txt"
SERIES = SAMPLE / "tv/night_ferry.csv"

COLUMNS = {
    "scores": "work status score p_pass reason notes doubtful kind mirrored_score",
    "characters": "work character gender named evidence aliases confidence",
    "exchanges": "work scene line speakers about_men men counts deciding confidence text",
    "speakers": "work character gender lines words share_of_lines share_of_words about_other_gender",
    "genders": "work gender speakers lines words share_of_lines share_of_words about_other_gender",
    "episodes": "work season episode score mirrored_score reason",
}
FLAGS = {
    "bechdel": "--out --kind --cast --films --characters --by --method --config --json",
    "parse": "--kind --characters --lines --method",
    "voices": "--out --speakers --model --kind --cache --int8 --characters --config --json",
    "guess": "--json",
    "init": "--help",
}
TARGETS = """all report fetch fetch-films update_docs record_provenance compare_models train_p_pass
    train_speakers embed_lines hold_out_voices score_works read_works ask_endpoint"""


def starts_with(text, columns):
    """New columns come last, so that a program may count them."""
    return next(csv.reader(io.StringIO(text)))[: len(columns.split())] == columns.split()


def test_read_takes_its_arguments(save):
    cast = save("cast.csv", "work,character,gender\nharbour,Tom,female\n")
    characters = save("characters.csv", "character,gender\nMARY,male\n")
    work = speakingparts.read(str(HARBOUR), "screenplay", method="published", cast=cast, characters=characters)  # fmt: skip
    assert (work.name, work.kind, work.method) == ("harbour", Kind.SCREENPLAY, Method.PUBLISHED)
    assert work.kind is Kind.SCREENPLAY and work.method is Method.PUBLISHED
    assert {c.name: c.gender for c in work.characters}["MARY"] is Gender.MALE
    assert speakingparts.read(path=HARBOUR, kind=None).method == "best"


def test_a_work_has_its_attributes():
    work = speakingparts.read(HARBOUR)
    turn, anna = work.turns[0], work.characters[0]
    assert (turn.work, turn.scene, turn.sub_scene, turn.speaker) == ("harbour", 1, 1, "ANNA")
    assert (turn.line, turn.episode, turn.confidence) == (6, "", None)
    assert HARBOUR.read_text()[turn.start : turn.end].split() == turn.text.split()
    assert (anna.name, anna.aliases, anna.names, anna.named) == ("ANNA", (), ("ANNA",), True)
    assert anna.gender == "female" and anna.confidence > 0.9 and anna.evidence
    assert isinstance(anna.clues, tuple) and work.notes == ()


def test_a_verdict_has_its_attributes():
    verdict = speakingparts.score_bechdel(speakingparts.read(HARBOUR))
    assert (verdict.work, verdict.score, verdict.passes) == ("harbour", 3, True)
    assert verdict.reason.startswith("ANNA and MARY talk without mention of a man")
    assert verdict.women == ("ANNA", "MARY") and 0 < verdict.p_pass < 1 and not verdict.doubtful
    exchange = verdict.deciding
    assert exchange in verdict.exchanges
    assert (exchange.speakers, exchange.men, exchange.line) == (("ANNA", "MARY"), (), 6)
    assert exchange.words > 5 and exchange.confidence == 1
    speech = exchange.speeches[0]
    assert (speech.speaker, speech.line, speech.scene) == ("ANNA", 6, 1)
    assert speech.text == speech.turns[0].text


def test_scoring_takes_rules_and_follows_the_method_that_read_the_work():
    ours, published = (speakingparts.read(HARBOUR, method=m) for m in ("best", "published"))
    assert speakingparts.score_bechdel(work=ours, least_words=500).score == 1
    verdict = speakingparts.score_bechdel(published, least_words=500)
    assert (verdict.score, verdict.p_pass) == (3, None)


def test_works_can_be_built_by_position_and_changed_with_replace():
    turns = (
        Turn("own", 1, 0, "Ann", "Is the boat ready to sail?", 1),
        Turn("own", 1, 0, "Bea", "It has been ready since dawn.", 2, None, None, "", None),
    )
    women = tuple(Character(name, (), True, Gender.FEMALE) for name in ("Ann", "Bea"))
    work = Work("own", Kind.TRANSCRIPT, Method.BEST, turns, women, ())
    assert speakingparts.score_bechdel(work).score == 3
    assert speakingparts.score_bechdel(replace(work, turns=turns[:1])).score == 1
    with_a_man = replace(work, characters=(women[0], replace(women[1], gender=Gender.MALE)))
    assert speakingparts.score_bechdel(with_a_man).score == 0


def test_errors_keep_their_classes(tmp_path):
    with pytest.raises(InputError) as raised:
        speakingparts.read(tmp_path / "absent.txt")
    assert raised.value.path.name == "absent.txt" and raised.value.reason
    assert issubclass(InputError, SpeakingPartsError)
    assert issubclass(NotEnoughDataError, SpeakingPartsError)


def test_voices_and_embeddings_take_their_arguments(tmp_path):
    model = "sentence-transformers/all-MiniLM-L6-v2"
    vectors = speakingparts.embed(["Soup?"], model, tmp_path, prefix="", int8=False)
    assert (vectors.shape, vectors.dtype) == ((1, 384), "float32")
    work = speakingparts.read(SERIES)
    voices = speakingparts.compare_voices(work, speakers=["Marta", "Oliver"], model=model, cache=tmp_path)  # fmt: skip
    pairs = "speaker_a speaker_b method auc accuracy balanced_accuracy majority note"
    assert list(voices.pairs.columns) == pairs.split()
    assert list(voices.pairs["method"]) == ["published", "best"]
    tables = """extremes top_coefficients component_counts arrows curves positions maps map_points
        distinct_extremes component_words speaker_words held_out confusion"""
    assert all(len(getattr(voices, name).columns) for name in tables.split())


@pytest.mark.parametrize("name", FLAGS)
def test_commands_keep_their_flags(name):
    assert set(FLAGS[name].split()) <= set(command(name, "--help").stdout.split())


def test_bechdel_keeps_its_tables_and_its_json(tmp_path):
    done = command("bechdel", HARBOUR, SERIES, "--out", tmp_path, "--json")
    for name, columns in COLUMNS.items():
        assert starts_with((tmp_path / f"{name}.csv").read_text(), columns), name
    harbour, series = json.loads(done.stdout)
    assert {*COLUMNS["scores"].split(), "deciding", "episodes"} <= set(harbour)
    assert set(COLUMNS["exchanges"].split()) <= set(harbour["deciding"])
    assert set(COLUMNS["episodes"].split()) <= set(series["episodes"][0])
    assert rows_of(tmp_path / "scores.csv")[0]["status"] == "scored"


def test_parse_keeps_its_columns():
    turns = "scene speaker text start end line episode confidence"
    assert starts_with(command("parse", ORCHARD).stdout, turns)
    assert starts_with(command("parse", HARBOUR, "--lines").stdout, "line label text")


def test_the_workflow_keeps_its_targets_and_takes_the_released_config(tmp_path):
    arguments = ["--snakefile", ROOT / "Snakefile", "--configfile", STORED / "config.yaml"]
    listed = subprocess.run(
        [BIN / "snakemake", *arguments, "--list-rules"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert listed.returncode == 0, listed.stderr
    assert set(TARGETS.split()) <= set(listed.stdout.split())
