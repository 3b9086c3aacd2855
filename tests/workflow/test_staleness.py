import pytest
import yaml
from examples import rows_of

from speakingparts.backends.embedding.settings import DEFAULT_MODEL


def modification_times(checkout):
    files = (checkout.folder / "results").rglob("*")
    return {
        f: f.stat().st_mtime_ns
        for f in files
        if f.is_file() and not {"logs", "_written"} & set(f.parts)
    }


def test_a_second_run_does_nothing(finished):
    assert "Nothing to be done" in finished.snakemake()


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
    assert others == {"models", "models_plot", "provenance"}
    assert (
        len({row["model"] for row in rows_of(checkout.folder / "results/voices/models.csv")}) == 2
    )


def test_the_gender_certainty_reruns_no_embedding_and_no_parsing(finished):
    stale = finished.stale_rules(gender={"certainty": 0.95})
    assert {"score_works", "measure_screenplays", "report"} <= stale
    assert not {
        rule for rule in stale if rule.startswith(("read_", "embed_", "check_", "analyse_"))
    }


def test_an_edit_to_library_code_reruns_the_rules_behind_it(checkout):
    module = checkout.folder / "src/speakingparts/voices/pairs.py"
    module.touch()
    assert checkout.stale_rules() == set()
    module.write_text(module.read_text() + "EDITED = True\n")
    assert checkout.stale_rules() == {
        "analyse_voices",
        "hold_out_voices",
        "show_voices",
        "score_judges",
        "report",
    }


def test_corrections_rerun_no_screenplay_parsing(checkout):
    table = checkout.folder / "fixes.csv"
    table.write_text("work,character,gender\nmile_forty,JULIA,male\n")
    corpora = yaml.safe_load((checkout.folder / "config.yaml").read_text())["corpora"]
    next(corpus for corpus in corpora if corpus["name"] == "sample-films")["characters"] = str(
        table
    )

    assert not {
        r for r in checkout.stale_rules(corpora=corpora) if r.startswith(("read_", "embed_"))
    }
    scores = "results/bechdel/sample-films/best/scores.csv"
    checkout.snakemake(scores, corpora=corpora)
    assert {r["work"]: r["score"] for r in rows_of(checkout.folder / scores)}["mile_forty"] == "0"
