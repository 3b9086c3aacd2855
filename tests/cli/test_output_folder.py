"""No command replaces an input, a file that it did not write, or one that was edited since."""

import os
import signal
import subprocess
import sys
import zipfile

import pytest
from examples import ROOT, SAMPLE, rows_of
from in_process import invoke

from speakingparts.cli.output import OutputFolder
from speakingparts.errors import InputError

FILM, OTHER_FILM = (SAMPLE / f"films/scripts/{name}.txt" for name in ("mile_forty", "cold_orbit"))
EPISODES = "speaker,text,episode\nAnna,Is the pump still leaking?,1\nMary,It is.,1\nTom,Oh.,2\n"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def refused(folder, *arguments):
    before = contents(folder)
    done = invoke(*arguments, "--out", ".", cwd=folder)
    assert done.returncode == 2 and "give another --out" in done.stderr
    assert contents(folder) == before
    return done.stderr


def write(folder, files, name="bechdel", inputs=()):
    with OutputFolder(folder, name, inputs).writing() as drafts:
        for file, text in files.items():
            (drafts / file).parent.mkdir(exist_ok=True)
            (drafts / file).write_text(text)


def test_the_input_the_corrections_and_a_home_page_all_stay(save, tmp_path):
    save("episodes.csv", EPISODES)
    assert "episodes.csv: It is an input" in refused(tmp_path, "bechdel", "episodes.csv")
    save("characters.csv", "character,gender\nTom,female\n")
    save("index.html", "<h1>My site</h1>")
    message = refused(tmp_path, "bechdel", "episodes.csv", "--characters", "characters.csv")
    assert "characters.csv: It is an input" in message
    assert "index.html: There is no record that speakingparts wrote it" in message


def test_voices_stops_before_it_embeds(save, tmp_path):
    save("model.json", "{}")
    assert "model.json" in refused(tmp_path, "voices", SAMPLE / "tv/night_ferry.csv", "--model", "absent")  # fmt: skip


def test_an_edited_result_stays(tmp_path):
    invoke("bechdel", FILM, "--out", tmp_path)
    table = tmp_path / "characters.csv"
    dates = table.stat()
    table.write_text(table.read_text().replace("female", "male  "))
    os.utime(table, ns=(dates.st_atime_ns, dates.st_mtime_ns))
    assert "characters.csv: It has been edited" in refused(tmp_path, "bechdel", FILM)


def test_a_second_run_leaves_nothing_of_the_first_and_all_that_is_the_users(save, tmp_path):
    out = tmp_path / "out"
    invoke("bechdel", FILM, save("show.csv", EPISODES), "--out", out)
    mine = save("out/pages/mine.html", "mine")
    assert invoke("bechdel", OTHER_FILM, "--out", out).returncode == 0
    assert {page.name for page in out.glob("pages/*")} == {"work.cold_orbit.html", mine.name}
    assert not list(out.glob("seasons*")) and not (out / "episodes.csv").exists()


def test_results_inside_the_folder_of_works_are_not_taken_for_works(save, tmp_path):
    save("film.txt", FILM.read_bytes())
    for _ in range(2):
        assert invoke("bechdel", ".", "--out", ".", cwd=tmp_path).returncode == 0
        assert [row["work"] for row in rows_of(tmp_path / "scores.csv")] == ["film"]


def test_an_input_is_known_under_another_name(tmp_path):
    write(tmp_path, {"a.csv": "1"})
    (tmp_path / "link.csv").symlink_to("a.csv")
    with pytest.raises(InputError, match="It is an input"):
        write(tmp_path, {"a.csv": "1"}, inputs=[tmp_path / "link.csv"])
    write(tmp_path, {"b.csv": "2"}, inputs=[tmp_path / "link.csv"])
    assert (tmp_path / "a.csv").exists()


def test_another_commands_tables_stay_but_not_its_pages(tmp_path):
    write(tmp_path, {"index.html": "1", "pairs.csv": "1", "pages/one.html": "1"}, "voices")
    write(tmp_path, {"index.html": "2"}, "bechdel")
    assert (tmp_path / "pairs.csv").exists() and not (tmp_path / "pages/one.html").exists()
    write(tmp_path, {"pairs.csv": "3"}, "voices")
    assert (tmp_path / "pairs.csv").read_text() == "3"


def test_an_edited_page_of_an_earlier_run_is_kept_and_named(tmp_path, capsys):
    write(tmp_path, {"pages/one.html": "1"})
    (tmp_path / "pages/one.html").write_text("with my remarks")
    write(tmp_path, {"index.html": "2"})
    assert (tmp_path / "pages/one.html").read_text() == "with my remarks"
    assert "one.html is from an earlier run" in capsys.readouterr().err


def test_a_run_that_dies_while_moving_its_files_can_be_repeated(tmp_path, monkeypatch):
    write(tmp_path, {"a.csv": "1", "b.csv": "1"})

    def move_only_the_first(source, target):
        if source.name != "a.csv":
            raise KeyboardInterrupt
        source.replace(target)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr("shutil.move", move_only_the_first)
        write(tmp_path, {"a.csv": "2", "b.csv": "2"})
    write(tmp_path, {"a.csv": "3", "b.csv": "3"})
    assert [file.read_text() for file in tmp_path.glob("*.csv")] == ["3", "3"]


def test_a_manifest_cannot_reach_outside_its_folder(save, tmp_path):
    write(tmp_path / "out", {"a.csv": "mine"})
    manifest, outside = tmp_path / "out/.speakingparts.json", save("a.csv", "mine")
    manifest.write_text(manifest.read_text().replace('"a.csv"', '"../a.csv"'))
    write(tmp_path / "out", {"b.csv": "1"})
    assert outside.exists()


def test_a_folder_without_a_record_is_refused_with_its_remedy(tmp_path):
    with zipfile.ZipFile(ROOT / "tests/compatibility/bdd991c/out.zip") as archive:
        archive.extractall(tmp_path)
    assert "give another --out" in refused(tmp_path, "bechdel", FILM)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_command_leaves_no_drafts_behind(ending, tmp_path):
    out = tmp_path / "out"
    writing = f"""
from pathlib import Path
from speakingparts.cli.output import OutputFolder
with OutputFolder(Path({str(out)!r}), "bechdel", []).writing() as drafts:
    (drafts / "scores.csv").write_text("half")
    print(flush=True)
    input()
"""
    with subprocess.Popen([sys.executable, "-c", writing], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as running:  # fmt: skip
        running.stdout.readline()
        OutputFolder(out, "bechdel", [])
        assert len(list(out.glob(".draft-*/scores.csv"))) == 1  # a living command's stay
        running.send_signal(ending)
        running.wait()
    if ending == signal.SIGKILL:
        OutputFolder(out, "bechdel", [])
    assert list(out.iterdir()) == []
