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
