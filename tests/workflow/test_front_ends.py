"""Python, the command and the workflow are one pipeline. test_random_changes.py has series."""

import pandas as pd
import yaml
from examples import SAMPLE
from in_process import invoke

import speakingparts

CONFIG = {
    "rules": {"named_only": False, "least_words": 30},
    "gender": {"certainty": 0.9},
    "pipelines": {"best": {"parser": "published", "p_pass": "own_steps:by_length"}},
}
OWN_STEPS = "def by_length(work, verdict):\n    return len(work.turns) / 1000\n"
CORRECTIONS = """work,character,gender
mile_forty,JULIA,male
the_orchard_map,{woman},male
"""
CORPORA = {
    "screenplay": SAMPLE / "films/scripts/mile_forty.txt",
    "novel": SAMPLE / "novels/the_orchard_map.txt",
}


def test_they_give_the_same_verdicts_with_corrections_and_a_changed_config(fresh, monkeypatch):
    monkeypatch.chdir(fresh.folder)
    story = speakingparts.score_bechdel(speakingparts.read(CORPORA["novel"]))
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
        invoke("bechdel", path, "--config", "own.yaml", "--characters", "fixes.csv", "--out", kind)
        results = speakingparts.Pipeline(config=CONFIG, characters="fixes.csv").run(path)
        for table in ("scores", "characters", "exchanges"):
            by_workflow = pd.read_csv(f"results/bechdel/{kind}/best/{table}.csv")
            results.to_frame(table).to_csv("by_python.csv", index=False)
            pd.testing.assert_frame_equal(pd.read_csv(f"{kind}/{table}.csv"), by_workflow)
            pd.testing.assert_frame_equal(pd.read_csv("by_python.csv"), by_workflow, check_dtype=False)  # fmt: skip

        # Each of the two makes a difference, so that no front end could agree by ignoring it.
        for alone in ({"config": CONFIG}, {"characters": "fixes.csv"}):
            assert speakingparts.Pipeline(**alone).run(path) != results
