"""Python, the command and the workflow are one pipeline."""

import re
import shutil

import pandas as pd
import yaml
from examples import ROOT, SAMPLE, command, rows_of

import speakingparts

CONFIG = {
    "rules": {"named_only": False, "least_words": 30},
    "gender": {"certainty": 0.9},
    "pipelines": {"best": {"parser": "published", "p_pass": "own_steps:by_length"}},
}
OWN_STEPS = "def by_length(work):\n    return len(work.turns) / 1000\n"
CORRECTIONS = """work,character,gender
mile_forty,JULIA,male
night_ferry,Priya,male
the_orchard_map,{woman},male
"""
CORPORA = {
    "screenplay": SAMPLE / "films/scripts",
    "novel": SAMPLE / "novels",
    "transcript": SAMPLE / "tv/night_ferry.csv",
}


def test_they_give_the_same_verdicts_with_corrections_and_a_changed_config(fresh, monkeypatch):
    monkeypatch.chdir(fresh.folder)
    story = speakingparts.score_bechdel(speakingparts.read(SAMPLE / "novels/the_orchard_map.txt"))
    (fresh.folder / "fixes.csv").write_text(CORRECTIONS.format(woman=story.deciding.speakers[0]))
    (fresh.folder / "own_steps.py").write_text(OWN_STEPS)
    (fresh.folder / "own.yaml").write_text(yaml.safe_dump(CONFIG))
    corpora = [
        {"name": kind, "kind": kind, "path": str(path), "characters": "fixes.csv"}
        for kind, path in CORPORA.items()
    ]
    targets = [f"results/bechdel/{kind}/best/scores.csv" for kind in CORPORA]
    fresh.snakemake(*targets, data_dir=".", corpora=corpora, name_tables=[], **CONFIG)

    for kind, path in CORPORA.items():
        command("bechdel", path, "--config", "own.yaml", "--characters", "fixes.csv", "--out", kind)
        results = speakingparts.Pipeline(config=CONFIG, characters="fixes.csv").run(path)
        for table in ("scores", "characters", "exchanges"):
            by_workflow = pd.read_csv(f"results/bechdel/{kind}/best/{table}.csv")
            results.to_frame(table).to_csv("by_python.csv", index=False)
            pd.testing.assert_frame_equal(pd.read_csv(f"{kind}/{table}.csv"), by_workflow)
            pd.testing.assert_frame_equal(pd.read_csv("by_python.csv"), by_workflow, check_dtype=False)  # fmt: skip

        # Each of the two makes a difference, so that no front end could agree by ignoring it.
        for alone in ({"config": CONFIG}, {"characters": "fixes.csv"}):
            assert speakingparts.Pipeline(**alone).run(path) != results


def test_the_manuals_reader_needs_no_change_to_the_workflow(fresh):
    page = (ROOT / "docs/architecture.md").read_text()
    module = next(b for b in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "Reader(" in b)
    config = next(b for b in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL) if "readers" in b)
    (fresh.folder / "chat_logs.py").write_text(module)
    (fresh.folder / "data/chats").mkdir(parents=True)
    (fresh.folder / "data/chats/pump.irc").write_text("<Anna> Is the pump still leaking?\n<Mary> It is.\n")  # fmt: skip
    fresh.snakemake("report", **yaml.safe_load(config))
    (row,) = rows_of(fresh.folder / "results/bechdel/chats/best/scores.csv")
    assert (row["kind"], row["score"]) == ("chat", "3")
    assert (fresh.folder / "results/report/pages/bechdel-chats.work.pump.html").exists()


def test_the_workflow_stops_rather_than_lose_an_edit_or_an_input(checkout):
    table = checkout.folder / "results/bechdel/sample-films/best/characters.csv"
    edited = table.read_text().replace("JULIA,female", "JULIA,male")
    table.write_text(edited)
    output = checkout.snakemake(check=False, rules={"least_words": 9})
    assert "characters.csv: It has been edited" in output and table.read_text() == edited

    films = {"name": "a", "kind": "screenplay", "path": str(CORPORA["screenplay"])}
    output = checkout.snakemake(check=False, corpora=[films | {"characters": str(table)}])
    assert "characters.csv: It is an input" in output and table.read_text() == edited

    remarks = shutil.move(table, checkout.folder / "results/report/pages/remarks.csv")
    output = checkout.snakemake(check=False, rules={"least_words": 9})
    assert "remarks.csv: The workflow did not write it" in output
    assert remarks.read_text() == edited


def test_a_corpus_of_plays_is_scored_and_has_lines_for_voices(fresh):
    talk = "ANNA. Is the pump still leaking?\n\nMARY. It has been since dawn.\n\n" * 20
    (fresh.folder / "data/plays").mkdir(parents=True)
    (fresh.folder / "data/plays/pump.txt").write_text(f"ACT I\n\nSCENE 1. A shed.\n\n{talk}")
    corpora = [{"name": "plays", "kind": "play", "path": "plays", "voices_of": ["pump"]}]
    tables = "results/bechdel/plays/best"
    lines = "results/stages/plays-pump/lines.parquet"
    fresh.snakemake(f"{tables}/scores.csv", f"{tables}/pass_rates.csv", lines, corpora=corpora)
    assert rows_of(fresh.folder / tables / "scores.csv")[0]["kind"] == "play"
    assert rows_of(fresh.folder / tables / "exchanges.csv")[0]["heading"] == "ACT I, SCENE 1"
    assert len(pd.read_parquet(fresh.folder / lines)) == 40


def test_all_three_pool_the_episodes_of_a_series(fresh, monkeypatch):
    monkeypatch.chdir(fresh.folder)
    talk = "QUILL: Is the pump still leaking?\nVOSK: It has been since dawn.\nTARN: Oh dear.\nDREXLER: Hm.\n"
    shown = "TARN: Where is Quill? She has her tools.\nDREXLER: Vosk said she built it herself.\n"
    (fresh.folder / "data/show").mkdir(parents=True)
    for number, text in enumerate(
        [talk, f"[Shed]\n{shown * 3}{talk}", f"[Yard]\n{shown * 2}{talk}"]
    ):
        (fresh.folder / f"data/show/{number}.txt").write_text(text)
    table = "results/bechdel/show/best/characters.csv"
    fresh.snakemake(table, corpora=[{"name": "show", "kind": "transcript", "path": "show"}])
    command("bechdel", "data/show", "--out", "out")

    def women(work):
        return {c.name for c in work.characters if c.gender == "female"}

    assert women(speakingparts.read("data/show/0.txt")) == set()
    assert women(speakingparts.read_all("data/show")[0]) == {"QUILL", "VOSK"}
    by_command = rows_of(fresh.folder / "out/characters.csv")
    assert {r["character"] for r in by_command if (r["work"], r["gender"]) == ("0", "female")} == {"QUILL", "VOSK"}  # fmt: skip
    assert rows_of(fresh.folder / table) == by_command
