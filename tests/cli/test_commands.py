import json
import subprocess
import sys

import pytest
from examples import SAMPLE, command, rows_of

SCRIPTS = SAMPLE / "films/scripts"


@pytest.mark.parametrize(
    "file", [SCRIPTS / "mile_forty.txt", SAMPLE / "novels/the_orchard_map.txt"]
)
def test_parse_gives_offsets_into_the_file(file):
    rows, text = rows_of(command("parse", file).stdout), file.read_text(encoding="utf-8")
    assert list(rows[0])[:5] == ["scene", "speaker", "text", "start", "end"]
    assert len(rows) > 10
    assert all(text[int(r["start"]) : int(r["end"])].split() == r["text"].split() for r in rows)


def test_parse_labels_lines():
    file = SCRIPTS / "mile_forty.txt"
    rows, lines = rows_of(command("parse", file, "--lines").stdout), file.read_text().split("\n")
    assert {row["label"] for row in rows} == set("SNCDM")
    assert all(lines[int(row["line"]) - 1].strip() == row["text"] for row in rows)


def test_bechdel_scores_the_rest_when_one_file_is_unreadable(save, tmp_path):
    broken = save("broken.txt", b"\0\1\2" * 50)
    done = command("bechdel", broken, SCRIPTS / "mile_forty.txt", "--out", tmp_path / "out")
    assert done.returncode == 1
    scores = rows_of(tmp_path / "out/scores.csv")
    assert [(r["work"], r["status"], r["score"]) for r in scores] == [
        ("broken", "unreadable", ""),
        ("mile_forty", "scored", "3"),
    ]
    assert "binary" in scores[0]["reason"]
    assert "JULIA: " in done.stdout
    assert any(row["deciding"] == "True" for row in rows_of(tmp_path / "out/exchanges.csv"))
    assert "mile_forty" in (tmp_path / "out/index.html").read_text()


def test_a_work_that_fails_the_test_is_not_an_error():
    done = command("bechdel", SCRIPTS / "cold_orbit.txt")
    assert (done.returncode, done.stdout[:27]) == (0, "cold_orbit: fails, 0 of 3. ")


def test_edited_characters_can_be_fed_back(save, tmp_path):
    script = SCRIPTS / "mile_forty.txt"
    command("bechdel", script, "--out", tmp_path)
    edited = save(
        "edited.csv",
        (tmp_path / "characters.csv").read_text().replace("JULIA,female", "JULIA,male"),
    )
    assert "fails, 0 of 3" in command("bechdel", script, "--characters", edited).stdout


def test_a_cast_list_keyed_by_imdb_id_finds_its_work_through_the_films_table(save, tmp_path):
    text = (
        (SCRIPTS / "mile_forty.txt")
        .read_text()
        .replace("JULIA", "ZORBEL")
        .replace("Julia", "Zorbel")
    )
    cast = save("cast.csv", "imdb_id,character,gender\ntt0000007,Zorbel,F\n")
    films = save("films.csv", "work,imdb_id\nmine,7\n")
    command("bechdel", save("mine.txt", text), "--cast", cast, "--films", films, "--out", tmp_path)
    (zorbel,) = (r for r in rows_of(tmp_path / "characters.csv") if r["character"] == "ZORBEL")
    assert "cast list" in zorbel["evidence"]


@pytest.mark.parametrize(
    "arguments",
    [
        ("bechdel", "absent.txt"),
        ("bechdel", SCRIPTS, "--kind", "opera"),
        ("bechdel", SCRIPTS, "--cast", SAMPLE / "tv/night_ferry.csv"),
        ("voices", SAMPLE / "tv", "--speakers", "Marta,Nobody", "--out", "out"),
    ],
)
def test_wrong_usage_gets_a_message_and_status_2(arguments, tmp_path):
    done = command(*arguments, cwd=tmp_path)
    assert done.returncode == 2
    assert "Error" in done.stderr
    assert "Traceback" not in done.stderr


