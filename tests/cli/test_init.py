"""From a folder of works to a study."""

import pytest
import yaml
from examples import ROOT, SAMPLE, command, rows_of
from in_process import invoke

from speakingparts.config.schema import read_config, read_yaml
from speakingparts.study.plan import Plan
from speakingparts.study.summary import sections

TALK = "[Galley]\nANNA: Is the pump still leaking?\nMARY: It has been since dawn.\nTOM: Oh dear.\n"


@pytest.fixture
def show(save, tmp_path):
    for name in ("pilot", "storm"):
        save(f"Café no. 9/episodes/{name}.txt", TALK)
    save("Café no. 9/list.csv", "work,season\npilot,1\nstorm,2\n")
    save("Café no. 9/people.csv", "character,gender\nTOM,m\n")
    return tmp_path / "Café no. 9"


def planned(study, monkeypatch):
    monkeypatch.chdir(study)
    return Plan(read_yaml(ROOT / "config.yaml") | read_yaml(study / "config.yaml"), SAMPLE)


def test_in_the_folder_it_finds_the_episodes_and_their_tables(show):
    done = invoke("init", cwd=show)
    assert "Took list.csv for a table about them" in done.stdout
    assert len((show / "config.yaml").read_text().splitlines()) < 25
    assert read_yaml(show / "config.yaml")["corpora"] == [
        {
            "name": "cafe-no-9",
            "title": "Café no. 9",
            "kind": "transcript",
            "path": "episodes",
            "characters": "people.csv",
            "metadata": "list.csv",
            "voices_by": ["gender"],
        }
    ]


@pytest.mark.parametrize("path", ["Café no. 9", "Café no. 9/episodes"])
def test_a_study_elsewhere_leaves_the_folder_as_it_is(show, path, tmp_path, monkeypatch):
    before = sorted(show.rglob("*"))
    assert invoke("init", "study", path, cwd=tmp_path).returncode == 0
    assert sorted(show.rglob("*")) == before
    plan = planned(tmp_path / "study", monkeypatch)
    (corpus,) = plan.corpora.values()
    assert (corpus.work_names, plan.absences) == (["pilot", "storm"], [])
    assert corpus.table == [str(show / "list.csv")]
    assert corpus.optional("characters") == [str(show / "people.csv")]


def test_neither_tables_nor_results_among_the_episodes_are_works(show, save, monkeypatch):
    for file in show.glob("episodes/*"):
        file.rename(show / file.name)
    invoke("init", show)
    for name in ("logs/report.log", "report/index.html", "bechdel/a/best/scores.csv"):
        save(f"{show.name}/results/{name}", "work,status\n")
    (corpus,) = planned(show, monkeypatch).corpora.values()
    assert corpus.work_names == ["pilot", "storm"]


@pytest.mark.parametrize(
    ("path", "kind"),
    [("tv/night_ferry.csv", "transcript"), ("films", "screenplay"), ("novels", "novel")],
)
def test_the_kind_is_detected(path, kind, tmp_path):
    invoke("init", tmp_path, SAMPLE / path)
    assert [corpus.kind for corpus in read_config(tmp_path / "config.yaml").corpora] == [kind]


def test_screenplays_that_are_named_as_episodes_are_a_series(save, tmp_path, monkeypatch):
    for name in ("S01E01", "S02E01"):
        save(f"{name}.txt", (SAMPLE / "films/scripts/mile_forty.txt").read_text())
    invoke("init", tmp_path)
    (section,) = sections(planned(tmp_path, monkeypatch))
    assert {"seasons.csv", "series_speakers.csv"} <= {file.split("/")[-1] for file in section.files}


def test_without_works_the_shipped_corpora_stay_in_force(save, tmp_path, monkeypatch):
    save("fetched/data/tv/tbbt.csv", "speaker,text\nAnn,Soup?\n")
    for study in ("new", "fetched"):
        assert invoke("init", tmp_path / study).returncode == 0
        assert read_yaml(tmp_path / study / "config.yaml") == {"data_dir": "data"}
        assert "sample-films" in planned(tmp_path / study, monkeypatch).corpora


def test_the_papers_config_can_be_had(show):
    invoke("init", "--papers", show)
    assert (show / "config.yaml").read_bytes() == (ROOT / "config.yaml").read_bytes()


def test_nothing_is_overwritten_and_mistakes_write_nothing(save, tmp_path):
    mine = save("study/config.yaml", "mine")
    (tmp_path / "empty").mkdir()
    for arguments in (["study"], [mine], ["new", "absent"], ["new", "empty"]):
        assert invoke("init", *arguments, cwd=tmp_path).returncode == 2
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [mine]
    assert mine.read_text() == "mine"
    assert "speakingparts init" in invoke("run", cwd=tmp_path).stderr


def test_run_gives_the_tables_that_the_command_gives(show):
    invoke("init", cwd=show)
    config = show / "config.yaml"
    config.write_text(yaml.safe_dump(read_yaml(config)), "utf-16")
    results = show / "results/bechdel/cafe-no-9/best"
    done = command("run", *(results.relative_to(show) / f"{name}.csv" for name in ("seasons", "measures")), cwd=show)  # fmt: skip
    assert done.returncode == 0, done.stderr[-3000:]
    assert [row["season"] for row in rows_of(results / "seasons.csv")] == ["1", "2"]

    invoke("bechdel", show, "--characters", show / "people.csv", "--out", show.parent / "out")
    files = [*results.glob("*.csv"), *results.glob("networks/*.gexf")]
    files.remove(results / "gender_table.csv")  # a step of the workflow alone
    assert len(files) > 12
    for file in files:
        assert file.read_text() == (show.parent / "out" / file.relative_to(results)).read_text()


@pytest.mark.parametrize("pattern", ["{0}/{1}.txt", "{0}_{1}.txt"])
def test_two_shows_and_some_films_are_three_corpora(pattern, save, tmp_path, monkeypatch):
    ward = TALK.replace("ANNA", "HELEN").replace("MARY", "RUTH").replace("TOM", "BOB")
    for number in ("S01E01", "S01E02"):
        save(pattern.format("ferry", number), TALK)
        save(pattern.format("ward", number), ward)
    for film in ("mile_forty", "cold_orbit"):
        save(pattern.format("films", film), (SAMPLE / f"films/scripts/{film}.txt").read_text())
    save(pattern.format("films", "blank"), "")
    save("notes.doc", "")
    assert "Passed over notes.doc" in invoke("init", tmp_path).stdout
    corpora = planned(tmp_path, monkeypatch).corpora.values()
    assert [(one.config.kind, one.title) for one in corpora if one.config.kind == "transcript"] == [("transcript", "ferry"), ("transcript", "ward")]  # fmt: skip
    assert sorted(len(one.files) for one in corpora) == [2, 2, 3]
