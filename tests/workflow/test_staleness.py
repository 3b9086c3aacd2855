"""Only stale outputs rerun, and all of them do."""

import shutil

import pytest
import yaml
from examples import ROOT, rows_of

from speakingparts.backends.embedding.settings import DEFAULT_MODEL


def modification_times(checkout):
    files = (checkout.folder / "results").rglob("*")
    return {
        f: f.stat().st_mtime_ns
        for f in files
        if f.is_file() and not {"logs", "_written"} & set(f.parts)
    }


@pytest.mark.slow
def test_a_second_model_runs_only_its_own_voices_and_the_report(checkout):
    before = modification_times(checkout)
    checkout.snakemake(embedding_models=[DEFAULT_MODEL, "sentence-transformers/all-MiniLM-L12-v2"])
    changed = {
        file for file, time in modification_times(checkout).items() if before.get(file) != time
    }
    of_model = {file for file in changed if "all-MiniLM-L12-v2" in str(file)}
    assert {"vectors.parquet", "pairs.csv", "maps.png"} <= {file.name for file in of_model}
    assert checkout.folder / "results/report/index.html" in changed
    others = {file.stem for file in changed - of_model if "report" not in file.parts}
    assert others == {
        "models",
        "models_plot",
        "component_matches",
        "claims",
        "claims_plot",
        "provenance",
    }
    assert (
        len({row["model"] for row in rows_of(checkout.folder / "results/voices/models.csv")}) == 2
    )


VOICES_SHOWN = "show_voices claims"
SCORES = """score_works bechdel_scores summarise_works summarise_episodes compare_corpora measure_screenplays
    confusion_matrices evaluate_screenplays train_p_pass evaluate_novels"""


@pytest.mark.parametrize(
    ("section", "change", "rules"),
    [
        ("voices", {"extreme_lines": 3}, "annex_tables"),
        ("voices", {"test_share": 0.25}, f"pairwise_regressions annex_tables {VOICES_SHOWN}"),
        ("voices", {"components": 20}, f"pca pairwise_regressions annex_tables hold_out_voices score_judges {VOICES_SHOWN}"),
        ("gender", {"certainty": 0.95}, f"gender_tables {SCORES} {VOICES_SHOWN}"),
        ("rules", {"least_words": 9}, SCORES),
        ("evaluation", {"test_share": 0.3}, "confusion_matrices evaluate_screenplays train_p_pass evaluate_speakers evaluate_novels"),
    ],
)  # fmt: skip
def test_a_changed_setting_reruns_the_rules_that_use_it_and_those_after_them(
    checkout, section, change, rules
):
    stale = checkout.stale_rules(**{section: change})
    assert stale == {*rules.split(), "record_provenance", "report"}


def test_a_touch_reruns_nothing(checkout):
    for file in (checkout.folder / "workflow/sample").rglob("*"):
        file.touch()
    # Snakemake compares small files by content itself, so here it is told that none is small.
    assert checkout.stale_jobs("--max-checksum-file-size", "1") == set()


def test_files_that_are_replaced_by_older_ones_rerun_the_jobs_that_read_them(checkout):
    checkout.replace_with_older("workflow/sample/films/cast.csv", ",F\n", ",M\n")
    checkout.replace_with_older("workflow/sample/novels/the_orchard_map.txt", " the ", " The ")
    stale = checkout.stale_jobs()
    assert {"look_up_films/sample-films", "score_works/sample-films.best.000", "report"} <= stale
    assert {job for job in stale if job.startswith("read_works/") or "sample-series" in job} == {
        "read_works/sample-stories.best.000",
        "read_works/sample-stories.published.000",
    }


def test_gender_settings_and_corrections_rerun_no_embedding_and_no_parsing(checkout):
    table = checkout.write("fixes.csv", "work,character,gender\nmile_forty,JULIA,male\n")
    corpora = yaml.safe_load((checkout.folder / "config.yaml").read_text())["corpora"]
    next(one for one in corpora if one["name"] == "sample-films")["characters"] = str(table)
    stale = checkout.stale_rules(corpora=corpora, gender={"certainty": 0.95})
    assert {"score_works", "measure_screenplays", "report"} <= stale
    assert not {"read_works", "embed_lines", "pca"} & stale


def test_an_edit_to_library_code_reruns_the_rules_behind_it(checkout, tmp_path):
    checkout.source = shutil.copytree(ROOT / "src", tmp_path / "src")
    (checkout.source / "speakingparts/pipeline.py").touch()
    module = checkout.source / "speakingparts/voices/pairs.py"
    module.write_text(module.read_text() + "EDITED = True\n")
    stale = checkout.stale_rules()
    assert {"pairwise_regressions", "hold_out_voices", "show_voices", "report"} <= stale
    assert not {"read_works", "score_works", "embed_lines", "pca", "evaluate_screenplays"} & stale


def test_the_workflow_stops_rather_than_lose_an_edit(checkout):
    table = checkout.folder / "results/bechdel/sample-films/best/characters.csv"
    edited = table.read_text().replace("JULIA,female", "JULIA,male")
    table.write_text(edited)
    output = checkout.snakemake(check=False, rules={"least_words": 9})
    assert "characters.csv: It has been edited" in output and table.read_text() == edited