def test_voices(tmp_path):
    done = command(
        "voices", SAMPLE / "tv/night_ferry.csv", "--speakers", "Marta,Oliver", "--out", tmp_path
    )
    assert done.returncode == 0, done.stderr
    pair = rows_of(tmp_path / "pairs.csv")[0]
    assert list(pair)[:6] == [
        "speaker_a",
        "speaker_b",
        "method",
        "auc",
        "accuracy",
        "balanced_accuracy",
    ]
    assert float(pair["auc"]) > 0.8
    assert list(rows_of(tmp_path / "extremes.csv")[0])[:5] == [
        "component",
        "side",
        "rank",
        "speaker",
        "text",
    ]
    assert "maps.png" in (tmp_path / "index.html").read_text()
    assert [row["method"] for row in rows_of(tmp_path / "pairs.csv")] == ["published", "best"]

    (guess,) = json.loads(command("guess", tmp_path, "--json", input="Alas, my heart!\n").stdout)
    assert guess["speaker"] == "Oliver"
    assert sum(guess["probabilities"].values()) == pytest.approx(1, abs=0.001)


def test_guess_says_what_is_no_model(save):
    done = command("guess", save("model.json", "{}"), "Hello.")
    assert (done.returncode, "not a voices model" in done.stderr) == (2, True)


def test_json_is_for_programs_and_a_pipe_gets_no_progress():
    done = command("bechdel", SCRIPTS, "--json")
    works = {work["work"]: work for work in json.loads(done.stdout)}
    assert (len(works), done.stderr) == (20, "")
    assert (works["mile_forty"]["score"], works["mile_forty"]["kind"]) == (3, "screenplay")
    assert "JULIA" in works["mile_forty"]["deciding"]["speakers"]


def test_the_detected_kind_is_said():
    assert "Read as a novel." in command("bechdel", SAMPLE / "novels/the_orchard_map.txt").stdout


def test_help_imports_nothing_heavy():
    code = "import sys, speakingparts.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "numpy", "pydantic", "torch", "jinja2"} & set(loaded)


def test_a_folder_of_episodes_gives_a_trend_over_seasons(save, tmp_path):
    talk = "Scene: A kitchen.\nAnna: Is {} in the attic again?\nMaria: Yes, since the morning.\n"
    for name, subject in (("S01E01", "he"), ("S01E02", "the kite"), ("S02E01", "the cat")):
        save(f"show/{name}.txt", talk.format(subject))
    assert command("bechdel", tmp_path / "show", "--out", tmp_path / "out").returncode == 0
    seasons = rows_of(tmp_path / "out/seasons.csv")
    assert [(row["season"], row["pass_rate"]) for row in seasons] == [("1", "0.5"), ("2", "1.0")]


def test_pass_rates_by_any_column(save, tmp_path):
    table = save("about.csv", "work,Studio\nmile_forty,North|South\ncold_orbit,North\n")
    command("bechdel", SCRIPTS, "--films", table, "--by", "studio", "--out", tmp_path)
    rates = {row["group"]: row for row in rows_of(tmp_path / "pass_rates.csv")}
    assert [rates[group]["pass_rate"] for group in ("North", "South")] == ["0.5", "1.0"]
    assert (rates["North"]["low"], rates["all"]["works"]) == ("0.0945", "20")


def test_init_never_overwrites_and_run_reads_the_studys_config(tmp_path):
    assert "speakingparts init" in command("run", cwd=tmp_path).stderr
    assert command("init", tmp_path).returncode == 0
    (tmp_path / "config.yaml").write_text(
        "corpora: [{name: é, kind: novel, path: x}]".replace("é", "mine"), "utf-16"
    )
    assert command("init", tmp_path).returncode == 2
    (tmp_path / "x").write_text("Once.")
    planned = command("run", "--dry-run", "--config", "data_dir=.", cwd=tmp_path).stdout
    assert "corpus=mine" in planned
    assert "corpus=sample" not in planned
