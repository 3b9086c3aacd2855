import json
import re
import subprocess
import sys

import pytest
from examples import SAMPLE, command, rows_of
from in_process import invoke

SCRIPTS = SAMPLE / "films/scripts"


@pytest.mark.parametrize(
    "file", [SCRIPTS / "mile_forty.txt", SAMPLE / "novels/the_orchard_map.txt"]
)
def test_parse_gives_offsets_into_the_file(file):
    rows, text = rows_of(invoke("parse", file).stdout), file.read_text(encoding="utf-8")
    assert list(rows[0])[:5] == ["scene", "speaker", "text", "start", "end"]
    assert len(rows) > 10
    assert all(text[int(r["start"]) : int(r["end"])].split() == r["text"].split() for r in rows)


def test_parse_labels_lines():
    file = SCRIPTS / "mile_forty.txt"
    rows, lines = rows_of(invoke("parse", file, "--lines").stdout), file.read_text().split("\n")
    assert {row["label"] for row in rows} == set("SNCDM")
    assert all(lines[int(row["line"]) - 1].strip() == row["text"] for row in rows)


def test_bechdel_scores_the_rest_when_one_file_is_unreadable(save, tmp_path):
    broken = save("broken.txt", b"\0\1\2" * 50)
    done = invoke("bechdel", broken, SCRIPTS / "mile_forty.txt", "--out", tmp_path / "out")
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
    done = invoke("bechdel", SCRIPTS / "cold_orbit.txt")
    assert (done.returncode, done.stdout[:27]) == (0, "cold_orbit: fails, 0 of 3. ")


def test_edited_characters_can_be_fed_back(save, tmp_path):
    script = SCRIPTS / "mile_forty.txt"
    invoke("bechdel", script, "--out", tmp_path)
    edited = save(
        "edited.csv",
        (tmp_path / "characters.csv").read_text().replace("JULIA,female", "JULIA,male"),
    )
    assert "fails, 0 of 3" in invoke("bechdel", script, "--characters", edited).stdout


def test_a_cast_list_keyed_by_imdb_id_finds_its_work_through_the_films_table(save, tmp_path):
    text = (
        (SCRIPTS / "mile_forty.txt")
        .read_text()
        .replace("JULIA", "ZORBEL")
        .replace("Julia", "Zorbel")
    )
    cast = save("cast.csv", "imdb_id,character,gender\ntt0000007,Zorbel,F\n")
    films = save("films.csv", "work,imdb_id\nmine,7\n")
    invoke("bechdel", save("mine.txt", text), "--cast", cast, "--films", films, "--out", tmp_path)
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
    done = invoke(*arguments, cwd=tmp_path)
    assert done.returncode == 2
    assert "Error" in done.stderr
    assert "Traceback" not in done.stderr


def test_voices(tmp_path):
    done = invoke(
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

    (guess,) = json.loads(invoke("guess", tmp_path, "--json", input="Alas, my heart!\n").stdout)
    assert guess["speaker"] == "Oliver"
    assert sum(guess["probabilities"].values()) == pytest.approx(1, abs=0.001)
    assert guess["note"] == ""
    assert invoke("guess", tmp_path, "Okay.", "Zxqv blorf").stdout.count("nothing to go on") == 2

    assert done.stdout.startswith("Marta and Oliver can be told apart.")
    (pair,) = rows_of(tmp_path / "likeness.csv")
    assert list(pair) == ["speaker_a", "speaker_b", "auc", "low", "high", "finding"]
    style = rows_of(tmp_path / "style.csv")
    assert list(style[0]) == ["speaker", "measure", "value", "low", "high", "others"]
    page = (tmp_path / "index.html").read_text()
    assert page.index("Who sounds alike") < page.index("For researchers") < page.index("maps.png")
    lines, anchor = re.search(r'href="(pages/[^"#]+)#(\w+)">Show in the text', page).groups()
    assert f'id="{anchor}"' in (tmp_path / lines).read_text()


def test_guess_says_what_is_no_model(save):
    done = invoke("guess", save("model.json", "{}"), "Hello.")
    assert (done.returncode, "not a voices model" in done.stderr) == (2, True)


def test_json_is_for_programs_and_a_pipe_gets_no_progress():
    done = command("bechdel", SCRIPTS, "--json")
    works = {work["work"]: work for work in json.loads(done.stdout)}
    assert (len(works), done.stderr) == (20, "")
    assert (works["mile_forty"]["score"], works["mile_forty"]["kind"]) == (3, "screenplay")
    assert "JULIA" in works["mile_forty"]["deciding"]["speakers"]


def test_the_detected_kind_is_said():
    assert "Read as a novel." in invoke("bechdel", SAMPLE / "novels/the_orchard_map.txt").stdout


def test_help_imports_nothing_heavy():
    code = "import sys, speakingparts.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "numpy", "pydantic", "torch", "jinja2"} & set(loaded)


def test_tables_and_pages_of_one_script_need_nothing_heavy(tmp_path):
    code = "import sys, speakingparts.cli as c; c.app(standalone_mode=False); print(*sys.modules)"
    line = [sys.executable, "-c", code, "bechdel", SCRIPTS / "mile_forty.txt", "--out", tmp_path]
    loaded = subprocess.check_output(line, text=True).split()
    assert not {"pandas", "matplotlib", "networkx", "scipy"} & set(loaded)
    assert (tmp_path / "networks/mile_forty.gexf").exists()


def test_pass_rates_by_any_column(save, tmp_path):
    table = save("about.csv", "work,Studio\nmile_forty,North|South\ncold_orbit,North\n")
    invoke("bechdel", SCRIPTS, "--films", table, "--by", "studio", "--out", tmp_path)
    rates = {row["group"]: row for row in rows_of(tmp_path / "pass_rates.csv")}
    assert [rates[group]["pass_rate"] for group in ("North", "South")] == ["0.5", "1.0"]
    assert (rates["North"]["low"], rates["all"]["works"]) == ("0.0945", "20")
